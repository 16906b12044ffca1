#nullable enable
using System;
using System.Diagnostics;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace UnityMCP
{
    /// <summary>
    /// Lets a project's code talk to the assistant. Logs and results may be written from any thread, never block or
    /// throw, and do nothing in a release build.
    /// </summary>
    public static partial class AI
    {
        /// <summary>A value that the assistant reads by name, and that outlives reloads and restarts.</summary>
        public static NamedResult Result(string name) => new NamedResult(name);

        /// <summary>Writes to the assistant's log history, and not to Unity's Console.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void Log(object? message) => WriteLog(LogLevel.Info, message);

        /// <summary>As <see cref="Log"/>, as a warning with a stack trace.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void LogWarning(object? message) => WriteLog(LogLevel.Warning, message);

        /// <summary>As <see cref="Log"/>, as an error with a stack trace.</summary>
        [MethodImpl(MethodImplOptions.NoInlining)]
        public static void LogError(object? message) => WriteLog(LogLevel.Error, message);

        [MethodImpl(MethodImplOptions.NoInlining)]
        static void WriteLog(LogLevel level, object? message)
        {
            if (!Bridge.Active) return;
            string stackTrace = level == LogLevel.Info ? "" : new StackTrace(2, true).ToString();
            Bridge.Log(level, TextOf(message), stackTrace, Operation.Current?.Id);
        }

        static string? TextOf(object? message)
        {
            if (message == null) return "Null";
            try
            {
                return Convert.ToString(message, CultureInfo.InvariantCulture);
            }
            catch (Exception error)
            {
                return $"{message.GetType().Name}.ToString() threw {error.GetType().Name}";
            }
        }
    }
}
