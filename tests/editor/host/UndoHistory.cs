#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>
    /// The Undo stack. An entry describes a state of one object. Applying it gives the entry for the state that it
    /// replaced, so undoing and redoing are one thing.
    /// </summary>
    internal static class UndoHistory
    {
        /// <summary>A record of properties does not cover these: each has a call of its own.</summary>
        static readonly string[] Structure = { "m_Component", "m_GameObject", "m_Children", "m_Father" };

        static readonly Dictionary<long, (string Name, Map State)> Pending = new();

        [Kept] public static int Group;
        [Kept] public static List<Map> Done = new();
        [Kept] public static List<Map> Undone = new();
        /// <summary>The names that were given to groups, by number.</summary>
        [Kept] public static Map Names = new();

        public static string NameOf(long group) => Names.Get($"{group}") as string ?? Done.FindLast(entry => entry.Number("group") == group)?.Text("name") ?? "";

        public static void Watch(Object target, string name) => Pending.TryAdd(target.NativeId, (name, Properties(target)));

        /// <summary>Makes an entry for each watched object that has changed, and watches none any more.</summary>
        public static void Flush()
        {
            var watched = Pending.ToList();
            Pending.Clear();
            foreach (var (id, (name, before)) in watched)
            {
                if (Objects.Find(id) is not { } target) continue;
                foreach (var (key, value) in Properties(target))
                {
                    if (Json.Write(value) == Json.Write(before.Get(key))) before.Remove(key);
                }
                if (before.Count > 0) Push(name, target, State(before));
            }
        }

        public static void Push(string name, Object target, Map entry)
        {
            Flush();
            (entry["id"], entry["name"], entry["group"]) = (target.NativeId, name, Group);
            Done.Add(entry);
            Undone.Clear();
            MarkDirty(target);
        }

        public static void MarkDirty(Object target)
        {
            target.Stored.dirtyCount++;
            if (!Engine.Playing && Hierarchy.OwnerOf(target)?.scene.Roots is { } scene) scene.Stored.dirty = true;
        }

        /// <summary>Applies the entries at the top of a stack while their group is wanted, and gives their opposites.</summary>
        public static List<Map> Unwind(List<Map> stack, System.Func<long, bool> wanted)
        {
            var opposites = new List<Map>();
            while (stack.Count > 0 && stack[^1] is var entry && wanted(entry.Number("group")))
            {
                stack.RemoveAt(stack.Count - 1);
                if (Apply(entry) is not { } opposite) continue;
                (opposite["id"], opposite["name"], opposite["group"]) = (entry["id"], entry["name"], entry["group"]);
                opposites.Add(opposite);
            }
            return opposites;
        }

        public static Map Properties(Object target)
        {
            var state = Serializer.Saved.Capture(target);
            foreach (string key in Structure) state.Remove(key);
            return state;
        }

        public static Map State(Map properties) => new() { ["kind"] = "state", ["state"] = properties };

        public static Map Absent() => new() { ["kind"] = "absent" };

        public static Map Present(Object target)
        {
            var entry = target is GameObject top ? Place(top.transform) : new Map();
            if (target is Component part) entry["index"] = part.gameObject.Stored.m_Component.IndexOf(part);
            entry["kind"] = "present";
            entry["records"] = Snapshot.Take(target is GameObject owner ? Hierarchy.Parts(owner) : new[] { target }).Records.ToList<object?>();
            return entry;
        }

        public static Map Place(Transform child) => new()
        {
            ["kind"] = "place",
            ["parent"] = child.parent?.NativeId ?? 0,
            ["scene"] = child.Stored.scene?.NativeId ?? 0,
            ["index"] = child.GetSiblingIndex(),
            ["state"] = Properties(child),
        };

        /// <summary>Of a transform's children, or of a game object's components.</summary>
        public static Map Order(Object holder) => new()
        {
            ["kind"] = "order",
            ["ids"] = ((holder as Transform)?.Stored.m_Children ?? (IEnumerable<Object>)((GameObject)holder).Stored.m_Component).Select(each => (object?)each.NativeId).ToList(),
        };

        /// <summary>An entry whose object has since gone without a record does nothing.</summary>
        static Map? Apply(Map entry)
        {
            var target = Objects.Find(entry.Number("id"));
            if (entry.Text("kind") == "present") return target is null && Revive(entry) ? Absent() : null;
            if (target is null) return null;
            MarkDirty(target);
            Map opposite;
            switch (entry.Text("kind"))
            {
                case "absent":
                    opposite = Present(target);
                    Hierarchy.Destroy(target);
                    return opposite;
                case "order":
                    opposite = Order(target);
                    var order = entry.Items<long>("ids");
                    List<T> Sorted<T>(List<T> items) where T : Object => items.OrderBy(item => (uint)order.IndexOf(item.NativeId)).ToList();
                    if (target is Transform parent) parent.Stored.m_Children = Sorted(parent.Stored.m_Children);
                    if (target is GameObject holder) holder.Stored.m_Component = Sorted(holder.Stored.m_Component);
                    return opposite;
                case "place":
                    if (!HasPlace(entry)) return null;
                    opposite = Place((Transform)target);
                    Put((Transform)target, entry);
                    break;
                default:
                    opposite = State(Properties(target));
                    var kept = (Map)opposite["state"]!;
                    foreach (string key in kept.Keys.Except(((Map)entry["state"]!).Keys).ToList()) kept.Remove(key);
                    break;
            }
            Serializer.Saved.Restore(target, (Map)entry["state"]!);
            if (Hierarchy.OwnerOf(target) is { } owner) Scripts.Refresh(owner);
            return opposite;
        }

        static bool HasPlace(Map entry) => Objects.Find(entry.Number("parent")) is not null || Objects.Find(entry.Number("scene")) is not null;

        static void Put(Transform child, Map entry)
        {
            Hierarchy.Move(child, (Transform?)Objects.Find(entry.Number("parent")), (SceneRoots?)Objects.Find(entry.Number("scene")));
            child.SetSiblingIndex((int)entry.Number("index"));
        }

        static bool Revive(Map entry)
        {
            var snapshot = new Snapshot { Records = entry.Items<Map>("records") };
            if (entry.ContainsKey("parent") && !HasPlace(entry)) return false;
            if (((Map)snapshot.Records[0]["state"]!).Get("m_GameObject") is Map owner && Objects.Find(owner.Number("instanceID")) is null) return false;
            snapshot.Restore();
            var parts = snapshot.Records.ConvertAll(record => Objects.Find(record.Number("id"))!);
            foreach (var state in parts.OfType<MonoBehaviour>().Select(script => script.Stored)) state.awake = state.running = state.started = false;
            if (parts[0] is GameObject top)
            {
                (top.transform.Stored.m_Father, top.transform.Stored.scene) = (null, null);
                Put(top.transform, entry);
            }
            else if (parts[0] is Component part)
            {
                var others = part.gameObject.Stored.m_Component;
                others.Insert(Mathf.Min((int)entry.Number("index"), others.Count), part);
            }
            MarkDirty(parts[0]);
            Scripts.Refresh(parts);
            return true;
        }
    }
}
