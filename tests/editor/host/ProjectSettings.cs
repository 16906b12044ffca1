#nullable enable
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace StandIn
{
    /// <summary>Ties the engine's managers to their files.</summary>
    internal static class ProjectSettings
    {
        public static void Open()
        {
            Directory.CreateDirectory(Assets.Settings);
            foreach (var (name, manager) in new (string, Object)[] { ("TagManager", TagManager.Instance), ("TimeManager", TimeManager.Instance), ("DynamicsManager", PhysicsManager.Instance) })
            {
                var asset = Assets.Import($"{Assets.Settings}/{name}.asset");
                asset.Contents.Add(manager);
                if (!File.Exists(asset.OnDisk)) asset.Save();
                else if (asset.IsNative) Serializer.Saved.Restore(manager, (Map)((Map)((List<object?>)Json.Parse(File.ReadAllText(asset.OnDisk))!)[0]!)["state"]!);
            }
        }
    }
}
