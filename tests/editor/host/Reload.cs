#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using UnityEditor;
using UnityEditor.Callbacks;
using UnityEngine;

namespace StandIn
{
    /// <summary>The two ends of a domain reload, in Unity's order.</summary>
    internal static class Reload
    {
        const string ErrorFile = "Temp/ReloadError";
        const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        public static bool Requested { get; set; }

        public static int Locks { get; set; }

        public static bool IsDue => Requested && Locks == 0 && !Compilation.IsRunning;

        static IEnumerable<(string Name, FieldInfo Field)> KeptFields =>
            from module in Assemblies.Modules
            from type in module.GetTypes()
            where !type.IsEnum
            from member in type.GetFields(Statics)
            where member.IsDefined(typeof(KeptAttribute))
            select ($"{type.FullName}.{member.Name}", member);

        /// <summary>Gives all that is to outlive this domain.</summary>
        public static string Suspend()
        {
            Logs.Print("Begin MonoManager ReloadAssembly");
            Engine.Call(AssemblyReloadEvents.CallBefore);
            Scripts.DisableAll();
            Logs.HookIsOn = false;
            var state = new Map
            {
                ["assemblies"] = Compilation.Loadable.ToList<object?>(),
                ["objects"] = Snapshot.Take(Objects.All).Records.ToList<object?>(),
            };
            lock (Logs.Lock)
            {
                foreach (var (name, field) in KeptFields) state[name] = Serializer.Everything.Write(field.GetValue(null), field.FieldType);
            }
            return Json.Write(state);
        }

        public static void Resume(string saved)
        {
            var state = (Map)Json.Parse(saved)!;
            Assemblies.Load(state.Items<string>("assemblies"));
            var objects = new Snapshot { Records = state.Items<Map>("objects") };
            objects.CreateMissing();
            foreach (var (name, field) in KeptFields) field.SetValue(null, Serializer.Everything.Read(state[name], field.FieldType));
            objects.Fill();
            // The engine itself goes on logging while there is no domain.
            if (!File.Exists(ErrorFile)) return;
            Logs.Write(LogType.Error, File.ReadAllText(ErrorFile), "");
            File.Delete(ErrorFile);
        }

        /// <summary>Runs the start-up code of the scripts.</summary>
        public static void Initialize()
        {
            foreach (var type in Assemblies.ScriptTypes.Where(type => type.IsDefined(typeof(InitializeOnLoadAttribute), false)))
            {
                Engine.Call(() => RuntimeHelpers.RunClassConstructor(type.TypeHandle));
            }
            CallAll<InitializeOnLoadMethodAttribute>(_ => true);
            Scripts.EnableAll();
            CallAll<DidReloadScripts>(_ => true);
            Engine.Call(AssemblyReloadEvents.CallAfter);
            Logs.Print("Mono: successfully reloaded assembly");
        }

        /// <summary>Calls the static methods of scripts that bear an attribute.</summary>
        public static void CallAll<T>(Func<T, bool> wanted) where T : Attribute
        {
            var methods = Assemblies.ScriptTypes.SelectMany(type => type.GetMethods(Statics)).Where(method => method.IsDefined(typeof(T), false));
            foreach (var method in methods.Where(method => wanted(method.GetCustomAttribute<T>()!))) Engine.Call(() => method.Invoke(null, null));
        }
    }
}
