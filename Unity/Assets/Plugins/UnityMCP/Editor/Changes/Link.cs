#nullable enable
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>A serialized reference from a component in an open scene.</summary>
    internal sealed class Link
    {
        Link(Component holder, string path, string id) => (Holder, Path, Id) = (holder, path, id);

        public Component Holder { get; }
        public string Path { get; }
        public string Id { get; }
        public string Property => Path.Split('.')[0];

        /// <summary>Its name in the holder's record. Mending it changes no id, so nothing else shows that it was not new.</summary>
        public string Mark => $"$mended:{Property}:{Id}";

        /// <summary>It reads every component, as nothing else knows who refers to an object.</summary>
        public static List<Link> Into(HashSet<string> ids)
        {
            var links = new List<Link>();
            if (ids.Count == 0) return links;
            foreach (var holder in Resources.FindObjectsOfTypeAll<Component>())
            {
                if (holder == null || holder is Transform || EditorUtility.IsPersistent(holder) || ObjectState.IsTemporary(holder)) continue;
                using var serialized = new SerializedObject(holder);
                var (cursor, visited) = (serialized.GetIterator(), new HashSet<long>());
                for (var enter = true; cursor.Next(enter);)
                {
                    var kind = cursor.propertyType;
                    enter = kind is SerializedPropertyType.ManagedReference ? visited.Add(cursor.managedReferenceId)
                        : kind is SerializedPropertyType.Generic or SerializedPropertyType.ExposedReference && !IsPlainList(cursor);
                    if (kind == SerializedPropertyType.ObjectReference && Identities.Of(cursor) is { } id && ids.Contains(id) && cursor.propertyPath != "m_GameObject")
                        links.Add(new Link(holder, cursor.propertyPath, id));
                }
            }
            return links;
        }

        public override string ToString() => $"{Property} of {Holder.GetType().Name} '{SceneLookup.PathOf(Holder.transform)}'";

        static bool IsPlainList(SerializedProperty list) => list.isArray && list.arraySize > 0 && list.GetArrayElementAtIndex(0).propertyType
            is not (SerializedPropertyType.Generic or SerializedPropertyType.ObjectReference or SerializedPropertyType.ManagedReference or SerializedPropertyType.ExposedReference);
    }
}
