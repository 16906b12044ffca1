using System;
using System.Collections.Generic;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>A copy of an object's serialized state. As in Unity, it and the object learn of each other's changes only when told.</summary>
    public sealed partial class SerializedObject : IDisposable
    {
        internal static readonly Serializer Copier = new() { WriteReference = target => target, ReadReference = tree => tree as Object };

        readonly HashSet<string> modified = new();
        Map state;

        public SerializedObject(Object obj)
        {
            targetObject = obj ? obj : throw new ArgumentException("Object at index 0 is null");
            Update();
        }

        public Object targetObject { get; }
        public Object[] targetObjects => new[] { targetObject };
        public bool hasModifiedProperties => modified.Count > 0;

        internal Map State => state ?? throw new ObjectDisposedException(nameof(SerializedObject));

        public SerializedProperty GetIterator() => new(this, new PropertySlot(this));

        public SerializedProperty FindProperty(string propertyPath) => GetIterator().FindPropertyRelative(propertyPath);

        public void Update()
        {
            state = Copier.Capture(targetObject);
            modified.Clear();
        }

        public bool ApplyModifiedProperties()
        {
            if (hasModifiedProperties) UndoHistory.Watch(targetObject, "Modified Property");
            bool applied = ApplyModifiedPropertiesWithoutUndo();
            if (applied) UndoHistory.Flush();
            return applied;
        }

        public bool ApplyModifiedPropertiesWithoutUndo()
        {
            if (!hasModifiedProperties) return false;
            var changed = new Map();
            foreach (string name in modified) changed[name] = State[name];
            modified.Clear();
            Copier.Restore(targetObject, changed);
            Scripts.Send(targetObject, "OnValidate");
            if (Hierarchy.OwnerOf(targetObject) is { } owner) Scripts.Refresh(owner == targetObject ? Hierarchy.Parts(owner) : new[] { targetObject });
            PrefabUtility.RecordPrefabInstancePropertyModifications(targetObject);
            UndoHistory.MarkDirty(targetObject);
            return true;
        }

        public void Dispose() => state = null;

        internal void Touch(string field) => modified.Add(field);
    }

    public enum SerializedPropertyType
    {
        Generic = -1, Integer, Boolean, Float, String, Color, ObjectReference, LayerMask, Enum, Vector2, Vector3, Vector4, Rect, ArraySize,
        Character, AnimationCurve, Bounds, Gradient, Quaternion, ExposedReference, FixedBufferSize, Vector2Int, Vector3Int, RectInt,
        BoundsInt, ManagedReference, Hash128,
    }
}
