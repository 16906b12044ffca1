#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>Writes prefabs, and keeps their loaded instances in step. As in Unity, a change to an instance that was not recorded is then lost.</summary>
    internal static class Prefabs
    {
        static readonly string[] Structure = { "m_Component", "m_GameObject", "m_Children", "m_Father" };
        static readonly string[] Placement = { "m_LocalPosition", "m_LocalRotation", "m_Name" };

        /// <summary>The root of the outermost instance that holds it, or null.</summary>
        public static GameObject? InstanceRoot(Object target) => target.Stored.prefabSource is null
            ? null
            : Hierarchy.OwnerOf(target)!.transform.Ancestry().FirstOrDefault(IsInstanceRoot)?.gameObject;

        /// <summary>A copy in no scene, whose nested instances stay instances.</summary>
        public static Dictionary<Object, Object> Copy(GameObject original)
        {
            var copies = Hierarchy.Copy(original);
            foreach (var (part, copy) in copies) Link(copy, part.Stored.prefabSource, part.Stored.overrides);
            return copies;
        }

        public static void Link(Object part, Object? source, string[]? overrides = null) => (part.Stored.prefabSource, part.Stored.overrides) = (source, overrides);

        public static void RecordOverrides(Object part)
        {
            if (!part.Stored.prefabSource) return;
            var own = new Serializer { WriteReference = target => (target && target!.Stored.prefabSource ? target.Stored.prefabSource : target)?.NativeId }.Capture(part);
            var inherited = new Serializer { WriteReference = target => target?.NativeId }.Capture(part.Stored.prefabSource);
            part.Stored.overrides = own.Keys.Where(key => Json.Write(own[key]) != Json.Write(inherited.Get(key))).ToArray();
        }

        /// <param name="origin">The object of the prefab that a part stands for, if any. It keeps its identity.</param>
        /// <returns>The prefab's object for each part.</returns>
        public static Dictionary<Object, Object> Write(GameObject root, string path, Func<Object, Object?> origin)
        {
            var asset = Assets.Import(path);
            if (Assets.Holding(origin(root)) != asset) asset.Unload();
            var had = new HashSet<Object?>(asset.Contents.Where(part => part));
            var pairs = Hierarchy.Parts(root).ToDictionary(part => part, part => origin(part) is { } kept && had.Remove(kept) ? kept : Objects.Create(part.GetType()));
            foreach (var (part, written) in pairs)
            {
                bool applied = part.Stored.prefabSource == written;
                Transfer(part, written, target => pairs.GetValueOrDefault(target) ?? (!target || target.Stored.persistent ? target : null), applied && part == root.transform ? Placement : null);
                if (!applied) Link(written, part.Stored.prefabSource, part.Stored.overrides);
            }
            foreach (var orphan in Objects.All.Where(part => part is not Transform && had.Contains(part.Stored.prefabSource)).ToList().Where(part => part)) Hierarchy.Destroy(orphan);
            foreach (var removed in had) Objects.Remove(removed!);
            var added = pairs.Values.Except(asset.Contents.OfType<Object>()).ToList();
            asset.Contents.AddRange(added);
            Save(asset, added, root);
            return pairs;
        }

        public static void Save(Asset asset, List<Object> added, GameObject? except)
        {
            asset.Save();
            foreach (var instance in Objects.All.OfType<GameObject>().Where(each => each.Stored.prefabSource == asset.Contents[0] && each != except).ToList()) Inherit(instance, added);
        }

        /// <summary>Gives an instance its prefab's values, and the objects that the prefab has just gained.</summary>
        public static void Inherit(GameObject instance, List<Object> added)
        {
            var parts = Hierarchy.Parts(instance).Where(part => part.Stored.prefabSource && InstanceRoot(part) == instance).ToDictionary(part => part.Stored.prefabSource);
            foreach (var source in added) Link(parts[source] = Objects.Create(source.GetType()), source);
            foreach (var (source, part) in parts)
            {
                var kept = Structure.Concat(part.Stored.overrides ?? Array.Empty<string>()).Concat(part == instance || part == instance.transform ? Placement : Array.Empty<string>());
                Transfer(source, part, target => parts.GetValueOrDefault(target, target), added.Contains(source) ? null : kept);
            }
            foreach (var part in added.Select(source => parts[source]).OfType<Component>())
            {
                if (!part.gameObject.Stored.m_Component.Contains(part)) part.gameObject.Stored.m_Component.Add(part);
                if (part is Transform child && !child.parent.Stored.m_Children.Contains(child)) child.parent.Stored.m_Children.Add(child);
            }
        }

        static bool IsInstanceRoot(Transform part) => part.Stored.prefabSource is Transform source
            && (source ? !source.parent : part.parent?.Stored.prefabSource is not { } outer || outer);

        static void Transfer(Object from, Object to, Func<Object, Object?> counterpart, IEnumerable<string>? except)
        {
            var copier = new Serializer { WriteReference = target => target, ReadReference = tree => tree is Object target ? counterpart(target) : null };
            var state = copier.Capture(from);
            foreach (string key in except ?? Array.Empty<string>()) state.Remove(key);
            copier.Restore(to, state);
        }
    }
}
