#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using EditorUndo = UnityEditor.Undo;

namespace StandIn
{
    internal static partial class User
    {
        public static void Undo() => EditorUndo.PerformUndo();

        public static void Redo() => EditorUndo.PerformRedo();

        /// <summary>The names of the steps that can be undone, oldest first.</summary>
        public static List<object?> UndoSteps() => UndoHistory.Done.Select(entry => entry.Number("group")).Distinct().Select(UndoHistory.NameOf).ToList<object?>();

        /// <summary>Types serialized properties into the Inspector. As in Unity, the click starts a group, and nothing ends it.</summary>
        /// <param name="path">Of an active GameObject.</param>
        /// <param name="component">A type's name, or <c>GameObject</c>.</param>
        /// <param name="properties">Such as <c>{"m_Mass": 3}</c>.</param>
        public static void Edit(string path, string component, Map properties)
        {
            var owner = GameObject.Find(path);
            Object target = component == nameof(GameObject) ? owner : owner.GetComponent(component);
            EditorUndo.IncrementCurrentGroup();
            EditorUndo.RecordObject(target, "Inspector");
            Serializer.Saved.Restore(target, properties);
            EditorUndo.FlushUndoRecordObjects();
        }

        /// <summary>Everything that saving the open scenes would write, with the ids of the objects.</summary>
        public static List<object?> Scenes() => Hierarchy.Open.SelectMany(Hierarchy.Parts)
            .Select(part => new Map { ["id"] = part.NativeId, ["type"] = part.GetType().Name, ["state"] = Finite(Serializer.Saved.Capture(part)) }).ToList<object?>();

        /// <summary>JSON has no NaN.</summary>
        static object? Finite(object? tree)
        {
            if (tree is Map map) map.Keys.ToList().ForEach(key => map[key] = Finite(map[key]));
            return tree is List<object?> list ? list.ConvertAll(Finite) : tree is float.NaN or double.NaN ? "NaN" : tree;
        }
    }
}
