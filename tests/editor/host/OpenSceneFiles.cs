#nullable enable
using System;
using System.IO;
using System.Linq;
using UnityEditor;

namespace StandIn
{
    /// <summary>Asks about an open scene whose file was changed by another program.</summary>
    internal static class OpenSceneFiles
    {
        [Kept] static Map contents = new();

        public static void Remember(string path) => contents[path] = Csc.HashFile(path);

        public static void Refresh()
        {
            string[] changed = Hierarchy.Open.Select(scene => scene.Stored.path)
                .Where(path => File.Exists(path) && contents.Get(path) is string known && known != Csc.HashFile(path)).ToArray();
            if (changed.Length == 0) return;
            EditorUtility.DisplayDialog("The open scene(s) have been modified externally", string.Join("\n", changed), "Ignore");
            Array.ForEach(changed, Remember);
            Postprocessors.Tell(changed);
        }
    }
}
