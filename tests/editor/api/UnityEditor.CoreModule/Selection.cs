using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed partial class Selection
    {
        [Kept] static List<Object> selected = new();

        public static Object[] objects { get => Engine.OnMain(selected).Where(each => each).ToArray(); set => selected = Engine.OnMain(value).ToList(); }
        public static GameObject[] gameObjects => objects.OfType<GameObject>().ToArray();
        public static Object activeObject { get => objects.FirstOrDefault(); set => objects = new[] { value }; }
        public static GameObject activeGameObject { get => activeObject as GameObject; set => activeObject = value; }
    }

    public static partial class Unsupported
    {
        public static void DuplicateGameObjectsUsingPasteboard() => Selection.objects = Array.ConvertAll(Selection.gameObjects, Duplicate);

        static Object Duplicate(GameObject original)
        {
            var copies = Prefabs.Copy(original);
            var (copy, outer) = ((GameObject)copies[original], Prefabs.InstanceRoot(original));
            // Part of an instance gives a plain object.
            foreach (var part in copies.Values.Where(_ => outer && outer != original)) Prefabs.Link(part, null);
            var taken = new HashSet<string>(Hierarchy.Siblings(original.transform).Select(sibling => sibling.name));
            copy.name = Enumerable.Range(1, taken.Count).Select(number => $"{original.name} ({number})").First(name => !taken.Contains(name));
            Hierarchy.Move(copy.transform, original.transform.parent, original.scene.Roots);
            Scripts.Refresh(copy);
            Undo.RegisterCreatedObjectUndo(copy, "Paste " + original.name);
            return copy;
        }
    }

    public static partial class ObjectFactory
    {
        public static Component AddComponent(GameObject gameObject, Type type) => Undo.AddComponent(gameObject, type);
    }

    public sealed partial class GameObjectUtility
    {
        /// <summary>Undo brings them back, where Unity needs the object to have been recorded first.</summary>
        public static int RemoveMonoBehavioursWithMissingScript(GameObject go)
        {
            var missing = go.Stored.m_Component.FindAll(Objects.IsMissingScript);
            missing.ForEach(Undo.DestroyObjectImmediate);
            return missing.Count;
        }
    }
}

namespace UnityEditorInternal
{
    public partial class InternalEditorUtility
    {
        public static string[] tags => TagManager.Tags.ToArray();
        public static string[] layers => Array.FindAll(TagManager.Instance.Stored.layers, name => name.Length > 0);
    }
}
