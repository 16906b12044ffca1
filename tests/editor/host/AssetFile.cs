#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>The file of a scene or an asset. It is JSON in place of YAML, and an object's <c>fileID</c> is its place in the list.</summary>
    internal static class AssetFile
    {
        public static bool IsOne(string onDisk) => File.Exists(onDisk) && File.ReadLines(onDisk).FirstOrDefault() == "[";

        /// <summary>A reference to something that is neither in this file nor an asset is written as null.</summary>
        public static void Write(string onDisk, IReadOnlyList<Object?> objects)
        {
            var places = Enumerable.Range(0, objects.Count).Where(place => objects[place]).ToDictionary(place => objects[place]!);
            var writer = new Serializer { WriteReference = Reference };
            File.WriteAllText(onDisk, $"[\n{string.Join(",\n", objects.Select(each => Json.Write(each ? Record(each!) : null)))}\n]\n");

            Map Record(Object target) => new()
            {
                ["type"] = (target as MonoBehaviour)?.Stored.missingScript?.Text("type") ?? Snapshot.NameOf(target.GetType()),
                ["source"] = Reference(target.Stored.prefabSource),
                ["overrides"] = target.Stored.overrides?.ToList<object?>(),
                ["state"] = writer.Capture(target),
            };

            object? Reference(Object? target) =>
                target is null ? null
                : !target ? new Map { ["type"] = Snapshot.NameOf(target.GetType()) }
                : places.TryGetValue(target, out int place) ? new Map { ["fileID"] = place }
                : Assets.Holding(target) is { } asset
                    ? new Map { ["type"] = Snapshot.NameOf(target.GetType()), ["guid"] = asset.Guid, ["fileID"] = asset.Contents.IndexOf(target) }
                : target.Stored.persistent ? new Map { ["type"] = Snapshot.NameOf(target.GetType()), ["builtIn"] = target.name }
                : null;
        }

        /// <summary>All objects are in the list before any is filled, so that files can refer to each other.</summary>
        public static void Read(string onDisk, List<Object?> objects)
        {
            var records = ((List<object?>)Json.Parse(File.ReadAllText(onDisk))!).ConvertAll(record => record as Map);
            objects.AddRange(records.Select(record => record == null ? null : Objects.Create(TypeOf(record))));
            var reader = new Serializer { ReadReference = Referred };
            foreach (var (target, record) in objects.Zip(records, ValueTuple.Create).Where(pair => pair.Item2 != null))
            {
                reader.Restore(target!, (Map)record!["state"]!);
                Prefabs.Link(target!, Referred(record["source"]), record.Items<string>("overrides").ToArray());
            }

            Object? Referred(object? tree) =>
                tree is not Map reference ? null
                : !reference.ContainsKey("type") ? objects[(int)reference.Number("fileID")]
                : reference.Get("builtIn") is string name ? (Object)typeof(BuiltIn).GetMethod(nameof(BuiltIn.Get))!.MakeGenericMethod(TypeOf(reference)).Invoke(null, new object[] { name })!
                : Assets.WithGuid(reference.Text("guid"))?.Load().ElementAtOrDefault((int)reference.Number("fileID")) ?? Lost(TypeOf(reference));
        }

        static Type TypeOf(Map record) => Snapshot.TypeNamed(record.Text("type")) ?? typeof(MonoBehaviour);

        /// <summary>What a missing reference holds: an id, and no object.</summary>
        static Object Lost(Type type)
        {
            var lost = Objects.Create(type);
            Objects.Remove(lost);
            return lost;
        }
    }
}
