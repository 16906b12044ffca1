#nullable enable
using System;

namespace UnityMCP
{
    /// <summary>Shows the library what the Console holds. The library keeps the entries that it has not seen.</summary>
    internal static class ConsoleImport
    {
        static bool unavailable;

        public static void Run()
        {
            if (unavailable) return;
            try
            {
                EditorInternals.ReadConsole(Import);
            }
            catch (Exception error)
            {
                unavailable = true;
                Bridge.Log(
                    LogLevel.Warning,
                    "Unity-MCP cannot read this editor's Console, so messages from start-up and from reloads are only in the editor's log file.",
                    error.ToString(),
                    null);
            }
        }

        static void Import(int rows, Func<int, ConsoleRow> read)
        {
            int known = Bridge.ConsoleRowsKnown();
            for (int i = Bridge.BeginConsole(rows, known > 0 && known <= rows ? read(known - 1).Text : null); i < rows; i++)
            {
                var row = read(i);
                Bridge.ConsoleRow(row.Level, row.Text, row.StackTraceStart);
            }
        }
    }
}
