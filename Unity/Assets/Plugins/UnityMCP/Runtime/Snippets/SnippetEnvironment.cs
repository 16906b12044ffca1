#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>Tells the compiler which assemblies are loaded.</summary>
    internal static class SnippetEnvironment
    {
        static volatile bool changed;

        // Unity has no event of its own for an assembly that is loaded later.
#pragma warning disable UAC0006
        static SnippetEnvironment() => AppDomain.CurrentDomain.AssemblyLoad += Notice;

        /// <summary>A handler that stays would keep this domain's code alive.</summary>
        public static void Stop() => AppDomain.CurrentDomain.AssemblyLoad -= Notice;
#pragma warning restore UAC0006

        /// <summary>The symbols that the project's scripts are compiled with.</summary>
        public static string[] Defines { get; set; } = Array.Empty<string>();

        /// <summary>Whether an assembly was loaded from a file since the last <see cref="Describe"/>.</summary>
        public static bool Changed => changed;

        public static object Describe()
        {
            changed = false;
            return new
            {
                assemblies = FromFiles()
                    .Select(assembly => new { name = assembly.GetName().Name, path = PathOf(assembly), id = assembly.ManifestModule.ModuleVersionId.ToString() })
                    .ToArray(),
                defines = Defines,
                // Under IL2CPP no assembly has a file.
                framework = HasFile(typeof(object).Assembly) ? Path.GetDirectoryName(PathOf(typeof(object).Assembly)) : "",
                copies = Path.Combine(Path.GetDirectoryName(Application.dataPath), "Temp", "UnityMCP", "Assemblies"),
            };
        }

        /// <summary>The assemblies that a snippet can see.</summary>
        public static IEnumerable<Assembly> FromFiles() => Assemblies().Where(HasFile);

        static void Notice(object sender, AssemblyLoadEventArgs loaded)
        {
            if (HasFile(loaded.LoadedAssembly)) changed = true;
        }

        static bool HasFile(Assembly assembly) => !assembly.IsDynamic && !string.IsNullOrEmpty(PathOf(assembly));

#if UNITY_6000_5_OR_NEWER
        public static IEnumerable<Assembly> Assemblies() => UnityEngine.Assemblies.CurrentAssemblies.GetLoadedAssemblies();

        static string PathOf(Assembly assembly) => assembly.GetLoadedAssemblyPath();
#else
        public static IEnumerable<Assembly> Assemblies() => AppDomain.CurrentDomain.GetAssemblies();

        static string PathOf(Assembly assembly) => assembly.Location;
#endif
    }
}
