#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace StandIn
{
    /// <summary>One assembly to compile, as the .asmdef files and Unity's special folders decide.</summary>
    internal sealed class ScriptAssembly
    {
        public const string OutputFolder = "Library/ScriptAssemblies";

        static readonly string[] Predefined = { "Assembly-CSharp-firstpass", "Assembly-CSharp", "Assembly-CSharp-Editor-firstpass", "Assembly-CSharp-Editor" };

        static readonly string[] TestRunners = { "UnityEngine.TestRunner", "UnityEditor.TestRunner" };

        public string Name = "";
        public bool EditorOnly;
        public List<ProjectFile> Sources = new();
        public List<string> Defines = new();
        public List<string> Options = new();
        /// <summary>The names of other script assemblies.</summary>
        public List<string> References = new();
        /// <summary>The paths of engine modules and of the project's DLLs.</summary>
        public List<string> Libraries = new();

        /// <summary>Where it and those that it references go.</summary>
        public string Folder = OutputFolder;

        public string OutputPath => $"{Folder}/{Name}.dll";

        /// <summary>Every assembly that has scripts, each after those that it references.</summary>
        public static List<ScriptAssembly> Plan(ProjectFiles files)
        {
            var definitions = files.All.Where(file => file.Is(".asmdef")).ToDictionary(file => file, file => ProjectFiles.ReadJson(file.OnDisk));
            var owners = definitions.Keys.OrderByDescending(file => file.Path.Length - Path.GetFileName(file.Path).Length).ToList();
            var sources = files.All.Where(file => file.Is(".cs")).ToLookup(script =>
                owners.Find(owner => script.Path.StartsWith(owner.Folder + "/", StringComparison.Ordinal)) is { } owner ? definitions[owner].Text("name") : PredefinedFor(script));

            var automatic = definitions.Values.Where(definition => definition.Get("autoReferenced") is not false).Select(definition => definition.Text("name"));
            var all = definitions.Values.Concat(Predefined.Select((name, i) => new Map
            {
                ["name"] = name,
                ["references"] = automatic.Concat(name.Contains("Editor") ? TestRunners : Array.Empty<string>())
                    .Concat(Predefined.Take(i).Where(earlier => !name.Contains("firstpass") || earlier.Contains("firstpass"))).ToList<object?>(),
                ["includePlatforms"] = name.Contains("Editor") ? new List<object?> { "Editor" } : null,
            }));
            var wanted = all.Select(definition => From(definition, files)).OfType<ScriptAssembly>().Where(assembly => sources.Contains(assembly.Name)).ToList();

            var ordered = new List<ScriptAssembly>();
            while (wanted.Count > 0) Visit(wanted[0]);
            return ordered;

            void Visit(ScriptAssembly assembly)
            {
                wanted.Remove(assembly);
                assembly.Sources = sources[assembly.Name].ToList();
                // Unity hides the warnings of its own packages.
                if (assembly.Sources[0].Path.StartsWith("Packages/com.unity.", StringComparison.Ordinal)) assembly.Options = new() { "-warn:0" };
                var names = assembly.References.ConvertAll(reference => reference.StartsWith("GUID:", StringComparison.Ordinal)
                    ? definitions.FirstOrDefault(pair => pair.Key.Meta.Contains(reference[5..])).Value?.Text("name") ?? ""
                    : reference);
                while (wanted.Find(other => names.Contains(other.Name)) is { } needed) Visit(needed);
                assembly.References = names.FindAll(name => ordered.Exists(other => other.Name == name));
                ordered.Add(assembly);
            }
        }

        public static IEnumerable<string> ManagedPlugins(ProjectFiles files) =>
            files.All.Where(file => file.Is(".dll") && IsManaged(file.OnDisk)).Select(file => file.OnDisk);

        /// <summary>Null if its platforms or constraints leave it out.</summary>
        static ScriptAssembly? From(Map definition, ProjectFiles files)
        {
            var platforms = definition.Items<string>("includePlatforms");
            if ((platforms.Count > 0 && !platforms.Contains("Editor")) || definition.Items<string>("excludePlatforms").Contains("Editor")) return null;

            var defines = Engine.Settings.Items<string>("defines");
            if (files.Versions.ContainsKey("com.unity.test-framework")) defines.Add("UNITY_INCLUDE_TESTS");
            defines.Add(files.Versions.ContainsKey("com.unity.inputsystem") ? "ENABLE_INPUT_SYSTEM" : "ENABLE_LEGACY_INPUT_MANAGER");
            defines.AddRange(definition.Items<Map>("versionDefines")
                .Where(rule => files.Versions.TryGetValue(rule.Text("name"), out string? version) && VersionRange.Contains(rule.Text("expression"), version))
                .Select(rule => rule.Text("define")));
            bool Holds(string term) => term.StartsWith('!') ? !defines.Contains(term[1..]) : defines.Contains(term);
            if (!definition.Items<string>("defineConstraints").TrueForAll(constraint => constraint.Split("||").Any(term => Holds(term.Trim())))) return null;

            var modules = Assemblies.Modules.Where(module => definition.Get("noEngineReferences") is not true && IsEnabled(module, files));
            var plugins = ManagedPlugins(files).Where(path =>
                definition.Get("overrideReferences") is not true || definition.Items<string>("precompiledReferences").Contains(Path.GetFileName(path)));
            var options = files.All.Where(file => file.Path == "Assets/csc.rsp").SelectMany(file => File.ReadAllLines(file.OnDisk)).ToList();
            if (definition.Get("allowUnsafeCode") is true) options.Add("-unsafe");
            return new ScriptAssembly
            {
                Name = definition.Text("name"),
                EditorOnly = platforms.Count == 1,
                Defines = defines,
                Options = options,
                References = definition.Items<string>("references"),
                Libraries = modules.Select(module => module.Location).Concat(plugins).ToList(),
            };
        }

        /// <summary><c>UnityEngine.PhysicsModule</c> needs the package <c>com.unity.modules.physics</c>, and so on.</summary>
        static bool IsEnabled(Assembly module, ProjectFiles files)
        {
            string name = module.GetName().Name!.Split('.')[1].Replace("Module", "").ToLowerInvariant();
            return name == "core" || files.Versions.ContainsKey("com.unity.modules." + name);
        }

        static string PredefinedFor(ProjectFile script)
        {
            string[] folders = script.Path.Split('/');
            if (folders[0] != "Assets") return "";
            return "Assembly-CSharp" + (folders.Contains("Editor") ? "-Editor" : "") + (folders[1] is "Plugins" or "Standard Assets" ? "-firstpass" : "");
        }

        static bool IsManaged(string path)
        {
            try
            {
                return AssemblyName.GetAssemblyName(path) != null;
            }
            catch (BadImageFormatException)
            {
                return false;
            }
        }
    }

    /// <summary>The expression of a <c>versionDefines</c> rule: empty, a lowest version, or an interval such as <c>[1.1,2)</c>.</summary>
    internal static class VersionRange
    {
        public static bool Contains(string expression, string version)
        {
            if (expression.Length == 0) return true;
            if (char.IsDigit(expression[0])) return Compare(version, expression) >= 0;
            string[] ends = expression[1..^1].Split(',');
            return (ends[0].Length == 0 || Compare(version, ends[0]) >= (expression[0] == '[' ? 0 : 1))
                && (ends[^1].Length == 0 || Compare(version, ends[^1]) <= (expression[^1] == ']' ? 0 : -1));
        }

        static int Compare(string a, string b) => Parse(a).CompareTo(Parse(b));

        static Version Parse(string text) =>
            new(string.Join(".", (new string(text.Trim().TakeWhile(c => char.IsDigit(c) || c == '.').ToArray()) + ".0.0").Split('.').Take(3)));
    }
}
