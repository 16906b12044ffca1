#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>The whole state of some objects, from which they can be restored or made again. It can be <c>[Kept]</c>.</summary>
    internal sealed class Snapshot
    {
        static readonly Dictionary<string, Type?> Types = new();

        /// <summary>One <c>{id, type, state}</c> for each object.</summary>
        public List<Map> Records = new();

        public static Snapshot Take(IEnumerable<Object> objects) => new() { Records = objects.ToList().ConvertAll(Record) };

        public static string NameOf(Type type) => $"{type.FullName}, {type.Assembly.GetName().Name}";

        public static Type? TypeNamed(string name)
        {
            if (Types.TryGetValue(name, out var known)) return known;
            string[] parts = name.Split(", ");
            return Types[name] = AppDomain.CurrentDomain.GetAssemblies().FirstOrDefault(assembly => assembly.GetName().Name == parts[1])?.GetType(parts[0]);
        }

        /// <summary>Puts the state back, first making again, under their ids, the objects that are gone.</summary>
        public void Restore()
        {
            CreateMissing();
            Fill();
        }

        public void CreateMissing()
        {
            foreach (var record in Records.Where(record => Objects.Find(record.Number("id")) is null))
            {
                Objects.Create(TypeNamed(record.Text("type")) ?? typeof(MonoBehaviour), record.Number("id"));
            }
        }

        public void Fill()
        {
            foreach (var record in Records)
            {
                var target = Objects.Find(record.Number("id"))!;
                Serializer.Everything.Restore(target, (Map)record["state"]!);
                if (Objects.IsMissingScript(target)) ((MonoBehaviour)target).Stored.missingScript = record;
            }
        }

        /// <summary>A component whose script is gone keeps its data, in case the script comes back.</summary>
        static Map Record(Object target) =>
            (target as MonoBehaviour)?.Stored.missingScript
            ?? new Map { ["id"] = target.NativeId, ["type"] = NameOf(target.GetType()), ["state"] = Serializer.Everything.Capture(target) };
    }
}
