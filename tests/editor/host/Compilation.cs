#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEngine;

namespace StandIn
{
    /// <summary>From a refresh, through a compile in the background, to a reload or to errors.</summary>
    internal static class Compilation
    {
        /// <summary>What the last refresh found.</summary>
        [Kept] public static List<ScriptAssembly> Plan = new();
        /// <summary>The DLLs that the next domain loads.</summary>
        [Kept] public static List<string> Loadable = new();
        [Kept] public static bool Failed;
        [Kept] public static bool InSafeMode;
        [Kept] static List<string> plugins = new();
        [Kept] static List<string> newLibraries = new();
        [Kept] static List<string> knownLibraries = new();
        /// <summary>The keys of the last attempt, and those of them that compiled.</summary>
        [Kept] static List<string> attempted = new();
        [Kept] static List<string> built = new();
        [Kept] static bool requested;
        [Kept] static double startsAt;

        static Task<List<Outcome>>? running;

        public static bool IsRunning => running != null;

        public static bool IsBusy => requested || IsRunning;

        public static bool CompileAtStart()
        {
            Scan();
            ImportLibraries();
            Finish(Compile(Plan));
            InSafeMode = Failed;
            return !Failed;
        }

        public static void Refresh()
        {
            Scan();
            if (!Csc.Keys(Plan).Values.SequenceEqual(attempted)) Request();
        }

        public static void Request()
        {
            if (!requested) startsAt = Clock.Real + (Engine.Settings.Number("compileDelayMs") / 1000.0);
            requested = true;
        }

        public static void Tick()
        {
            // A refresh imports what is not code only after it has loaded the new scripts.
            if (!IsBusy && !Reload.Requested && ImportLibraries() is { Length: > 0 } imported) Postprocessors.Tell(imported);
            if (running is { IsCompleted: true })
            {
                var outcomes = running.Result;
                running = null;
                Finish(outcomes);
                InSafeMode &= Failed;
                Reload.Requested |= !Failed && !requested;
            }
            else if (requested && running == null && Clock.Real >= startsAt && !WaitsForEndOfPlay)
            {
                requested = false;
                var plan = Plan;
                attempted = Csc.Keys(plan).Values.ToList();
                running = Task.Run(() => Compile(plan));
                running.ContinueWith(_ => Input.Signal(), TaskScheduler.Default);
                Engine.Call(CompilationPipeline.CallStarted);
            }
        }

        static bool WaitsForEndOfPlay => Engine.Playing && EditorPrefs.GetInt("ScriptCompilationDuringPlay") == 1;

        static void Scan()
        {
            var files = new ProjectFiles();
            Plan = ScriptAssembly.Plan(files);
            plugins = ScriptAssembly.ManagedPlugins(files).ToList();
            newLibraries = files.NativePlugins.Except(knownLibraries).ToList();
        }

        static string[] ImportLibraries()
        {
            if (newLibraries.Count == 0) return Array.Empty<string>();
            newLibraries.ForEach(Plugins.Offer);
            knownLibraries.AddRange(newLibraries);
            string[] paths = newLibraries.Select(path => Path.GetRelativePath(Engine.Project, path)).ToArray();
            newLibraries.Clear();
            return paths;
        }

        /// <summary>An assembly that depends on a failed one is not tried, and has no messages.</summary>
        static List<Outcome> Compile(List<ScriptAssembly> plan)
        {
            var keys = Csc.Keys(plan);
            var outcomes = new List<Outcome>();
            foreach (var assembly in plan)
            {
                bool blocked = outcomes.Exists(other => !other.Succeeded && assembly.References.Contains(other.Assembly.Name));
                outcomes.Add(new Outcome(assembly, keys[assembly.Name], blocked ? null : Csc.Compile(assembly, keys[assembly.Name])));
            }
            return outcomes;
        }

        static void Finish(List<Outcome> outcomes)
        {
            Logs.Remove(entry => (entry.Mode & (ConsoleEntry.CompileError | ConsoleEntry.CompileWarning)) != 0);
            foreach (var outcome in outcomes)
            {
                if (built.Contains(outcome.Key)) Engine.Call(() => CompilationPipeline.CallNotRequired(outcome.Assembly.OutputPath));
                else if (outcome.Messages is { } messages)
                {
                    Array.ForEach(messages, Log);
                    Engine.Call(() => CompilationPipeline.CallAssemblyFinished(outcome.Assembly.OutputPath, messages));
                }
            }
            attempted = outcomes.ConvertAll(outcome => outcome.Key);
            built = outcomes.Where(outcome => outcome.Succeeded).Select(outcome => outcome.Key).ToList();
            Engine.Call(CompilationPipeline.CallFinished);
            Failed = built.Count < attempted.Count;
            if (!Failed) Loadable = plugins.Concat(outcomes.Select(outcome => Path.GetFullPath(outcome.Assembly.OutputPath))).ToList();
        }

        static void Log(CompilerMessage message)
        {
            bool isError = message.type == CompilerMessageType.Error;
            Logs.Write(new ConsoleEntry
            {
                Message = message.message,
                File = message.file,
                Line = message.line,
                Column = message.column,
                Type = isError ? LogType.Error : LogType.Warning,
                Mode = isError ? ConsoleEntry.CompileError : ConsoleEntry.CompileWarning,
            });
        }

        sealed class Outcome
        {
            public Outcome(ScriptAssembly assembly, string key, CompilerMessage[]? messages) => (Assembly, Key, Messages) = (assembly, key, messages);

            public ScriptAssembly Assembly { get; }
            public string Key { get; }
            public CompilerMessage[]? Messages { get; }
            public bool Succeeded => Messages?.All(message => message.type != CompilerMessageType.Error) == true;
        }
    }
}
