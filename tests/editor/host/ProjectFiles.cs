#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine;

namespace StandIn
{
    /// <summary>A file by the path that Unity shows, such as <c>Packages/NAME/A.cs</c>, and by where it really is.</summary>
    internal sealed class ProjectFile
    {
        public string Path = "";
        public string OnDisk = "";

        public string Folder => System.IO.Path.GetDirectoryName(Path)!;

        public string Meta => File.Exists(OnDisk + ".meta") ? File.ReadAllText(OnDisk + ".meta") : "";

        public bool Is(string ending) => Path.EndsWith(ending, StringComparison.Ordinal);
    }

    /// <summary>What a refresh finds in Assets and in the project's packages.</summary>
    internal sealed class ProjectFiles
    {
        public ProjectFiles()
        {
            Add("Assets", Engine.Project + "/Assets");
            var dependencies = File.Exists("Packages/manifest.json") ? ReadJson("Packages/manifest.json").Get("dependencies") as Map : null;
            foreach (var (name, source) in dependencies ?? new Map()) Versions[name] = (string)source!;
            foreach (var (name, source) in Versions.ToList())
            {
                bool local = source.StartsWith("file:", StringComparison.Ordinal);
                AddPackage(local ? Path.GetFullPath(source[5..], Engine.Project + "/Packages") : $"{Engine.Settings.Text("builtInPackages")}/{name}");
            }
            foreach (string embedded in Directory.Exists("Packages") ? Directory.GetDirectories("Packages") : Array.Empty<string>()) AddPackage(Path.GetFullPath(embedded));

            string bridge = Engine.Settings.Text("package");
            if (bridge.Length > 0 && !All.Exists(file => file.Is("/UnityMCP.Runtime.asmdef")))
            {
                AddPackage(bridge);
                if (Engine.Settings["library"] is string library) NativePlugins.Add(library);
            }
            NativePlugins.AddRange(All.Where(IsPluginForThisEditor).Select(file => file.OnDisk));
        }

        public List<ProjectFile> All { get; } = new();

        public List<ProjectFile> Folders { get; } = new();

        /// <summary>The version of each package, by name.</summary>
        public Dictionary<string, string> Versions { get; } = new() { ["Unity"] = Application.unityVersion };

        public List<string> NativePlugins { get; } = new();

        public static Map ReadJson(string path) => (Map)Json.Parse(File.ReadAllText(path))!;

        static bool IsPluginForThisEditor(ProjectFile file)
        {
            bool isMac = Application.platform == RuntimePlatform.OSXEditor;
            string otherCpu = RuntimeInformation.ProcessArchitecture == Architecture.X64 ? "CPU: ARM64" : "CPU: x86_64";
            return file.Is(isMac ? ".dylib" : ".so") && !file.Meta.Contains(otherCpu);
        }

        void AddPackage(string folder)
        {
            if (!File.Exists(folder + "/package.json")) return;
            var package = ReadJson(folder + "/package.json");
            Versions[package.Text("name")] = package.Text("version");
            Add("Packages/" + package.Text("name"), folder);
        }

        void Add(string path, string onDisk)
        {
            if (File.Exists(onDisk)) All.Add(new ProjectFile { Path = path, OnDisk = onDisk });
            if (!Directory.Exists(onDisk)) return;
            Folders.Add(new ProjectFile { Path = path, OnDisk = onDisk });
            foreach (string name in Directory.GetFileSystemEntries(onDisk).Select(entry => Path.GetFileName(entry)).OrderBy(name => name, StringComparer.Ordinal))
            {
                if (name[0] != '.' && name[^1] != '~' && !name.EndsWith(".meta", StringComparison.Ordinal)) Add($"{path}/{name}", $"{onDisk}/{name}");
            }
        }
    }
}
