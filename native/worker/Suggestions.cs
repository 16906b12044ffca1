#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityMCP.Compiler
{
    /// <summary>The next step after a compiler error: the missing <c>using</c>, or near names.</summary>
    internal static class Suggestions
    {
        const int Most = 3;

        public static string? For(Scope scope, Draft draft, Diagnostic error)
        {
            var node = Errors.NodeOf(draft, error);
            var name = node switch
            {
                MemberAccessExpressionSyntax access => access.Name,
                MemberBindingExpressionSyntax binding => binding.Name,
                QualifiedNameSyntax qualified => qualified.Right,
                _ => node as SimpleNameSyntax,
            };
            return error.Id switch
            {
                "CS0103" or "CS0246" when name != null => UnknownName(scope, draft, name),
                "CS0117" or "CS1061" or "CS0234" or "CS0426" when name != null => UnknownMember(scope, draft, name),
                "CS0712" or "CS0723" when error.ToString().Contains("'Random'") => "Random means Unity's here; write System.Random for .NET's.",
                "CS1624" when node == Wrapper.MethodIn(draft) => "A snippet is not a coroutine. To wait, use await Task.Delay(milliseconds) or await Task.Yield().",
                _ => null,
            };
        }

        static string? UnknownName(Scope scope, Draft draft, SimpleNameSyntax name)
        {
            string word = name.Identifier.ValueText;
            var inScope = SyntaxFacts.IsInNamespaceOrTypeContext(name) ? draft.Model.LookupNamespacesAndTypes(name.SpanStart) : draft.Model.LookupSymbols(name.SpanStart);
            return Import(Types(scope).Where(type => type.Name == word || (name.Parent is AttributeSyntax && type.Name == word + "Attribute")))
                ?? Near(word, inScope.Select(symbol => (symbol.Name, symbol.Name)))
                ?? Near(word, Types(scope).Select(type => (type.Name, type.FullName)));
        }

        static string? UnknownMember(Scope scope, Draft draft, SimpleNameSyntax name)
        {
            var left = name.Parent switch
            {
                MemberAccessExpressionSyntax access => access.Expression,
                QualifiedNameSyntax qualified => qualified.Left,
                MemberBindingExpressionSyntax binding => binding.Ancestors().OfType<ConditionalAccessExpressionSyntax>().First(access => access.WhenNotNull.Span.Contains(binding.Span)).Expression,
                AssignmentExpressionSyntax { Parent: InitializerExpressionSyntax { Parent: ExpressionSyntax created } } => created,
                _ => null,
            };
            var owner = left == null ? null : draft.Model.GetSymbolInfo(left).Symbol as INamespaceOrTypeSymbol ?? draft.Model.GetTypeInfo(left).Type;
            if (owner == null) return null;

            string word = name.Identifier.ValueText;
            bool Extends(ApiType type) => type.IsStatic && type.Members.Contains(word)
                && type.SymbolIn(draft.Compilation)?.GetMembers(word).OfType<IMethodSymbol>().Any(method => method.ReduceExtensionMethod((ITypeSymbol)owner) != null) == true;
            var members = draft.Model.LookupSymbols(name.SpanStart, owner, includeReducedExtensionMethods: true);
            return (owner.IsType ? Import(Types(scope).Where(Extends)) : Near(word, Types(scope).Where(type => type.Name == word).Select(type => (type.Name, type.FullName))))
                ?? Near(word, members.Select(symbol => (symbol.Name, symbol.Name)))
                ?? (owner.IsType && owner.Name != "" && owner.Locations.Any(place => place.IsInMetadata) ? $"find_api with \"{owner.Name}\" lists its members." : null);
        }

        static IEnumerable<ApiType> Types(Scope scope) => scope.Libraries.SelectMany(library => library.PublicTypes);

        static string? Import(IEnumerable<ApiType> types)
        {
            var ways = types.OrderBy(ApiSearch.Remoteness).Select(type => type.IsNested ? $"write {type.FullName}" : $"add 'using {type.Container};'").Distinct().Take(Most);
            string advice = string.Join(" or ", ways);
            return advice == "" ? null : $"{char.ToUpperInvariant(advice[0])}{advice[1..]}.";
        }

        /// <summary>The names within a few typing errors of <paramref name="word"/>, or that merely add to it or drop from it.</summary>
        public static string? Near(string word, IEnumerable<(string Name, string Shown)> names)
        {
            int allowed = Math.Min(word.Length / 3, 3);
            int Cost(string name)
            {
                int typed = Math.Abs(name.Length - word.Length) <= allowed ? Distance(word, name) : int.MaxValue;
                var (shorter, longer) = name.Length < word.Length ? (name, word) : (word, name);
                bool holds = shorter.Length >= 4 && shorter.Length * 2 >= longer.Length && longer.Contains(shorter, StringComparison.OrdinalIgnoreCase);
                return typed <= allowed ? typed : holds ? allowed + 1 : int.MaxValue;
            }
            var near = names.Where(name => name.Shown != word && !name.Name.StartsWith("__", StringComparison.Ordinal))
                .Select(name => (name.Shown, Cost: Cost(name.Name))).Where(found => found.Cost != int.MaxValue).Distinct()
                .OrderBy(found => found.Cost).ThenBy(found => found.Shown.Length).ToList();
            return near.Count == 0 ? null : $"Did you mean {string.Join(" or ", near.TakeWhile(found => found.Cost <= near[0].Cost + 1).Take(Most).Select(found => $"'{found.Shown}'"))}?";
        }

        /// <summary>Edit distance, ignoring case, with a swap of neighbours as one edit.</summary>
        static int Distance(string a, string b)
        {
            bool Same(int i, int j) => char.ToUpperInvariant(a[i - 1]) == char.ToUpperInvariant(b[j - 1]);
            var cost = new int[a.Length + 1, b.Length + 1];
            for (int i = 0; i <= a.Length; i++)
            {
                for (int j = 0; j <= b.Length; j++)
                {
                    cost[i, j] = i == 0 || j == 0 ? i + j : Math.Min(Math.Min(cost[i - 1, j], cost[i, j - 1]) + 1, cost[i - 1, j - 1] + (Same(i, j) ? 0 : 1));
                    if (i > 1 && j > 1 && Same(i, j - 1) && Same(i - 1, j)) cost[i, j] = Math.Min(cost[i, j], cost[i - 2, j - 2] + 1);
                }
            }
            return cost[a.Length, b.Length];
        }
    }
}
