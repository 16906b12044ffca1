#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>A scene's native state. It is an object, so that snapshots cover the order of its roots.</summary>
    internal sealed class SceneRoots : Object
    {
        internal new class Storage : Object.Storage
        {
            public List<Transform> m_Roots = new();
            internal int handle;
            internal string path = "";
            internal bool dirty;
        }

        internal new Storage Stored => (Storage)StorageFor();
    }

    /// <summary>Scenes, and the making, moving, copying and destroying of what is in them.</summary>
    internal static class Hierarchy
    {
        /// <summary>The scenes that <c>SceneManager</c> lists.</summary>
        [Kept] public static List<SceneRoots> Open = new();
        [Kept] public static SceneRoots? Active;
        [Kept] public static SceneRoots? Undying;
        [Kept] static List<SceneRoots> scenes = new();

        /// <summary>A scene that is not yet in <see cref="Open"/>.</summary>
        public static SceneRoots NewScene(string name, string path = "")
        {
            var scene = Objects.Create<SceneRoots>();
            scenes.Add(scene);
            (scene.Stored.m_Name, scene.Stored.path, scene.Stored.handle) = (name, path, -scenes.Count);
            return scene;
        }

        public static SceneRoots? SceneWith(int handle, [CallerMemberName] string member = "") =>
            Engine.OnMain(handle, member) < 0 && scenes[-handle - 1] ? scenes[-handle - 1] : null;

        /// <summary>Makes a restored scene known again, after a reload has forgotten it.</summary>
        public static void Reopen(SceneRoots scene) => Open.Add(scenes[-scene.Stored.handle - 1] = scene);

        public static void Close(SceneRoots scene)
        {
            for (var roots = scene.Stored.m_Roots; roots.Count > 0;) Destroy(roots[^1].gameObject);
            Open.Remove(scene);
            if (Active == scene) Active = Open.FirstOrDefault();
            Objects.Remove(scene);
        }

        public static GameObject? OwnerOf(Object target) => target is Component part ? part.gameObject : target as GameObject;

        /// <summary>A transform and all below it, parents first.</summary>
        public static IEnumerable<Transform> Below(Transform top)
        {
            var pending = new Stack<Transform>();
            for (pending.Push(top); pending.TryPop(out var next);)
            {
                yield return next;
                for (int i = next.childCount - 1; i >= 0; i--) pending.Push(next.GetChild(i));
            }
        }

        /// <summary>A game object, all below it, and their components.</summary>
        public static IEnumerable<Object> Parts(GameObject top) =>
            Below(top.transform).SelectMany(each => each.gameObject.Stored.m_Component.Prepend<Object>(each.gameObject));

        public static IEnumerable<Object> Parts(SceneRoots scene) => scene.Stored.m_Roots.SelectMany(root => Parts(root.gameObject)).Prepend(scene);

        /// <summary>The list that holds a transform. The root of an asset is in none.</summary>
        public static List<Transform> Siblings(Transform child) =>
            child.parent?.Stored.m_Children ?? child.Stored.scene?.Stored.m_Roots ?? new List<Transform> { child };

        public static int IndexOf(Transform child) => Siblings(child).FindLastIndex(other => ReferenceEquals(other, child));

        /// <summary>Makes it the last child of <paramref name="parent"/>, or with none the last root of <paramref name="scene"/>.</summary>
        public static void Move(Transform child, Transform? parent, SceneRoots? scene)
        {
            Siblings(child).RemoveAt(IndexOf(child));
            (child.Stored.m_Father, child.Stored.scene) = (parent, parent is null ? scene : null);
            Siblings(child).Add(child);
        }

        /// <summary>Adds a component, with no checks and no callbacks.</summary>
        public static Component Attach(GameObject owner, Type type)
        {
            // First, since it throws for a destroyed owner.
            var parts = owner.Stored.m_Component;
            var part = (Component)Objects.Create(type);
            part.Stored.m_GameObject = owner;
            parts.Add(part);
            return part;
        }

        public static void Destroy(Object target)
        {
            var parts = target is GameObject top ? Parts(top).ToList() : new List<Object> { target };
            parts.ForEach(Scripts.End);
            if (!target) return;
            if (target is GameObject owner) Move(owner.transform, null, null);
            else if (target is Component part) part.gameObject.Stored.m_Component.Remove(part);
            parts.ForEach(Objects.Remove);
        }

        /// <summary>A copy whose references to its own parts lead to the copied parts. A game object's is in no scene yet.</summary>
        public static Dictionary<Object, Object> Copy(Object original)
        {
            var top = OwnerOf(original);
            var copies = (top is null ? new[] { original } : Parts(top)).ToDictionary(part => part, part => Objects.Create(part.GetType()));
            var copier = new Serializer { WriteReference = target => target, ReadReference = tree => tree is Object target ? copies.GetValueOrDefault(target, target) : null };
            foreach (var (part, copy) in copies) copier.Restore(copy, copier.Capture(part));
            if (top is not null) ((Transform)copies[top.transform]).Stored.m_Father = null;
            return copies;
        }
    }
}
