#nullable enable
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace UnityMCP.Bench
{
    /// <summary>
    /// The fastest way in which other bridges compile: Roslyn in a resident process, with its references kept. Takes a
    /// file of reference paths, reads one snippet a line, and prints the milliseconds of each compile.
    /// </summary>
    internal static class Baseline
    {
        const string Imports = "using System; using System.Linq; using System.Collections.Generic; using UnityEngine; using UnityEditor;";

        static int Main(string[] files)
        {
            var references = File.ReadLines(files[0]).Select(path => MetadataReference.CreateFromFile(path)).ToList();
            var language = new CSharpParseOptions(LanguageVersion.CSharp9);
            var library = new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary);
            while (Console.ReadLine() is { } body)
            {
                var watch = Stopwatch.StartNew();
                var source = CSharpSyntaxTree.ParseText(Imports + " static class Code { public static object Run() { " + body + " } }", language);
                using var image = new MemoryStream();
                var emitted = CSharpCompilation.Create("Code", new[] { source }, references, library).Emit(image);
                Console.WriteLine(watch.Elapsed.TotalMilliseconds.ToString(CultureInfo.InvariantCulture));
                if (emitted.Success) continue;
                Console.Error.WriteLine(string.Join(Environment.NewLine, emitted.Diagnostics.Select(found => found.ToString()).Prepend(body)));
                return 1;
            }
            return 0;
        }
    }
}
