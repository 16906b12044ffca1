#nullable enable
using UnityEngine;

namespace UnityMCP
{
    /// <summary>Hands Unity's log messages to the library, on whichever thread logs them.</summary>
    internal static class LogForwarder
    {
        public static void Start() => Application.logMessageReceivedThreaded += Forward;

        /// <summary>Unity switches its hook off when play mode ends, and on again at any subscription.</summary>
        public static void Revive()
        {
            // A handler of its own, since removing the real one would open a gap for other threads.
            Application.logMessageReceivedThreaded += Ignore;
            Application.logMessageReceivedThreaded -= Ignore;
        }

        static void Ignore(string message, string stackTrace, LogType type)
        {
        }

        static void Forward(string message, string stackTrace, LogType type)
        {
            var level = type switch
            {
                LogType.Log => LogLevel.Info,
                LogType.Warning => LogLevel.Warning,
                _ => LogLevel.Error,
            };
            Bridge.Log(level, message, stackTrace, Operation.Current?.Id, inConsole: true);
        }
    }
}
