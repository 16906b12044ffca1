#nullable enable
using System;
using System.Reflection;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace UnityMCP
{
    internal struct ConsoleRow
    {
        public LogLevel Level;
        /// <summary>The message, followed by its stack trace.</summary>
        public string Text;
        public int StackTraceStart;
    }

    /// <summary>The only place that reaches Unity's internal API. Callers work without it, should Unity change it.</summary>
    internal static partial class EditorInternals
    {
        const BindingFlags Any = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        // The Console's switches.
        const int Collapse = 1 << 0;
        const int ShowEveryLevel = (1 << 7) | (1 << 8) | (1 << 9);

        // An entry's mode.
        const int Errors = (1 << 0) | (1 << 1) | (1 << 4) | (1 << 6) | (1 << 8) | (1 << 11) | (1 << 17) | (1 << 20) | (1 << 21);
        const int Warnings = (1 << 7) | (1 << 9) | (1 << 12);

        /// <summary>A thread-safe call that makes an idle editor tick, if this editor has it.</summary>
        public static Action? BindSignalTick()
        {
            var method = typeof(EditorApplication).GetMethod("SignalTick", Any, null, Type.EmptyTypes, null);
            return method == null ? null : (Action?)Delegate.CreateDelegate(typeof(Action), method, false);
        }

        /// <summary>The public way to this scene is to put an object into it, which would change it.</summary>
        public static Scene? DontDestroyOnLoadScene() =>
            typeof(EditorSceneManager).GetMethod("GetDontDestroyOnLoadScene", Any, null, Type.EmptyTypes, null)?.Invoke(null, null) as Scene?;

        /// <summary>Lends every row of the Console, whatever the window hides. Throws if this editor's API differs.</summary>
        public static void ReadConsole(Action<int, Func<int, ConsoleRow>> use)
        {
            var console = EditorType("LogEntries");
            var read = RowReader(console);
            int flags = (int)Call(console, "get_consoleFlags")!;
            int open = (flags | ShowEveryLevel) & ~Collapse;
            string filter = Call(console, "GetFilteringText") as string ?? "";
            try
            {
                // Each change makes Unity filter the whole Console again.
                if (open != flags) Call(console, "set_consoleFlags", open);
                if (filter.Length > 0) Call(console, "SetFilteringText", "");
                int rows = (int)Call(console, "StartGettingEntries")!;
                try
                {
                    use(rows, read);
                }
                finally
                {
                    Call(console, "EndGettingEntries");
                }
            }
            finally
            {
                if (open != flags) Call(console, "set_consoleFlags", flags);
                if (filter.Length > 0) Call(console, "SetFilteringText", filter);
            }
        }

        static Func<int, ConsoleRow> RowReader(Type console)
        {
            var type = EditorType("LogEntry");
            object entry = Activator.CreateInstance(type, nonPublic: true)!;
            var fill = Method(console, "GetEntryInternal");
            var message = Field(type, "message");
            var mode = Field(type, "mode");
            var stackTraceStart = Field(type, "callstackTextStartUTF16");
            return row =>
            {
                if (fill.Invoke(null, new[] { row, entry }) is false) return new ConsoleRow { Text = "" };
                int bits = (int)mode.GetValue(entry)!;
                return new ConsoleRow
                {
                    Level = (bits & Errors) != 0 ? LogLevel.Error : (bits & Warnings) != 0 ? LogLevel.Warning : LogLevel.Info,
                    Text = message.GetValue(entry) as string ?? "",
                    StackTraceStart = (int)stackTraceStart.GetValue(entry)!,
                };
            };
        }

        static Type EditorType(string name) => typeof(EditorApplication).Assembly.GetType("UnityEditor." + name, throwOnError: true)!;

        static MethodInfo Method(Type type, string name) => type.GetMethod(name, Any) ?? throw new MissingMethodException(type.Name, name);

        static FieldInfo Field(Type type, string name) => type.GetField(name, Any) ?? throw new MissingFieldException(type.Name, name);

        static object? Call(Type type, string name, params object[] arguments) => Method(type, name).Invoke(null, arguments);
    }
}
