#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace UnityMCP
{
    /// <summary>Finds objects of the open scenes by name, path or ref, whether active or not.</summary>
    internal static class SceneLookup
    {
        const int MostListed = 5;

        /// <summary>A path from a root comes first; unless it starts with a slash, it may also start lower down.</summary>
        /// <exception cref="OperationException">Several objects fit equally well.</exception>
        public static GameObject? Find(string path)
        {
            var found = Matches(path);
            if (found.Count == 0 && path.Trim().TrimEnd('/') is var clean && clean != path) found = Matches(clean);
            if (found.Count == 0) return ObjectRefs.Find(path) is var target && target is Component part ? part.gameObject : target as GameObject;
            if (found.Count == 1) return found[0].gameObject;
            var listed = found.Take(MostListed).Select(one => $"'/{PathOf(one)}' (ref {ObjectRefs.Of(one.gameObject)})");
            throw new OperationException(
                ErrorKind.Rejected,
                $"{found.Count} objects match '{path}': {string.Join(", ", listed)}{(found.Count > MostListed ? ", ..." : "")}. Use a longer path, or a ref in its place.");
        }

        /// <summary>Says that nothing has the path, and what comes near.</summary>
        public static string Missing(string path)
        {
            var name = path.TrimEnd('/').Split('/').Last();
            var all = All().ToLookup(one => one.name);
            var near = Suggestions.Nearest(name, all.Select(named => named.Key)).Select(known => PathOf(all[known].First()));
            return $"No object in the open scenes has the path '{path}'.{Suggestions.Phrase(near)}";
        }

        public static string PathOf(Transform target)
        {
            var names = new Stack<string>();
            for (var step = target; step != null; step = step.parent) names.Push(step.name);
            return string.Join("/", names);
        }

        /// <summary>Whether the object's path ends with this one. Names may have slashes of their own.</summary>
        public static bool IsAt(Transform target, ReadOnlySpan<char> path)
        {
            for (var step = target; step != null; step = step.parent)
            {
                var name = step.name;
                if (!path.EndsWith(name.AsSpan())) return false;
                path = path.Slice(0, path.Length - name.Length);
                if (path.IsEmpty) return true;
                if (path[path.Length - 1] != '/') return false;
                path = path.Slice(0, path.Length - 1);
                if (path.IsEmpty) return step.parent == null;
            }
            return false;
        }

        static List<Transform> Matches(string path)
        {
            var found = new List<Transform>();
            var fromRoot = path.StartsWith('/') ? path.Substring(1) : path;
            for (int index = 0; index < SceneManager.sceneCount; index++)
            {
                var scene = SceneManager.GetSceneAt(index);
                if (!scene.isLoaded) continue;
                foreach (var root in scene.GetRootGameObjects()) Descend(root.transform, fromRoot, found);
            }
            // This also reaches what SceneManager does not list: DontDestroyOnLoad, and a prefab that is being edited.
            if (found.Count == 0) found.AddRange(All().Where(one => IsAt(one, path.AsSpan())));
            return found;
        }

        static void Descend(Transform step, string path, List<Transform> found)
        {
            var name = step.name;
            if (!path.StartsWith(name, StringComparison.Ordinal)) return;
            if (path.Length == name.Length) found.Add(step);
            else if (path[name.Length] == '/')
            {
                var rest = path.Substring(name.Length + 1);
                for (int index = 0; index < step.childCount; index++) Descend(step.GetChild(index), rest, found);
            }
        }

        // Assets have no scene, and the editor hides the objects of its previews.
        static IEnumerable<Transform> All() => Resources.FindObjectsOfTypeAll<GameObject>()
            .Where(one => one.scene.IsValid() && (one.hideFlags & HideFlags.HideInHierarchy) == 0).Select(one => one.transform);
    }
}
