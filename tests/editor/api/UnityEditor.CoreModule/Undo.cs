using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>As in Unity, every call that makes an entry first flushes, which ends all <see cref="RecordObject"/> calls.</summary>
    public partial class Undo
    {
        public static UndoRedoCallback undoRedoPerformed;

        static Undo()
        {
            EditorLoop.Ticked += UndoHistory.Flush;
            AssemblyReloadEvents.beforeAssemblyReload += UndoHistory.Flush;
        }

        public delegate void UndoRedoCallback();

        public static int GetCurrentGroup() => Engine.OnMain(UndoHistory.Group);

        public static string GetCurrentGroupName() => UndoHistory.NameOf(GetCurrentGroup()) is { Length: > 0 } name ? name
            : UndoHistory.Done.Count > 0 ? UndoHistory.NameOf(UndoHistory.Done[^1].Number("group")) : "";

        public static void SetCurrentGroupName(string name) => UndoHistory.Names[$"{GetCurrentGroup()}"] = name;

        /// <summary>Records that still wait for a flush end up in the new group.</summary>
        public static void IncrementCurrentGroup() => UndoHistory.Group = GetCurrentGroup() + 1;

        public static void CollapseUndoOperations(int groupIndex)
        {
            foreach (var entry in Engine.OnMain(UndoHistory.Done).Where(entry => entry.Number("group") > groupIndex)) entry["group"] = groupIndex;
        }

        public static void FlushUndoRecordObjects()
        {
            Engine.RequireMainThread();
            UndoHistory.Flush();
        }

        public static void RecordObject(Object objectToUndo, string name) => UndoHistory.Watch(Given(objectToUndo), name);

        public static void RecordObjects(Object[] objectsToUndo, string name) => Array.ForEach(objectsToUndo, each => RecordObject(each, name));

        /// <summary>It makes an entry, and dirties the scene, whether or not a change follows.</summary>
        public static void RegisterCompleteObjectUndo(Object objectToUndo, string name) =>
            UndoHistory.Push(name, Given(objectToUndo), UndoHistory.State(UndoHistory.Properties(objectToUndo)));

        public static void RegisterCompleteObjectUndo(Object[] objectsToUndo, string name) => Array.ForEach(objectsToUndo, each => RegisterCompleteObjectUndo(each, name));

        public static void RegisterFullObjectHierarchyUndo(Object objectToUndo, string name)
        {
            foreach (var part in Hierarchy.OwnerOf(Given(objectToUndo)) is { } top ? Hierarchy.Parts(top) : new[] { objectToUndo })
            {
                RegisterCompleteObjectUndo(part, name);
                if (part is Transform) RegisterChildrenOrderUndo(part, name);
            }
        }

        public static void RegisterChildrenOrderUndo(Object objectToUndo, string name)
        {
            var parent = Hierarchy.OwnerOf(Given(objectToUndo)).transform;
            UndoHistory.Push(name, parent, UndoHistory.Order(parent));
        }

        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) => UndoHistory.Push(name, Given(objectToUndo), UndoHistory.Absent());

        public static T AddComponent<T>(GameObject gameObject) where T : Component => (T)AddComponent(gameObject, typeof(T));

        public static Component AddComponent(GameObject gameObject, Type type)
        {
            int had = Given(gameObject).GetComponentCount();
            var added = gameObject.AddComponent(type);
            foreach (var part in gameObject.Stored.m_Component.Skip(had)) RegisterCreatedObjectUndo(part, "Add " + type.Name);
            return added;
        }

        public static void DestroyObjectImmediate(Object objectToUndo)
        {
            if (Given(objectToUndo) is not Transform && (objectToUndo as Component)?.Dependent() is null)
            {
                UndoHistory.Push("Destroy Object", objectToUndo, UndoHistory.Present(objectToUndo));
            }
            Object.DestroyImmediate(objectToUndo, true);
        }

        public static void SetTransformParent(Transform transform, Transform newParent, string name) => SetTransformParent(transform, newParent, true, name);

        public static void SetTransformParent(Transform transform, Transform newParent, bool worldPositionStays, string name) =>
            Move(transform, name, () => transform.SetParent(newParent, worldPositionStays));

#if UNITY_2022_3_OR_NEWER
        public static void SetSiblingIndex(Transform transform, int siblingIndex, string name) => Move(transform, name, () => transform.SetSiblingIndex(siblingIndex));

#endif
        public static void MoveGameObjectToScene(GameObject go, Scene scene, string name) => Move(Given(go).transform, name, () => SceneManager.MoveGameObjectToScene(go, scene));

        public static void PerformUndo() => Perform(UndoHistory.Done, UndoHistory.Undone);

        public static void PerformRedo() => Perform(UndoHistory.Undone, UndoHistory.Done);

        public static void RevertAllInCurrentGroup() => RevertAllDownToGroup(GetCurrentGroup());

        /// <summary>It takes everything later with it, whoever did it, and leaves nothing to redo.</summary>
        public static void RevertAllDownToGroup(int group)
        {
            FlushUndoRecordObjects();
            UndoHistory.Unwind(UndoHistory.Done, each => each >= group);
        }

        public static void ClearUndo(Object identifier) => UndoHistory.Done.RemoveAll(entry => entry.Number("id") == Given(identifier).NativeId);

        public static void ClearAll()
        {
            FlushUndoRecordObjects();
            UndoHistory.Done.Clear();
            UndoHistory.Undone.Clear();
        }

        static T Given<T>(T objectToUndo) where T : Object => Engine.OnMain(objectToUndo, "Undo") ? objectToUndo : throw new ArgumentNullException(nameof(objectToUndo));

        static void Move(Transform transform, string name, Action move)
        {
            UndoHistory.Push(name, Given(transform), UndoHistory.Place(transform));
            move();
            UndoHistory.MarkDirty(transform);
        }

        static void Perform(List<Map> from, List<Map> to)
        {
            FlushUndoRecordObjects();
            if (from.Count == 0) return;
            long last = from[^1].Number("group");
            to.AddRange(UndoHistory.Unwind(from, group => group == last));
            IncrementCurrentGroup();
            Engine.Call(() => undoRedoPerformed?.Invoke());
        }
    }

    public partial class EditorUtility
    {
        public static void SetDirty(Object target) => UndoHistory.MarkDirty(target ? target : throw new ArgumentNullException(nameof(target)));

        public static void ClearDirty(Object target) => target.Stored.dirtyCount = 0;

        public static bool IsDirty(Object target) => GetDirtyCount(target) > 0;

        public static int GetDirtyCount(Object target) => target ? target.Stored.dirtyCount : 0;

        public static bool IsPersistent(Object target) => Engine.OnMain(target) && target.Stored.persistent;
    }
}

namespace UnityEditorInternal
{
    public sealed partial class ComponentUtility
    {
        /// <summary>Nothing goes above the Transform.</summary>
        public static bool MoveComponentUp(Component component)
        {
            int index = component.gameObject.Stored.m_Component.IndexOf(component);
            if (index < 2 || UnityEditor.PrefabUtility.IsPartOfPrefabInstance(component.gameObject.Stored.m_Component[index - 1])) return false;
            UndoHistory.Push("Move Component", component.gameObject, UndoHistory.Order(component.gameObject));
            component.gameObject.Stored.m_Component.Reverse(index - 1, 2);
            return true;
        }
    }
}
