#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Compilation;
using UnityEngine;

namespace StandIn
{
    /// <summary>Builds a player for this system. It has no scene, and nothing is stripped from it.</summary>
    internal static class PlayerBuilder
    {
        /// <summary>With <paramref name="il2cpp"/>, only the symbols are IL2CPP's: the player still runs on Mono.</summary>
        public static void Build(BuildPlayerOptions options, bool il2cpp)
        {
            var context = new BuildPlayerContext(options);
            foreach (var type in TypeCache.GetTypesDerivedFrom<BuildPlayerProcessor>())
            {
                ((BuildPlayerProcessor)Activator.CreateInstance(type)!).PrepareForBuild(context);
            }

            string data = options.locationPathName;
            bool development = options.options.HasFlag(BuildOptions.Development);
            var symbols = options.extraScriptingDefines.Append(il2cpp ? "ENABLE_IL2CPP" : "ENABLE_MONO").ToList();
            if (development) symbols.Add("DEVELOPMENT_BUILD");
            var files = new ProjectFiles();
            var modules = Assemblies.Modules.Select(module => module.Location).Where(path => Path.GetFileName(path).StartsWith("UnityEngine", StringComparison.Ordinal)).ToList();
            modules.ForEach(module => Copy(module, $"{data}/Managed/{Path.GetFileName(module)}"));
            CompileScripts(files, symbols, modules, data + "/Managed");

            foreach (var plugin in files.All.Where(IsIncluded)) Copy(plugin.OnDisk, $"{data}/Plugins/{Path.GetFileName(plugin.Path)}");
            foreach (var (name, source) in context.StreamingAssets) Copy(source, $"{data}/StreamingAssets/{name}");
            File.WriteAllText(data + "/boot.json", Json.Write(new Map { ["development"] = development }));
        }

        static void CompileScripts(ProjectFiles files, List<string> symbols, List<string> modules, string folder)
        {
            var plan = ScriptAssembly.Plan(files).FindAll(assembly => !assembly.EditorOnly && !assembly.Name.Contains("Test"));
            foreach (var assembly in plan)
            {
                assembly.Folder = folder;
                assembly.Defines = assembly.Defines.Where(symbol => !Regex.IsMatch(symbol, "^(UNITY_EDITOR|ENABLE_MONO)")).Concat(symbols).ToList();
                assembly.References.RemoveAll(name => !plan.Exists(other => other.Name == name));
                assembly.Libraries.RemoveAll(library => !modules.Contains(library));
            }
            var keys = Csc.Keys(plan);
            foreach (var assembly in plan)
            {
                var errors = Csc.Compile(assembly, keys[assembly.Name]).Where(message => message.type == CompilerMessageType.Error).ToList();
                if (errors.Count > 0) throw new InvalidOperationException(string.Join("\n", errors.Select(error => error.message)));
            }
        }

        static bool IsIncluded(ProjectFile file) =>
            file.Is(Application.platform == RuntimePlatform.OSXEditor ? ".dylib" : ".so")
            && Regex.IsMatch(file.Meta, @"Standalone: \w+\s+second:\s+enabled: 1")
            && (!PluginImporter.Delegates.TryGetValue(file.Path, out var include) || include(file.Path));

        static void Copy(string source, string target)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(target)!);
            File.Copy(source, target);
        }
    }

    internal static partial class User
    {
        /// <summary>Takes <c>Development</c>, <c>IL2CPP</c> and scripting define symbols, separated by spaces.</summary>
        public static void BuildPlayer(string folder, string words)
        {
            var all = words.Split(' ', StringSplitOptions.RemoveEmptyEntries).ToList();
            bool il2cpp = all.Remove("IL2CPP");
            var options = new BuildPlayerOptions
            {
                locationPathName = folder,
                target = Application.platform == RuntimePlatform.OSXEditor ? BuildTarget.StandaloneOSX : BuildTarget.StandaloneLinux64,
                options = all.Remove("Development") ? BuildOptions.Development : BuildOptions.None,
                extraScriptingDefines = all.ToArray(),
            };
            PlayerBuilder.Build(options, il2cpp);
        }
    }
}
