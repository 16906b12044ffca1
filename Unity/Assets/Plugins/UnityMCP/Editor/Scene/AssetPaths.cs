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
    /// <summary>Paths of assets and project settings, as people type them.</summary>
    internal static class AssetPaths
    {
        public const string Settings = "ProjectSettings";
        const StringComparison AnyCase = StringComparison.OrdinalIgnoreCase;

        static readonly string[] Roots = { "Assets", "Packages", Settings };
        static readonly string[] SettingsEndings = { "", "Manager", "Settings" };

        // Pages of the Project Settings window whose file has quite another name.
        static readonly Dictionary<string, string> SettingsFiles = new(StringComparer.OrdinalIgnoreCase)
        {
            ["Player"] = "ProjectSettings",
            ["PlayerSettings"] = "ProjectSettings",
            ["Physics"] = "DynamicsManager",
            ["Tags"] = "TagManager",
            ["Layers"] = "TagManager",
            ["Tags and Layers"] = "TagManager",
        };

        /// <summary>The path from the project's folder, or null if the text does not lead into the project.</summary>
        public static string? Parse(string text)
        {
            var path = text.Trim().Trim('"', '\'').Replace('\\', '/');
            var project = Parent(Application.dataPath) + "/";
            if (path.StartsWith(project, AnyCase)) path = path.Substring(project.Length);
            else if (path.StartsWith('/')) return null;
            var parts = path.Split('/').Where(part => part is not ("" or ".")).ToArray();
            if (parts.Length == 0 || Array.Find(Roots, root => root.Equals(parts[0], AnyCase)) is not { } first) return null;
            if (parts.Contains("..")) throw Refusal.Of($"'{text}' contains '..'. Give the path from the project's folder, such as Assets/Art/Red.mat.");
            parts[0] = first;
            return string.Join("/", parts);
        }

        public static bool IsRoot(string name) => Array.Exists(Roots, root => root.Equals(name, AnyCase));

        public static string Parent(string path) => path.Substring(0, Math.Max(path.LastIndexOf('/'), 0));

        public static bool IsWithin(string path, string folder) => (path + "/").StartsWith(folder + "/", AnyCase);

        public static bool Has(string path, string extension) => path.EndsWith(extension, AnyCase);

        public static bool Exists(string path) => File.Exists(OnDisk(path)) || Directory.Exists(OnDisk(path));

        /// <summary>What a folder holds, without the files that Unity ignores.</summary>
        public static IEnumerable<string> Entries(string folder) => !Directory.Exists(OnDisk(folder))
            ? Enumerable.Empty<string>()
            : Directory.EnumerateFileSystemEntries(OnDisk(folder)).Select(entry => Path.GetFileName(entry))
                .Where(name => !name.StartsWith('.') && !Has(name, "~") && !Has(name, ".meta"))
                .OrderBy(name => name, StringComparer.OrdinalIgnoreCase).Select(name => $"{folder}/{name}");

        public static Object? Load(string path)
        {
            if (!IsWithin(path, Settings)) return AssetDatabase.LoadMainAssetAtPath(path) is { } asset && asset != null ? asset : null;
            var name = Path.GetFileNameWithoutExtension(path);
            name = SettingsFiles.TryGetValue(name, out var known) ? known : name.Replace(" ", "");
            var files = Entries(Settings).ToList();
            var file = SettingsEndings
                .Select(suffix => files.Find(entry => entry.Equals($"{Settings}/{name}{suffix}.asset", AnyCase))).FirstOrDefault(entry => entry != null);
            return file == null ? null : AssetDatabase.LoadAllAssetsAtPath(file).FirstOrDefault(settings => settings != null);
        }

        public static string Missing(string path) => Exists(path)
            ? $"Unity has no asset for '{path}', though it is on disk. If it is new, call `compile` to import it."
            : $"There is no asset at '{path}'.{Suggestions.For(path, Entries(Parent(path)))} Search with inspect: target 'Assets' and a name.";

        /// <summary>The importer, for an asset whose settings are in its .meta file, such as a texture or a model.</summary>
        public static AssetImporter? ImporterOf(Object asset)
        {
            var path = AssetDatabase.GetAssetPath(asset);
            var imported = !string.IsNullOrEmpty(path) && !Has(path, ".prefab") && AssetDatabase.IsMainAsset(asset) && AssetDatabase.IsForeignAsset(asset);
            return imported ? AssetImporter.GetAtPath(path) : null;
        }

        public static void RequireWritable(string path)
        {
            if (Parse(path) == null)
                throw Refusal.Of("That asset is built into Unity and cannot be changed. Create one of your own and assign it.");
            if (!AssetDatabase.IsOpenForEdit(path))
                throw Refusal.Of($"'{path}' is read-only: it is in an installed package, or not checked out. Duplicate it into Assets, or check it out.");
        }

        static string OnDisk(string path) => FileUtil.GetPhysicalPath(path);
    }
}
