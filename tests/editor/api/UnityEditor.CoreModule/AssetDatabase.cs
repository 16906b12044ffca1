using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIn;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed partial class AssetDatabase
    {
        static readonly string[] Everywhere = { "Assets", "Packages" };

        public static string GetAssetPath(Object assetObject) =>
            assetObject is AssetImporter importer && importer ? importer.assetPath
            : Assets.Holding(assetObject)?.Path ?? (EditorUtility.IsPersistent(assetObject) ? "Resources/unity_builtin_extra" : "");

        public static string AssetPathToGUID(string path) => Assets.At(path)?.Guid ?? "";
        public static string GUIDToAssetPath(string guid) => Assets.WithGuid(guid)?.Path ?? "";
        public static bool IsValidFolder(string path) => Assets.At(path)?.IsFolder == true;
        public static bool Contains(Object obj) => Assets.Holding(obj) != null;
        public static bool IsMainAsset(Object obj) => Assets.Holding(obj) is { } asset && asset.Contents[0] == obj;
        public static bool IsSubAsset(Object obj) => Contains(obj) && !IsMainAsset(obj) && !Hierarchy.OwnerOf(obj);
        public static bool IsForeignAsset(Object obj) => Assets.Holding(obj) is { } asset && (!asset.IsNative || asset.Is(".prefab"));
        public static bool IsOpenForEdit(string assetOrMetaFilePath) => Assets.At(assetOrMetaFilePath)?.IsWritable != false;

        public static Object LoadMainAssetAtPath(string assetPath) => Assets.At(assetPath)?.Load()[0];
        public static Object LoadAssetAtPath(string assetPath, Type type) => LoadAllAssetsAtPath(assetPath).FirstOrDefault(type.IsInstanceOfType);
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => (T)LoadAssetAtPath(assetPath, typeof(T));
        public static Object[] LoadAllAssetsAtPath(string assetPath) => Assets.At(assetPath)?.Load().Where(part => part).ToArray() ?? Array.Empty<Object>();
        public static Object[] LoadAllAssetRepresentationsAtPath(string assetPath) => Array.FindAll(LoadAllAssetsAtPath(assetPath), IsSubAsset);

        public static string[] FindAssets(string filter) => FindAssets(filter, null);

        /// <summary>Knows words of the name, and <c>t:</c>.</summary>
        public static string[] FindAssets(string filter, string[] searchInFolders)
        {
            var words = filter.Split(' ', StringSplitOptions.RemoveEmptyEntries).ToLookup(word => word.StartsWith("t:", StringComparison.Ordinal));
            return Assets.All.ToList()
                .Where(asset => (searchInFolders ?? Everywhere).Any(folder => asset.IsWithin(folder) && asset.Path != folder))
                .Where(asset => words[false].All(word => Path.GetFileNameWithoutExtension(asset.Path).Contains(word, StringComparison.OrdinalIgnoreCase)))
                .Where(asset => !words[true].Any() || words[true].Any(word => Kinds(asset).Contains(word[2..], StringComparer.OrdinalIgnoreCase)))
                .Select(asset => asset.Guid).ToArray();
        }

        public static string GenerateUniqueAssetPath(string path) =>
            Enumerable.Range(1, int.MaxValue - 1).Select(number => $"{Path.ChangeExtension(path, null)} {number}{Path.GetExtension(path)}")
                .Prepend(path).First(candidate => !IsTaken(candidate));

        public static void ImportAsset(string path)
        {
            if (IsTaken(path)) Assets.Import(path);
        }

        public static string CreateFolder(string parentFolder, string newFolderName)
        {
            if (!IsValidFolder(parentFolder)) return "";
            string path = GenerateUniqueAssetPath($"{parentFolder}/{newFolderName}");
            Directory.CreateDirectory(Assets.OnDisk(path));
            return Assets.Import(path).Guid;
        }

        /// <summary>As in Unity, it replaces what is there without a word.</summary>
        public static void CreateAsset(Object asset, string path)
        {
            if (!IsValidFolder(Path.GetDirectoryName(path)) || EditorUtility.IsPersistent(asset)) throw new UnityException($"Creating asset at path {path} failed.");
            var made = Assets.Import(path);
            made.Unload();
            made.Contents.Add(asset);
            made.Save();
            _ = made.Guid;
        }

        public static void AddObjectToAsset(Object objectToAdd, Object assetObject)
        {
            var asset = Assets.Holding(assetObject) ?? throw new UnityException("AddAssetToSameFile failed because the other asset is not persistent");
            asset.Contents.Add(objectToAdd);
            asset.Save();
        }

        public static void SaveAssets() => Engine.OnMain(Assets.All).ToList().ForEach(SaveIfDirty);

        /// <summary>It does nothing for project settings, which are not in the database.</summary>
        public static void SaveAssetIfDirty(Object obj)
        {
            if (Assets.Holding(obj) is { } asset && !asset.IsWithin(Assets.Settings)) SaveIfDirty(asset);
        }

        /// <summary>It copies the file, and so not what is unsaved.</summary>
        public static bool CopyAsset(string path, string newPath)
        {
            if (Assets.At(path) == null || !IsValidFolder(Path.GetDirectoryName(newPath))) return false;
            foreach (var asset in Assets.All.FindAll(asset => asset.IsWithin(path)).OrderBy(asset => asset.Path.Length))
            {
                var copy = Assets.Import(newPath + asset.Path[path.Length..]);
                if (asset.IsFolder) Directory.CreateDirectory(copy.OnDisk);
                else File.Copy(asset.OnDisk, copy.OnDisk, overwrite: true);
            }
            return true;
        }

        public static string MoveAsset(string oldPath, string newPath)
        {
            if (Assets.At(oldPath) is not { } moved) return "Source asset could not be found";
            if (!IsValidFolder(Path.GetDirectoryName(newPath))) return "Parent directory is not in asset database";
            if (IsTaken(newPath)) return "Destination path name does already exist";
            var (from, to) = (moved.OnDisk, Assets.OnDisk(newPath));
            MoveOnDisk(from, to);
            foreach (var asset in Assets.All.FindAll(asset => asset.IsWithin(oldPath)))
            {
                string path = newPath + asset.Path[oldPath.Length..];
                if (Hierarchy.Open.Find(scene => scene.Stored.path == asset.Path) is { } open) (open.Stored.path, open.name) = (path, Path.GetFileNameWithoutExtension(path));
                (asset.Path, asset.OnDisk) = (path, to + asset.OnDisk[from.Length..]);
                asset.Adopt();
            }
            return "";
        }

        /// <summary>The stand-in's trash is the project's Trash folder.</summary>
        public static bool MoveAssetToTrash(string path) => Remove(path, $"{Engine.Project}/Trash");

        public static bool DeleteAsset(string path) => Remove(path, $"{Engine.Project}/Temp/Deleted");

        static void SaveIfDirty(Asset asset)
        {
            if (asset.Contents.Exists(part => part && EditorUtility.IsDirty(part)) && asset.IsNative) asset.Save();
        }

        static bool Remove(string path, string bin)
        {
            if (Assets.At(path) is not { IsWritable: true } removed) return false;
            string name = Path.GetFileName(path);
            string folder = Directory.Exists($"{bin}/{name}") || File.Exists($"{bin}/{name}") ? $"{bin}/{Guid.NewGuid():N}" : bin;
            Directory.CreateDirectory(folder);
            MoveOnDisk(removed.OnDisk, $"{folder}/{name}");
            Assets.Forget(asset => asset.IsWithin(path));
            return true;
        }

        static void MoveOnDisk(string from, string to)
        {
            if (Directory.Exists(from)) Directory.Move(from, to);
            else File.Move(from, to);
            if (File.Exists(from + ".meta")) File.Move(from + ".meta", to + ".meta");
        }

        static bool IsTaken(string path) => File.Exists(Assets.OnDisk(path)) || Directory.Exists(Assets.OnDisk(path));

        static IEnumerable<string> Kinds(Asset asset)
        {
            yield return asset.Is(".prefab") ? "Prefab" : asset.Is(".unity") ? "Scene" : asset.Is(".cs") ? "Script" : asset.IsFolder ? "Folder" : "";
            for (var type = asset.Load()[0].GetType(); type != null; type = type.BaseType) yield return type.Name;
        }
    }

    public partial class FileUtil
    {
        public static string GetPhysicalPath(string logicalPath) => Assets.OnDisk(logicalPath);
    }

    public class DefaultAsset : Object { }

    public class SceneAsset : Object { }
}
