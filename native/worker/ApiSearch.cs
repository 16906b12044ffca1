#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;

namespace UnityMCP.Compiler
{
    /// <summary>Ranks the loaded types and members against the words of a query.</summary>
    internal static class ApiSearch
    {
        const int NoMatch = 1000;
        const int MostWords = 12;

        /// <summary>A type, or all overloads of one of its members. A lower cost comes first.</summary>
        sealed record Hit(ApiType Type, string? Member, int Cost);

        public static object Find(Scope scope, string query, int offset, int count)
        {
            // Type arguments and parameters, as in "GetComponent<T>()", are not part of a name.
            string[] words = Regex.Matches(Regex.Replace(query, @"<[^<>]*>|\([^()]*\)", " "), @"\w+").Select(word => word.Value).Take(MostWords).ToArray();
            var types = scope.Libraries.SelectMany(library => library.PublicTypes).ToList();
            var hits = words.Length == 0 ? new List<Hit>() : types.SelectMany(type => Hits(type, type, words)).Concat(Inherited(scope, types, words))
                .OrderBy(hit => hit.Cost).ThenBy(hit => Remoteness(hit.Type)).ThenBy(hit => hit.Type.FullName, StringComparer.Ordinal)
                .ThenBy(hit => hit.Member, StringComparer.OrdinalIgnoreCase).GroupBy(hit => (hit.Type, hit.Member)).Select(same => same.First()).ToList();

            var page = hits.Skip(offset).Take(count).ToList();
            var result = new Dictionary<string, object>
            {
                ["total"] = hits.Count,
                ["matches"] = page.Select(hit => ApiDocs.Describe(scope.Base, hit.Type, hit.Member)).ToList(),
            };
            if (hits.Count - page.Count > offset) result["nextOffset"] = offset + page.Count;
            string? near = hits.Count > 0 ? null : words.Select(word => Suggestions.Near(word, Names(types))).LastOrDefault(found => found != null);
            return new { result, message = hits.Count > 0 ? null : $"No public type or member that is loaded matches. {near ?? "Try fewer or shorter words."}" };
        }

        /// <summary>The project's own types come first, then Unity's, then .NET's; and shallow namespaces before deep ones.</summary>
        public static int Remoteness(ApiType type) => type.Container.Count(letter => letter == '.') + (type.Container.Split('.')[0] switch
        {
            _ when type.Library.IsProjects => 0,
            "UnityEngine" or "UnityEditor" => 1,
            "System" => 2,
            _ => 6,
        });

        static IEnumerable<(string, string)> Names(List<ApiType> types) => types.SelectMany(type => type.Members.Prepend(type.Name)).Distinct().Select(name => (name, name));

        /// <summary>Matches the members that <paramref name="declaring"/> has, as if they were those of <paramref name="type"/>.</summary>
        static IEnumerable<Hit> Hits(ApiType type, ApiType declaring, string[] words)
        {
            int[] ofType = words.Select(word => Math.Min(Cost(type.Name, word), Cost(type.Container, word) < NoMatch ? 4 : NoMatch)).ToArray();
            bool typeMatches = ofType.Sum() < NoMatch;
            bool isNamed = typeMatches && Cost(type.Name, words[^1]) <= 1;
            // A type that the query names comes first, and its members right after whatever else has that very name.
            if (typeMatches && type == declaring) yield return new(type, null, isNamed ? ofType[^1] - 2 : ofType.Sum() + Leftover(type.Name, words));
            foreach (string member in declaring.Members)
            {
                int cost = type == declaring ? 0 : 1;
                bool used = false;
                for (int i = 0; i < words.Length && cost < NoMatch; i++)
                {
                    int ofMember = Cost(member, words[i]);
                    used |= ofMember <= ofType[i] && ofMember < NoMatch;
                    cost += Math.Min(ofMember, ofType[i]);
                }
                if (isNamed && type == declaring) yield return new(type, member, ofType[^1] + 2);
                else if (used && cost < NoMatch) yield return new(declaring, member, cost + 1 + Leftover(member, words));
            }
        }

        /// <summary>Finds <c>Component.transform</c> for "Rigidbody.transform".</summary>
        static IEnumerable<Hit> Inherited(Scope scope, List<ApiType> types, string[] words)
        {
            foreach (var type in types.Where(type => words.SkipLast(1).Any(word => Cost(type.Name, word) <= 1)))
            {
                for (var parent = type.SymbolIn(scope.Base)?.BaseType; parent != null; parent = parent.BaseType)
                {
                    var declaring = types.Find(other => other.Name == parent.Name && SymbolEqualityComparer.Default.Equals(other.SymbolIn(scope.Base), parent.OriginalDefinition));
                    foreach (var hit in declaring == null ? Array.Empty<Hit>() : Hits(type, declaring, words)) yield return hit;
                }
            }
        }

        static int Cost(string name, string word) => name.IndexOf(word, StringComparison.OrdinalIgnoreCase) switch
        {
            < 0 => NoMatch,
            0 when name.Length == word.Length => name == word ? 0 : 1,
            0 => 5,
            var at => char.IsUpper(name[at]) ? 6 : 12,
        };

        /// <summary>Of two names that hold the words, the one with less besides is nearer.</summary>
        static int Leftover(string name, string[] words) =>
            Math.Max(0, name.Length - words.Where(word => Cost(name, word) < NoMatch).Sum(word => word.Length)) / 4;
    }
}
