#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;

namespace StandIn
{
    internal sealed class ConsoleEntry
    {
        public const int CompileError = 1 << 11;
        public const int CompileWarning = 1 << 12;

        public string Message = "";
        public string StackTrace = "";
        public string File = "";
        public int Line;
        public int Column;
        public LogType Type;
        public int Mode;
    }

    /// <summary>Takes a message to the log file, the Console and the hook.</summary>
    internal static class Logs
    {
        static readonly Stream LogFile = Console.OpenStandardOutput();

        [ThreadStatic] static bool inHook;

        /// <summary>Guarded by <see cref="Lock"/>.</summary>
        [Kept] public static List<ConsoleEntry> Entries = new();

        public static readonly object Lock = new();

        /// <summary>Any subscription switches it on, and the end of play mode off.</summary>
        public static volatile bool HookIsOn;

        /// <summary>Writes to the log file alone.</summary>
        public static void Print(string line)
        {
            byte[] bytes = Encoding.UTF8.GetBytes(line + "\n");
            lock (LogFile) LogFile.Write(bytes, 0, bytes.Length);
        }

        /// <summary>A message from a script.</summary>
        public static void Write(LogType type, string message) => Write(type, message, Describe(new StackTrace(1, true), ':'));

        public static void Write(Exception error)
        {
            var chain = new List<Exception>();
            for (var link = error; link != null; link = link.InnerException) chain.Insert(0, link);
            var traces = chain.Select((link, i) => (i == 0 ? "" : $"Rethrow as {Title(link)}\n") + Describe(new StackTrace(link, true), '.'));
            Write(LogType.Exception, Title(chain[0]), string.Concat(traces));

            static string Title(Exception link) => $"{link.GetType().Name}: {link.Message}";
        }

        public static void Write(LogType type, string message, string stackTrace)
        {
            int mode = type switch
            {
                LogType.Log => 1 << 10,
                LogType.Warning => 1 << 9,
                LogType.Assert => 1 << 21,
                LogType.Exception => (1 << 8) | (1 << 17),
                _ => 1 << 8,
            };
            Write(new ConsoleEntry { Message = message, StackTrace = stackTrace, Type = type, Mode = mode });
        }

        public static void Write(ConsoleEntry entry)
        {
            Print(entry.StackTrace.Length == 0 ? entry.Message : $"{entry.Message}\n{entry.StackTrace}");
            lock (Lock) Entries.Add(entry);
            if (!HookIsOn || inHook) return;
            inHook = true;
            Engine.Call(() => Application.CallLogCallback(entry.Message, entry.StackTrace, entry.Type));
            inHook = false;
        }

        public static void Remove(Predicate<ConsoleEntry> unwanted)
        {
            lock (Lock) Entries.RemoveAll(unwanted);
        }

        /// <summary>The frames down to where the engine called in, as Unity prints them.</summary>
        static string Describe(StackTrace trace, char separator)
        {
            var text = new StringBuilder();
            foreach (var frame in trace.GetFrames() ?? Array.Empty<StackFrame>())
            {
                if (frame.GetMethod() is not { DeclaringType: { } type } method) continue;
                if (type.Namespace == nameof(StandIn)) break;
                text.Append($"{type.FullName}{separator}{method.Name} ({string.Join(",", method.GetParameters().Select(each => each.ParameterType.Name))})");
                if (frame.GetFileName() is { } file && file.StartsWith("./", StringComparison.Ordinal)) text.Append($" (at {file[2..]}:{frame.GetFileLineNumber()})");
                text.Append('\n');
            }
            return text.ToString();
        }
    }
}
