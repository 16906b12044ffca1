#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using UnityEditor;

namespace StandIn
{
    /// <summary>What a test can do to the editor, as a user at the keyboard might. Each public method is a command.</summary>
    internal static partial class User
    {
        public static Map Status() => new()
        {
            ["domain"] = EditorLoop.Domains,
            ["ticks"] = EditorLoop.Ticks,
            ["accesses"] = Objects.Accesses,
            ["frame"] = Clock.Frame,
            ["recorders"] = Counters.Recorders,
            ["playing"] = Engine.Playing,
            ["paused"] = PlayMode.Paused,
            ["compiling"] = Compilation.IsBusy,
            ["scriptErrors"] = Compilation.Failed,
            ["safeMode"] = Compilation.InSafeMode,
            ["settled"] = !Compilation.IsBusy && !PlayMode.IsChanging && !Reload.IsDue,
            ["assemblies"] = AppDomain.CurrentDomain.GetAssemblies().Length,
        };

        public static object? Console()
        {
            lock (Logs.Lock) return Logs.Entries.ConvertAll<object?>(entry => new Map { ["type"] = entry.Type.ToString(), ["message"] = entry.Message });
        }

        public static void Set(string name, object? value)
        {
            if (!Engine.Settings.ContainsKey(name)) throw new ArgumentException($"There is no setting {name}.");
            Engine.Settings[name] = value;
            Input.Signal();
        }

        public static void Refresh() => Act(AssetDatabase.Refresh);

        public static void ReloadScripts() => Act(EditorUtility.RequestScriptReload);

        public static void Play(bool playing) => Act(() => EditorApplication.isPlaying = playing);

        public static void Quit() => EditorApplication.Exit(0);

        /// <summary>Blocks the main thread, as a modal dialog does, until this file is gone.</summary>
        public static void Dialog(string file)
        {
            File.WriteAllText(file, "");
            while (File.Exists(file)) Thread.Sleep(10);
        }

        /// <summary>Calls a static method, <c>Namespace.Type.Method</c>, and gives its value.</summary>
        public static object? Invoke(string name)
        {
            int dot = name.LastIndexOf('.');
            var method = AppDomain.CurrentDomain.GetAssemblies().Select(assembly => assembly.GetType(name[..dot])).FirstOrDefault(type => type != null)
                ?.GetMethod(name[(dot + 1)..], BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic, null, Type.EmptyTypes, null)
                ?? throw new MissingMethodException($"There is no static method {name}().");
            object? value = method.Invoke(null, null);
            return value == null ? null : Serializer.Saved.Write(value, value.GetType());
        }

        static void Act(Action action)
        {
            action();
            Input.Signal();
        }
    }
}
