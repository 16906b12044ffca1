using System;
using System.Globalization;
using StandIn;

namespace UnityEngine
{
    public enum LogType { Error, Assert, Warning, Log, Exception }

    public partial class Debug
    {
        public static bool isDebugBuild => Player.Data == null || Player.IsDevelopment;

        public static void Log(object message) => Logs.Write(LogType.Log, Text(message));
        public static void Log(object message, Object context) => Logs.Write(LogType.Log, Text(message));
        public static void LogFormat(string format, params object[] args) => Logs.Write(LogType.Log, Text(format, args));
        public static void LogWarning(object message) => Logs.Write(LogType.Warning, Text(message));
        public static void LogWarning(object message, Object context) => Logs.Write(LogType.Warning, Text(message));
        public static void LogWarningFormat(string format, params object[] args) => Logs.Write(LogType.Warning, Text(format, args));
        public static void LogError(object message) => Logs.Write(LogType.Error, Text(message));
        public static void LogError(object message, Object context) => Logs.Write(LogType.Error, Text(message));
        public static void LogErrorFormat(string format, params object[] args) => Logs.Write(LogType.Error, Text(format, args));
        public static void LogException(Exception exception) => Logs.Write(exception);
        public static void LogException(Exception exception, Object context) => Logs.Write(exception);
        public static void LogAssertion(object message) => Logs.Write(LogType.Assert, Text(message));
        public static void Assert(bool condition) => Assert(condition, "Assertion failed");
        public static void Assert(bool condition, string message) => Assert(condition, (object)message);

        public static void Assert(bool condition, object message)
        {
            if (!condition) LogAssertion(message);
        }

        // There is no Scene view to draw in.
        public static void DrawLine(Vector3 start, Vector3 end) { }
        public static void DrawLine(Vector3 start, Vector3 end, Color color) { }
        public static void DrawRay(Vector3 start, Vector3 dir) { }
        public static void DrawRay(Vector3 start, Vector3 dir, Color color) { }

        static string Text(object message) => message is IFormattable value ? value.ToString(null, CultureInfo.InvariantCulture) : message?.ToString() ?? "Null";

        static string Text(string format, object[] args) => string.Format(CultureInfo.CurrentCulture, format, args);
    }

    public class UnityException : SystemException
    {
        public UnityException() : base("A Unity Runtime error occurred!") { }
        public UnityException(string message) : base(message) { }
        public UnityException(string message, Exception innerException) : base(message, innerException) { }
    }

    public class MissingReferenceException : SystemException
    {
        public MissingReferenceException(string message) : base(message) { }
    }

    public class MissingComponentException : SystemException
    {
        public MissingComponentException(string message) : base(message) { }
    }
}
