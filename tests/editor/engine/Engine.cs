#nullable enable
using System;
using System.IO;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace StandIn
{
    /// <summary>Marks a static field as native state, which a reload leaves alone.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    internal sealed class KeptAttribute : Attribute
    {
    }

    /// <summary>What all parts of the stand-in share.</summary>
    internal static class Engine
    {
        /// <summary>The switches, which docs/testing.md lists. The harness supplies every one.</summary>
        [Kept] public static Map Settings = (Map)Json.Parse(Environment.GetEnvironmentVariable("UNITY_STAND_IN")!)!;
        [Kept] public static bool Playing;

        [ThreadStatic] public static bool OnMainThread;

        public static readonly string Project = Argument("-projectPath") ?? Directory.GetCurrentDirectory();

        public static bool Is(string setting) => Settings[setting] is true;

        public static bool HasArgument(string name) => IndexOfArgument(name) >= 0;

        public static string? Argument(string name) => HasArgument(name) ? Environment.GetCommandLineArgs()[IndexOfArgument(name) + 1] : null;

        /// <summary>Passes a value on, unless this is a thread on which Unity refuses the call.</summary>
        public static T OnMain<T>(T value, [CallerMemberName] string member = "")
        {
            RequireMainThread(member);
            return value;
        }

        public static void RequireMainThread([CallerMemberName] string member = "")
        {
            if (OnMainThread) return;
            throw new UnityException(
                $"{(char.IsLower(member[0]) ? "get_" : "")}{member} can only be called from the main thread.\n"
                + "Constructors and field initializers will be executed from the loading thread when loading a scene.");
        }

        /// <summary>For API that is here only so that the recipes of <c>help</c> compile.</summary>
        public static NotSupportedException OnlyDeclared([CallerMemberName] string member = "") => new($"The stand-in only declares {member}.");

        /// <summary>Calls managed code as the engine does: what it throws is logged, and the engine goes on.</summary>
        public static void Call(Action? code)
        {
            try
            {
                code?.Invoke();
            }
            catch (Exception error)
            {
                Debug.LogException(error is System.Reflection.TargetInvocationException { InnerException: { } inner } ? inner : error);
            }
        }

        static int IndexOfArgument(string name) =>
            Array.FindIndex(Environment.GetCommandLineArgs(), given => string.Equals(given, name, StringComparison.OrdinalIgnoreCase));
    }
}
