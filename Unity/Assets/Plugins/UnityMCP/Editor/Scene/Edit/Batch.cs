#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityMCP
{
    /// <summary>What the changes of one edit share while they run. <see cref="Forecast"/> stands in for it while they are checked.</summary>
    internal class Batch : Targets
    {
        readonly List<object?> results = new();
        readonly HashSet<Object> unsaved = new();
        readonly HashSet<Object> saved = new();

        public List<string> Adjusted { get; } = new();

        public void Record(object? result) => results.Add(result);

        /// <summary>As the base class, and <c>$2</c> for what <c>changes[2]</c> gave.</summary>
        public override Object Find(string text)
        {
            if (!text.StartsWith('$') || TypedValues.AsInteger(text.Substring(1)) is not { } index) return base.Find(text);
            if (index < 0 || index >= results.Count) throw Refusal.Of($"{text} is not an earlier change. They count from $0.");
            return results[index] switch
            {
                Object made when made != null => made,
                string path => Find("./" + path),
                _ => throw Gone(text),
            };
        }

        /// <summary>A GameObject whose place or components may be changed.</summary>
        public GameObject FindInScene(string text) => InScene(FindGameObject(text));

        public static GameObject InScene(GameObject target) => EditorUtility.IsPersistent(target)
            ? throw Refusal.Of($"'{target.name}' is part of {AssetDatabase.GetAssetPath(target)}. Put the change between `open` on that prefab and `save`.")
            : OpenScenes.IsStage(target.scene) && !OpenScenes.IsInOpenPrefab(target)
            ? throw Refusal.Of($"'{target.name}' only surrounds the open prefab, and is not saved with it. The prefab's root is '{OpenScenes.Stage!.prefabContentsRoot.name}'.")
            : target;

        public virtual bool Exists(string path) => AssetPaths.Exists(path);

        /// <summary>The path for a new file. Nothing is ever overwritten.</summary>
        public string NewFile(string text, string extension)
        {
            var path = AssetPaths.Parse(text);
            if (path == null || AssetPaths.IsWithin(path, AssetPaths.Settings)) throw Refusal.Of($"'{text}' is not a path in Assets/.");
            if (!AssetPaths.Has(path, extension)) throw Refusal.Of($"'{path}' must end in {extension}.");
            if (Array.Find(path.Split('/'), IsUnusable) is { } name)
                throw Refusal.Of($"Unity cannot use '{name}' as a file's name. Leave out ?<>:*|\", dots and spaces at either end, and a final ~ or .meta.");
            if (Exists(path)) throw Refusal.Of($"'{path}' already exists. Choose another path, or delete it first.");
            var folder = AssetPaths.Parent(path);
            while (folder != "" && !AssetPaths.Exists(folder)) folder = AssetPaths.Parent(folder);
            if (folder is "" or "Packages" || File.Exists(folder)) throw Refusal.Of($"'{AssetPaths.Parent(path)}' cannot be a folder of assets.");
            if (!AssetPaths.IsWithin(folder, "Assets")) AssetPaths.RequireWritable(folder);
            Foresee(forecast => forecast.Adds(path));
            return path;
        }

        public void Set(Object target, Value properties, PropertyEdit.Mode mode = PropertyEdit.Mode.WithUndo)
        {
            if (properties.Members.Count == 0) return;
            if (target is AssetImporter || EditorUtility.IsPersistent(target)) unsaved.Add(target);
            using var edit = new PropertyEdit(this, mode);
            edit.Set(target, properties);
            edit.Apply();
            Adjusted.AddRange(edit.Adjusted);
            if (target is GameObject named && !EditorUtility.IsPersistent(named)) Learn(new[] { named.transform });
        }

        /// <summary>Tells the check what a change will do, or has it look deeper. Does nothing once the changes run.</summary>
        public virtual void Foresee(Action<Forecast> tell)
        {
        }

        /// <summary>Writes the assets whose properties were set.</summary>
        public void SaveAssets()
        {
            saved.UnionWith(unsaved);
            foreach (var asset in unsaved.Where(asset => asset != null)) AssetChanges.Save(asset);
            unsaved.Clear();
        }

        /// <summary>After an Undo, brings the files that were written meanwhile back in line.</summary>
        public void RestoreAssets()
        {
            foreach (var asset in saved.Where(asset => asset != null)) AssetChanges.Save(asset);
        }

        protected virtual Exception Gone(string text) => Refusal.Of($"{text} gave no object, or it has been deleted or closed since.");

        static bool IsUnusable(string name) => name.Trim(' ', '.') != name || name.Any(letter => letter < ' ' || "?<>:*|\"".Contains(letter))
            || AssetPaths.Has(name, "~") || AssetPaths.Has(name, ".meta");
    }
}
