using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    internal sealed class LogEntry
    {
        public string message;
        public string file;
        public int line;
        public int column;
        public int mode;
        public int callstackTextStartUTF16;
    }

    /// <summary>The Console. Its rows are what the window shows, after its switches and its filter.</summary>
    internal static class LogEntries
    {
        internal const int ClearOnPlay = 1 << 1;

        const int Collapse = 1 << 0;

        [Kept] static string filter = "";

        static List<ConsoleEntry> rows;

        public static int consoleFlags { get => (int)Engine.Settings.Number("consoleFlags"); set => Engine.Settings["consoleFlags"] = value; }

        public static string GetFilteringText() => filter;

        public static void SetFilteringText(string filteringText) => filter = filteringText;

        public static int GetCount() => Shown().Count;

        public static int StartGettingEntries() => (rows = Shown()).Count;

        public static void EndGettingEntries() => rows = null;

        /// <summary>Compile errors stay.</summary>
        public static void Clear() => Logs.Remove(entry => entry.Mode != ConsoleEntry.CompileError);

        public static bool GetEntryInternal(int row, LogEntry outputEntry)
        {
            if (rows?.ElementAtOrDefault(row) is not { } entry) return false;
            outputEntry.message = entry.StackTrace.Length == 0 ? entry.Message : $"{entry.Message}\n{entry.StackTrace}";
            outputEntry.callstackTextStartUTF16 = entry.StackTrace.Length == 0 ? 0 : entry.Message.Length + 1;
            (outputEntry.file, outputEntry.line, outputEntry.column, outputEntry.mode) = (entry.File, entry.Line, entry.Column, entry.Mode);
            return true;
        }

        public static void GetCountsByType(ref int errorCount, ref int warningCount, ref int logCount)
        {
            lock (Logs.Lock) (logCount, warningCount, errorCount) = (Count(7), Count(8), Count(9));

            static int Count(int bit) => Logs.Entries.Count(entry => LevelBit(entry) == bit);
        }

        internal static void ClearIf(int flag)
        {
            if ((consoleFlags & flag) != 0) Clear();
        }

        static int LevelBit(ConsoleEntry entry) => entry.Type switch { LogType.Log => 7, LogType.Warning => 8, _ => 9 };

        static List<ConsoleEntry> Shown()
        {
            int flags = Engine.OnMain(consoleFlags, nameof(StartGettingEntries));
            var seen = new HashSet<(string, string)>();
            lock (Logs.Lock)
            {
                return Logs.Entries.FindAll(entry => (flags & (1 << LevelBit(entry))) != 0
                    && (filter.Length == 0 || entry.Message.Contains(filter, StringComparison.OrdinalIgnoreCase))
                    && ((flags & Collapse) == 0 || seen.Add((entry.Message, entry.StackTrace))));
            }
        }
    }
}
