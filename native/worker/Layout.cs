#nullable enable
using System.Collections.Generic;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using static Microsoft.CodeAnalysis.CSharp.SyntaxKind;

namespace UnityMCP.Compiler
{
    internal enum PartKind { Using, Type, Member, StaticFunction, Function, Statement, Ignored }

    /// <summary>The tokens from <c>First</c> to <c>Last</c>. <c>Head</c> is the first after attributes and modifiers.</summary>
    internal sealed record Part(PartKind Kind, int First, int Head, int Last, bool IsStatic);

    /// <summary>
    /// Cuts a snippet into its outermost parts, in whatever order they come. It goes by tokens, because Roslyn's
    /// recovery from misplaced parts differs between versions.
    /// </summary>
    internal sealed class Layout
    {
        readonly List<SyntaxToken> tokens;

        Layout(List<SyntaxToken> tokens) => this.tokens = tokens;

        public static List<Part> Of(List<SyntaxToken> tokens)
        {
            var layout = new Layout(tokens);
            var parts = new List<Part>();
            for (int first = 0; first < tokens.Count - 1; first = parts[^1].Last + 1) parts.Add(layout.PartAt(first));
            return parts;
        }

        SyntaxKind Kind(int index) => index < tokens.Count ? tokens[index].Kind() : EndOfFileToken;

        bool IsWord(int index, string word) => Kind(index) == IdentifierToken && tokens[index].Text == word;

        Part PartAt(int first)
        {
            if (IsWord(first, "global") && Kind(first + 1) == UsingKeyword) return new(PartKind.Ignored, first, first, first, false);
            int head = first;
            while (Kind(head) == OpenBracketToken) head = Close(head) + 1;
            bool hasAccess = false, isStatic = false;
            for (; IsModifier(head); head++)
            {
                hasAccess |= Kind(head) is PublicKeyword or PrivateKeyword or InternalKeyword or ProtectedKeyword;
                isStatic |= Kind(head) is StaticKeyword or ConstKeyword;
            }
            int last = End(first);
            int parameters = ParameterList(head, last);
            var kind = Kind(head) switch
            {
                UsingKeyword when IsDirective(head + 1) => PartKind.Using,
                NamespaceKeyword when Kind(last) == SemicolonToken => PartKind.Ignored,
                NamespaceKeyword or ClassKeyword or StructKeyword or InterfaceKeyword or EnumKeyword => PartKind.Type,
                DelegateKeyword when Kind(head + 1) is not (OpenBraceToken or AsteriskToken) => PartKind.Type,
                _ when IsWord(head, "record") && Kind(head + 1) is IdentifierToken or StructKeyword or ClassKeyword => PartKind.Type,
                _ when hasAccess || (parameters > 0 && Kind(parameters + 1) == ThisKeyword) => PartKind.Member,
                _ when parameters > 0 => isStatic ? PartKind.StaticFunction : PartKind.Function,
                _ => Kind(first) == StaticKeyword ? PartKind.Member : PartKind.Statement,
            };
            return new(kind, first, head, last, isStatic);
        }

        bool IsModifier(int index) =>
            Kind(index) is PublicKeyword or PrivateKeyword or InternalKeyword or ProtectedKeyword or StaticKeyword or ConstKeyword
                or AbstractKeyword or SealedKeyword or ReadOnlyKeyword or UnsafeKeyword or ExternKeyword or VolatileKeyword or RefKeyword
            || ((IsWord(index, "partial") || IsWord(index, "async")) && (Kind(index + 1) == IdentifierToken || SyntaxFacts.IsKeywordKind(Kind(index + 1))));

        /// <summary>Tells <c>using A.B;</c> and <c>using A = B;</c> from <c>using (a)</c> and <c>using var a = b;</c>.</summary>
        bool IsDirective(int next)
        {
            if (Kind(next) == StaticKeyword || Kind(next + 1) == EqualsToken) return true;
            while (Kind(next) == IdentifierToken && Kind(next + 1) is DotToken or ColonColonToken) next += 2;
            return Kind(next) == IdentifierToken && Kind(next + 1) == SemicolonToken;
        }

        /// <summary>Where a function's parameters open, or 0 if this is no function.</summary>
        int ParameterList(int head, int last)
        {
            if (Kind(head) is not (IdentifierToken or OpenParenToken) && !SyntaxFacts.IsPredefinedType(Kind(head))) return 0;
            for (int i = head; i < last && Kind(i) is not (EqualsToken or OpenBraceToken or NewKeyword or IsKeyword or SwitchKeyword); i = Close(i) + 1)
            {
                if (Kind(i) != OpenParenToken || i < head + 2 || Kind(i - 1) is not (IdentifierToken or GreaterThanToken)) continue;
                int after = Close(i) + 1;
                if (Kind(after) is OpenBraceToken or EqualsGreaterThanToken || IsWord(after, "where")) return i;
            }
            return 0;
        }

        /// <summary>A part ends at a semicolon, or at a closing brace that is not part of an expression.</summary>
        int End(int first)
        {
            bool inExpression = false;
            for (int i = first; Kind(i) != EndOfFileToken; i++)
            {
                inExpression |= Kind(i) switch
                {
                    EqualsGreaterThanToken or ReturnKeyword or ThrowKeyword or IsKeyword or StackAllocKeyword => true,
                    // Not the constraint "new()".
                    NewKeyword => i == first || Kind(i + 1) != OpenParenToken || Kind(i - 1) is not (ColonToken or CommaToken),
                    SwitchKeyword or DelegateKeyword => Kind(i + 1) == OpenBraceToken,
                    var other => SyntaxFacts.IsAssignmentExpressionOperatorToken(other) || (IsWord(i, "with") && Kind(i + 1) == OpenBraceToken),
                };
                i = Close(i);
                // A property's initializer follows its closing brace.
                if (Kind(i) == SemicolonToken || (Kind(i) == CloseBraceToken && !inExpression && Kind(i + 1) is not (EqualsToken or SemicolonToken))) return i;
            }
            return tokens.Count - 2;
        }

        /// <summary>The bracket that closes the one at <paramref name="open"/>. Any other token closes itself.</summary>
        int Close(int open)
        {
            int depth = 0;
            for (int i = open; Kind(i) != EndOfFileToken; i++)
            {
                if (Kind(i) is OpenBraceToken or OpenParenToken or OpenBracketToken) depth++;
                else if (Kind(i) is CloseBraceToken or CloseParenToken or CloseBracketToken) depth--;
                if (depth <= 0) return i;
            }
            return System.Math.Max(open, tokens.Count - 2);
        }
    }
}
