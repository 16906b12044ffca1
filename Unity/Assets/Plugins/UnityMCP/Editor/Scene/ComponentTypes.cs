#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>Classes of components and assets, by the names that people type: <c>BoxCollider</c>, <c>box collider</c>.</summary>
    internal static class ComponentTypes
    {
        public static Type Find(string name) => Find(name, typeof(Component));

        public static Type Find(string name, Type kind)
        {
            var wanted = name.Replace(" ", "");
            if (TypeLookup.Find(wanted, kind) is { } exact) return exact;
            var known = TypeCache.GetTypesDerivedFrom(kind).ToList();
            var alike = known.FindAll(type => type.Name.Equals(wanted, StringComparison.OrdinalIgnoreCase));
            return alike.Count == 1 ? alike[0] : throw Refusal.Of(
                $"There is no {kind.Name} type '{name}'.{Suggestions.For(wanted, known.Select(type => type.Name))} "
                + "A new script needs `compile` first, and a built-in type needs its module enabled in the Package Manager.");
        }
    }
}
