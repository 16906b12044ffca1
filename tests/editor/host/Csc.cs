#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using UnityEditor.Compilation;

namespace StandIn
{
    /// <summary>Runs the install's compiler. Results are cached by content, for every editor on this machine.</summary>
    internal static class Csc
    {
        /// <summary>Names all that decides each assembly's output.</summary>
        public static Dictionary<string, string> Keys(List<ScriptAssembly> plan)
        {
            var keys = new Dictionary<string, string>();
            foreach (var assembly in plan)
            {
                var parts = assembly.Defines.Concat(assembly.Options).Append(assembly.Name).Append(Engine.Settings.Text("csc"))
                    .Concat(assembly.References.Select(name => keys[name]))
                    .Concat(assembly.Libraries.Select(path => Array.Find(Assemblies.Modules, module => module.Location == path)?.ManifestModule.ModuleVersionId.ToString() ?? HashFile(path)))
                    .Concat(assembly.Sources.Select(file => file.Path + HashFile(file.OnDisk)));
                keys[assembly.Name] = Hash(Encoding.UTF8.GetBytes(string.Join("\n", parts)));
            }
            return keys;
        }

        /// <summary>Puts the assembly in the project's Library, unless the messages hold an error.</summary>
        public static CompilerMessage[] Compile(ScriptAssembly assembly, string key)
        {
            string folder = Directory.CreateDirectory($"{Engine.Settings.Text("cache")}/{key}").FullName;
            using (var turn = File.Open(folder + "/lock", FileMode.OpenOrCreate, FileAccess.Write, FileShare.ReadWrite))
            {
                int file = (int)turn.SafeFileHandle.DangerousGetHandle();
                while (Libc.flock(file, Libc.ExclusiveLock) != 0) continue;
                if (!File.Exists(folder + "/messages")) Build(assembly, folder);
                _ = Libc.flock(file, Libc.Unlock);
            }

            var messages = File.ReadAllLines(folder + "/messages").Select(Parse).ToArray();
            if (messages.Any(message => message.type == CompilerMessageType.Error)) return messages;
            foreach (string name in new[] { assembly.Name + ".pdb", assembly.Name + ".dll" })
            {
                // Replaced and not overwritten, since Mono has the old file mapped.
                string target = $"{assembly.Folder}/{name}";
                if (File.Exists(target) && File.ReadAllBytes(target).AsSpan().SequenceEqual(File.ReadAllBytes($"{folder}/{name}"))) continue;
                File.Delete(target);
                File.Copy($"{folder}/{name}", target);
            }
            return messages;
        }

        static void Build(ScriptAssembly assembly, string folder)
        {
            // Copies, so that messages and symbols have Unity's paths, whichever project compiles first.
            string sources = $"{folder}/{Guid.NewGuid():N}";
            foreach (var file in assembly.Sources.Where(file => File.Exists(file.OnDisk)))
            {
                Directory.CreateDirectory($"{sources}/{file.Folder}");
                File.Copy(file.OnDisk, $"{sources}/{file.Path}");
            }
            var references = assembly.References.Select(name => Path.GetFullPath($"{assembly.Folder}/{name}.dll", Engine.Project)).Concat(assembly.Libraries)
                .Concat(Engine.Settings.Items<string>("frameworkReferences"));
            var arguments = new[]
            {
                "-nologo -nostdlib -target:library -langversion:9.0 -deterministic -debug:portable -utf8output",
                $"-nowarn:0169,0649,1701,1702 -out:\"{assembly.Name}.dll\" -pathmap:\"{sources}\"=. -define:{string.Join(";", assembly.Defines)}",
            };
            File.WriteAllLines(
                Directory.CreateDirectory(sources).FullName + "/arguments.rsp",
                arguments.Concat(assembly.Options).Concat(references.Select(path => $"-r:\"{path}\"")).Concat(assembly.Sources.Select(file => $"\"{file.Path}\"")));

            var start = new ProcessStartInfo(Engine.Settings.Text("dotnet"), $"exec \"{Engine.Settings.Text("csc")}\" -noconfig @arguments.rsp")
            {
                WorkingDirectory = sources,
                UseShellExecute = false,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                StandardOutputEncoding = Encoding.UTF8,
            };
            foreach (var (name, value) in (Map)Engine.Settings["compilerEnvironment"]!) start.Environment[name] = (string)value!;
            using var compiler = Process.Start(start)!;
            var lines = compiler.StandardOutput.ReadToEnd().Split('\n').Where(line => line.Contains("error ") || line.Contains("warning ")).ToList();
            compiler.WaitForExit();
            if (compiler.ExitCode != 0 && !lines.Exists(line => line.Contains("error "))) throw new IOException($"The compiler ended with code {compiler.ExitCode}.");

            File.WriteAllLines(sources + "/messages", lines);
            foreach (string name in new[] { assembly.Name + ".pdb", assembly.Name + ".dll", "messages" }.Where(name => File.Exists($"{sources}/{name}")))
            {
                File.Delete($"{folder}/{name}");
                File.Move($"{sources}/{name}", $"{folder}/{name}");
            }
            Directory.Delete(sources, recursive: true);
        }

        /// <summary>Reads <c>Assets/A.cs(3,9): error CS1002: ; expected</c>. The message is the whole line, as in Unity.</summary>
        static CompilerMessage Parse(string line)
        {
            var parts = System.Text.RegularExpressions.Regex.Match(line, @"^(?:(.+?)\((\d+),(\d+)\): )?(?:.*?: )??(error|warning) ").Groups;
            int Number(int group) => parts[group].Success ? int.Parse(parts[group].Value, CultureInfo.InvariantCulture) : 0;
            var type = parts[4].Value == "error" ? CompilerMessageType.Error : CompilerMessageType.Warning;
            return new CompilerMessage { message = line, file = parts[1].Value, line = Number(2), column = Number(3), type = type };
        }

        public static string HashFile(string path) => File.Exists(path) ? Hash(File.ReadAllBytes(path)) : "";

        static string Hash(byte[] bytes)
        {
            using var hasher = new SHA256Managed();
            return BitConverter.ToString(hasher.ComputeHash(bytes), 0, 16).Replace("-", "");
        }
    }
}
