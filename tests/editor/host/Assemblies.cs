#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace StandIn
{
    /// <summary>What is loaded into a domain.</summary>
    internal static class Assemblies
    {
        const int AsManyAsAnEditor = 240;

        // Mono's class libraries and their facades take the place of the many modules that the stand-in lacks.
        static readonly string[] ClassLibraries =
        {
            "System", "System.Co*", "System.Data*", "System.Drawing", "System.IO.*", "System.Net.Http", "System.Numerics", "System.Runtime.Ca*",
            "System.Runtime.Se*", "System.Security", "System.Service*", "System.Transactions", "System.Xml*", "Microsoft.CSharp", "Mono.Security",
            "Facades/*", "I18N*", "Mono.D*", "Mono.M*", "Mono.Posix", "System.Dir*", "System.Id*", "System.Work*", "System.Web.*", "Microsoft.Build*",
            "System.Reactive.*", "Novell.*", "IBM.*", "RabbitMQ.*", "ICSharpCode.*", "Commons.*", "PEAPI", "Accessibility", "CustomMarshalers",
        };

        /// <summary>The engine's and the editor's own.</summary>
        public static readonly Assembly[] Modules = AppDomain.CurrentDomain.GetAssemblies()
            .Where(assembly => assembly.GetName().Name!.EndsWith("Module", StringComparison.Ordinal))
            .OrderBy(module => module.FullName, StringComparer.Ordinal).ToArray();

        /// <summary>The types of the project and its packages, in the order of their assemblies' dependencies.</summary>
        public static List<Type> ScriptTypes { get; } = new();

        public static void Load(IEnumerable<string> scripts)
        {
            string framework = Path.GetDirectoryName(typeof(object).Assembly.Location)!;
            var libraries = ClassLibraries.SelectMany(pattern => Directory.GetFiles(framework, pattern + ".dll")).Where(path => !path.Contains("Immutable"));
            foreach (string path in libraries.Take(AsManyAsAnEditor - 10)) Assembly.LoadFrom(path);
            // Unlike LoadFrom, this loads a second copy of an assembly.
            foreach (string path in Engine.Settings.Items<string>("extraAssemblies")) Assembly.LoadFile(path);
            foreach (var assembly in scripts.Select(Assembly.LoadFrom).ToList()) Engine.Call(() => ScriptTypes.AddRange(assembly.GetTypes()));
        }
    }
}
