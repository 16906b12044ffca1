#nullable enable
using System;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityMCP.Compiler
{
    /// <summary>Puts compiler errors in the snippet's own terms.</summary>
    internal static class Errors
    {
        const int MostListed = 20;
        const int MostHinted = 5;
        const int LongestMessage = 1000;

        public static bool IsError(Diagnostic diagnostic) => diagnostic.Severity == DiagnosticSeverity.Error;

        public static SyntaxNode? NodeOf(Draft draft, Diagnostic error) =>
            error.Location.IsInSource ? draft.Root.FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true) : null;

        public static object Describe(Scope scope, Source source, Build build)
        {
            if (build.Draft is not { } draft) return new { error = EntryPoint.Missing, diagnostics = Array.Empty<object>() };
            var all = build.Errors.Select(error => (Error: error, Position: draft.ToSnippet(StartOf(draft, error))))
                .Where(found => !(found.Position >= source.StrayBrace))
                .OrderBy(found => found.Position).GroupBy(found => (found.Position, found.Error.Id)).Select(same => same.First()).ToList();
            var listed = all.Take(MostListed).Select((found, index) =>
            {
                string? hint = index < MostHinted ? Suggestions.For(scope, draft, found.Error) : null;
                return (found.Position, found.Error.Id, Message: hint == null ? MessageOf(found.Error) : $"{MessageOf(found.Error).TrimEnd('.')}. {hint}");
            });
            if (source.StrayBrace is { } brace) listed = listed.Append((brace, "CS1022", "This closing brace has no opening one."));
            var diagnostics = listed.Select(found =>
            {
                var (line, column) = source.Place(found.Position);
                return new { line, column, code = found.Id, message = found.Message };
            }).ToList();

            var first = diagnostics[0];
            string summary = $"Line {first.line}, column {first.column}: {first.code}: {first.message}";
            if (all.Count > 1) summary += $" (and {all.Count - 1} more)";
            if (scope.Unreadable.Count > 0)
            {
                summary += $" The files of these loaded assemblies have changed or gone, so their types may be missing: {string.Join(", ", scope.Unreadable.Take(5))}.";
            }
            return new { error = summary, diagnostics };
        }

        /// <summary>Roslyn blames a misplaced <c>yield</c> on the method, which is ours.</summary>
        static int StartOf(Draft draft, Diagnostic error) =>
            (error.Id == "CS1624" ? NodeOf(draft, error)?.DescendantNodes().OfType<YieldStatementSyntax>().FirstOrDefault()?.SpanStart : null)
            ?? error.Location.SourceSpan.Start;

        static string MessageOf(Diagnostic error)
        {
            string message = error.GetMessage(CultureInfo.InvariantCulture).Replace($"{Wrapper.Class}.{Wrapper.Method}()", "the snippet").Replace(Wrapper.Class + ".", "").Replace(Wrapper.Class, "the snippet");
            // Roslyn's guess at the cause, where we give a better one.
            message = Regex.Replace(message, @" (and no accessible extension method .*)?\(are you missing .*\?\)$", "");
            return message.Length > LongestMessage ? message[..LongestMessage] + "…" : message;
        }
    }
}
