#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEditor.Compilation;

namespace UnityMCP
{
    /// <summary>What the last compile said, whoever started it. Unity tells it once, and a reload follows.</summary>
    internal static class CompileLog
    {
        const int MostErrors = 100;
        const int MostWarnings = 20;
        const string Key = "UnityMCP.Compile.";

        static readonly List<CompilerMessage> Heard = new();

        /// <summary>How many compiles have started in this session.</summary>
        public static int Started => SessionState.GetInt(Key + "Started", 0);

        /// <summary>Whether a compile has finished in this domain, which therefore holds older code.</summary>
        public static bool DomainIsOld { get; private set; }

        /// <summary>When the last compile started, or else the editor.</summary>
        public static DateTime StartedAt => long.TryParse(SessionState.GetString(Key + "At", ""), out long ticks)
            ? new DateTime(ticks, DateTimeKind.Utc)
            : DateTime.UtcNow.AddSeconds(-EditorApplication.timeSinceStartup);

        public static List<Diagnostic> Errors => Session.Read<List<Diagnostic>>(Key + "Errors") ?? new();

        public static List<Diagnostic> Warnings => Session.Read<List<Diagnostic>>(Key + "Warnings") ?? new();

        /// <summary>The failure of anything that needs scripts that compile.</summary>
        public static OperationException Failure(string consequence)
        {
            var (errors, count) = (Errors, SessionState.GetInt(Key + "ErrorCount", 0));
            string detail = errors.Count == 0
                ? "Unity names no script; `get_logs` with level error has the cause."
                : $"{(count == 1 ? "1 error" : $"{count} errors, the first")}: {errors[0].File}({errors[0].Line},{errors[0].Column}): "
                    + $"{errors[0].Code}: {errors[0].Message.TrimEnd('.')}. Fix the scripts, then call `compile`.";
            return new OperationException(ErrorKind.Compile, $"The project's scripts do not compile, so {consequence}. {detail}") { Diagnostics = errors };
        }

        [InitializeOnLoadMethod]
        static void Listen()
        {
            CompilationPipeline.compilationStarted += static _ =>
            {
                Heard.Clear();
                DomainIsOld = false;
                SessionState.SetInt(Key + "Started", Started + 1);
                SessionState.SetString(Key + "At", DateTime.UtcNow.Ticks.ToString(CultureInfo.InvariantCulture));
            };
            CompilationPipeline.assemblyCompilationFinished += static (_, messages) => Heard.AddRange(messages);
            CompilationPipeline.compilationFinished += static _ =>
            {
                DomainIsOld = true;
                if (!Bridge.Active) return;
                SessionState.SetInt(Key + "ErrorCount", Of(CompilerMessageType.Error).Count());
                Session.Write(Key + "Errors", Of(CompilerMessageType.Error).Take(MostErrors).Select(Parse));
                Session.Write(Key + "Warnings", Of(CompilerMessageType.Warning).Take(MostWarnings).Select(Parse));
            };
        }

        static IEnumerable<CompilerMessage> Of(CompilerMessageType type) =>
            Heard.Where(heard => heard.type == type).GroupBy(heard => heard.message).Select(same => same.First());

        // Unity's message is the compiler's whole line, with the place and the code.
        static Diagnostic Parse(CompilerMessage heard)
        {
            var parts = Regex.Match(heard.message, @"(?:^|: )(?:error|warning) (\w+): (.*)", RegexOptions.Singleline);
            return new Diagnostic
            {
                File = heard.file?.Replace('\\', '/') ?? "",
                Line = heard.line,
                Column = heard.column,
                Code = parts.Groups[1].Value,
                Message = (parts.Success ? parts.Groups[2].Value : heard.message).Trim(),
            };
        }
    }
}
