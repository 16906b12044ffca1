#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace UnityMCP.Compiler
{
    /// <summary>A snippet as it was sent. What is not code is overwritten with spaces, so that every position stays.</summary>
    internal sealed class Source
    {
        static readonly Regex Fences = new(
            @"\A\s*(?<mark>(?<fence>`{3,}|~{3,})(?:[\w#+-]*[ \t]*(?=\r?\n)|(?:csharp|cs|c\#)(?=\s))?).*?(?<mark>\k<fence>[`~]*)?\s*\z|\A\s*(?<mark>`).*(?<mark>`)\s*\z",
            RegexOptions.Singleline | RegexOptions.IgnoreCase);

        readonly string sent;
        SourceText? lines;

        public Source(string code, bool isQuery)
        {
            sent = code.TrimStart('\uFEFF');
            IsQuery = isQuery;
        }

        public bool IsQuery { get; }
        public bool IsRecorded { get; init; } = true;

        /// <summary>Where a brace closes nothing. It would close the wrapper, and the errors would be about that.</summary>
        public int? StrayBrace { get; private set; }

        /// <summary>Counts from 1.</summary>
        public (int Line, int Column) Place(int position)
        {
            var place = (lines ??= SourceText.From(sent)).Lines.GetLinePosition(position);
            return (place.Line + 1, place.Character + 1);
        }

        /// <summary>The code without Markdown fences and with its conditionals decided, since its parts will be reordered.</summary>
        public (string Code, List<SyntaxToken> Tokens) Read(CSharpParseOptions options)
        {
            string code = sent;
            if (code.AsSpan().TrimStart().IndexOfAny('`', '~') == 0)
            {
                code = Blank(code, Fences.Match(code).Groups["mark"].Captures.Select(mark => new TextSpan(mark.Index, mark.Length)));
            }
            var tokens = SyntaxFactory.ParseTokens(code, options: options).ToList();
            int depth = 0;
            foreach (var token in tokens)
            {
                if (token.IsKind(SyntaxKind.OpenBraceToken)) depth++;
                else if (token.IsKind(SyntaxKind.CloseBraceToken) && --depth < 0) StrayBrace ??= token.SpanStart;
            }
            var decided = tokens.Where(token => token.ContainsDirectives).SelectMany(token => token.LeadingTrivia)
                .Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia) || (trivia.IsDirective && !trivia.ContainsDiagnostics));
            // An #if with no #endif is an error on the end of the file.
            return (tokens[^1].ContainsDiagnostics ? code : Blank(code, decided.Select(trivia => trivia.FullSpan)), tokens);
        }

        static string Blank(string code, IEnumerable<TextSpan> spans)
        {
            char[]? blanked = null;
            foreach (var span in spans) Array.Fill(blanked ??= code.ToCharArray(), ' ', span.Start, span.Length);
            return blanked == null ? code : new string(blanked);
        }
    }
}
