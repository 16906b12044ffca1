#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>A file or folder that has been imported. Its objects are loaded when first asked for.</summary>
    internal sealed class Asset
    {
        public string Path = "";
        public string OnDisk = "";
        /// <summary>The main object comes first. One that has been removed leaves a gap.</summary>
        public List<Object?> Contents = new();
        public AssetImporter? Importer;
        string guid = "";

        public bool IsFolder => Directory.Exists(OnDisk);

        /// <summary>Whether the file holds the objects themselves, rather than something from which they are imported.</summary>
        public bool IsNative => !Is(".unity") && AssetFile.IsOne(OnDisk);

        public bool IsWritable => OnDisk.StartsWith(Engine.Project + "/", StringComparison.Ordinal);

        /// <summary>Unlike Unity, the stand-in writes a .meta file only once something depends on it.</summary>
        public string Guid
        {
            get
            {
                if (guid.Length == 0) guid = MetaValue("guid") ?? System.Guid.NewGuid().ToString("N");
                if (IsWritable && Path.Contains('/') && !File.Exists(OnDisk + ".meta")) WriteMeta("");
                return guid;
            }
        }

        public bool Is(string ending) => Path.EndsWith(ending, StringComparison.OrdinalIgnoreCase);

        public bool IsWithin(string folder) => (Path + "/").StartsWith(folder + "/", StringComparison.OrdinalIgnoreCase);

        public bool HasGuid(string wanted) => (guid.Length > 0 ? guid : MetaValue("guid")) == wanted;

        public string? MetaValue(string key) => !File.Exists(OnDisk + ".meta") ? null
            : File.ReadLines(OnDisk + ".meta").FirstOrDefault(line => line.StartsWith(key + ": ", StringComparison.Ordinal))?[(key.Length + 2)..].Trim();

        public void WriteMeta(string rest) => File.WriteAllText(OnDisk + ".meta", $"fileFormatVersion: 2\nguid: {guid}\n{rest}");

        public List<Object?> Load()
        {
            if (Contents.Count > 0) return Contents;
            if (IsNative) AssetFile.Read(OnDisk, Contents);
            else Contents.Add(Objects.Create(Is(".unity") ? typeof(SceneAsset) : Is(".png") ? typeof(Texture2D) : typeof(DefaultAsset)));
            Adopt();
            foreach (var script in Contents.OfType<ScriptableObject>()) Scripts.Send(script, "OnEnable");
            return Contents;
        }

        public void Adopt()
        {
            foreach (var part in Contents.Where(part => part)) part!.Stored.persistent = true;
            if (Contents.FirstOrDefault() is { } main && main && !IsWithin(Assets.Settings)) main.name = System.IO.Path.GetFileNameWithoutExtension(Path);
        }

        public void Save()
        {
            Adopt();
            AssetFile.Write(OnDisk, Contents);
            foreach (var part in Contents.Where(part => part)) EditorUtility.ClearDirty(part);
        }

        public void Unload()
        {
            foreach (var part in Contents.Append(Importer).Where(part => part)) Objects.Remove(part!);
            (Contents, Importer) = (new List<Object?>(), null);
        }
    }

    /// <summary>What the editor has imported. A file that appears on disk is unknown until a refresh.</summary>
    internal static class Assets
    {
        public const string Settings = "ProjectSettings";

        [Kept] public static List<Asset> All = new();

        public static Asset? At(string? path) => Engine.OnMain(All).Find(asset => string.Equals(asset.Path, path?.TrimEnd('/'), StringComparison.OrdinalIgnoreCase));

        public static Asset? WithGuid(string guid) => guid.Length == 0 ? null : Engine.OnMain(All).Find(asset => asset.HasGuid(guid));

        public static Asset? Holding(Object? target) => target && target!.Stored.persistent ? All.Find(asset => asset.Contents.Contains(target)) : null;

        public static string OnDisk(string path) =>
            At(path)?.OnDisk ?? (Path.GetDirectoryName(path) is { Length: > 0 } folder ? $"{OnDisk(folder)}/{Path.GetFileName(path)}" : $"{Engine.Project}/{path}");

        public static Asset Import(string path) => At(path) ?? Add(path, OnDisk(path));

        public static void Forget(Predicate<Asset> gone)
        {
            All.FindAll(gone).ForEach(asset => asset.Unload());
            All.RemoveAll(gone);
        }

        public static void Scan()
        {
            Forget(asset => !File.Exists(asset.OnDisk) && !asset.IsFolder);
            var known = new HashSet<string>(All.Select(asset => asset.Path));
            var found = new ProjectFiles();
            foreach (var file in found.Folders.Concat(found.All).Where(file => known.Add(file.Path))) Add(file.Path, file.OnDisk);
        }

        static Asset Add(string path, string onDisk)
        {
            All.Add(new Asset { Path = path, OnDisk = onDisk });
            return All[^1];
        }
    }
}
