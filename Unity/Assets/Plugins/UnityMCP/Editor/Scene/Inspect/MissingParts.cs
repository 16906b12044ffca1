#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>Scripts, prefabs and references that an object has lost, also where no page would show them.</summary>
    internal static class MissingParts
    {
        const int Shown = 10;

        public static List<string> Listed(Object target) => Of(target).Take(Shown).ToList();

        public static IEnumerable<string> Of(Object target)
        {
            if (target is not GameObject owner) return References(target);
            var parts = owner.GetComponents<Component>().SelectMany((component, index) =>
                component == null ? new[] { $"the script of component {index}" }
                : component is Transform ? Enumerable.Empty<string>()
                : References(component).Select(path => $"{component.GetType().Name}.{path}"));
            return PrefabUtility.IsAnyPrefabInstanceRoot(owner) && PrefabUtility.IsPrefabAssetMissing(owner) ? parts.Prepend("its prefab") : parts;
        }

        static IEnumerable<string> References(Object owner)
        {
            using var serialized = new SerializedObject(owner);
            var visited = new HashSet<long>();
            var cursor = serialized.GetIterator();
            for (var enter = true; cursor.Next(enter); enter = MayHoldReferences(cursor, visited))
            {
                if (cursor.propertyType == SerializedPropertyType.ObjectReference && PropertyValues.IsMissing(cursor))
                    yield return PropertyNames.Spell(cursor.propertyPath);
            }
        }

        static bool MayHoldReferences(SerializedProperty property, HashSet<long> visited) => property.propertyType switch
        {
            SerializedPropertyType.ManagedReference => visited.Add(property.managedReferenceId),
            // One element speaks for a million numbers.
            SerializedPropertyType.Generic => !PropertyValues.IsList(property) || (PropertyValues.Length(property) > 0
                && PropertyValues.Item(property, 0).propertyType
                    is SerializedPropertyType.Generic or SerializedPropertyType.ObjectReference or SerializedPropertyType.ManagedReference),
            _ => false,
        };
    }
}
