#nullable enable
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Threading;
using UnityEditor;
using UnityEngine;

namespace StandIn
{
    /// <summary>The editor's main thread, for the life of one domain.</summary>
    internal static class EditorLoop
    {
        [Kept] public static int Domains;
        [Kept] public static long Ticks;

        /// <summary>Raised at the end of each tick, for the stand-in's other parts.</summary>
        public static event Action? Ticked;

        /// <summary>The launcher's way in. Returns for a reload, with the milliseconds that it is to take.</summary>
        public static int Run()
        {
            Engine.OnMainThread = true;
            var context = new UnitySynchronizationContext();
            SynchronizationContext.SetSynchronizationContext(context);
            if (AppDomain.CurrentDomain.GetData("state") is string state) Reload.Resume(state);
            else Open();
            Domains++;
            CultureInfo.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = new CultureInfo(Engine.Settings.Text("culture"));
            Reload.Initialize();
            if (Engine.Argument("-executeMethod") is { } method && Domains == 1) Engine.Call(() => User.Invoke(method));
            if (Engine.HasArgument("-quit")) Quit(0);

            while (!Reload.IsDue)
            {
                context.Exec();
                Compilation.Tick();
                PlayMode.Tick();
                Engine.Call(EditorApplication.CallUpdate);
                if (Engine.Is("focused")) Engine.Call(EditorApplication.CallDelayed);
                Ticked?.Invoke();
                Ticks++;
                if (!Reload.IsDue) Input.Wait(PlayMode.IsChanging ? 0 : (int)Engine.Settings.Number("tickMs"));
            }

            AppDomain.CurrentDomain.SetData("state", Reload.Suspend());
            SynchronizationContext.SetSynchronizationContext(null);
            return (int)Engine.Settings.Number("reloadMs");
        }

        public static void Quit(int exitCode)
        {
            Engine.Call(EditorApplication.CallQuitting);
            if (!AssetDatabase.IsAssetImportWorkerProcess())
            {
                File.Delete("Library/EditorInstance.json");
                File.Delete("Temp/UnityLockfile");
            }
            Libc._exit(exitCode);
        }

        static void Open()
        {
            Logs.Print($"Unity Editor version:    {Application.unityVersion} (stand-in)");
            Logs.Print($"COMMAND LINE ARGUMENTS:\n{string.Join("\n", Environment.GetCommandLineArgs())}");
            Logs.Print($"Successfully changed project path to: {Engine.Project}");
            Directory.CreateDirectory("Temp");
            Directory.CreateDirectory(ScriptAssembly.OutputFolder);
            if (!AssetDatabase.IsAssetImportWorkerProcess()) Announce();
            Input.Open();
            if (!Compilation.CompileAtStart())
            {
                Logs.Print(Application.isBatchMode ? "Scripts have compiler errors." : "Safe Mode: Only loading a subset of assemblies");
                if (Application.isBatchMode) Quit(1);
            }
            Assemblies.Load(Compilation.Loadable);
            SampleScene.Open();
        }

        static void Announce()
        {
            var instance = new Map
            {
                ["process_id"] = Process.GetCurrentProcess().Id,
                ["version"] = Application.unityVersion,
                ["app_path"] = EditorApplication.applicationPath,
                ["app_contents_path"] = EditorApplication.applicationContentsPath,
            };
            File.WriteAllText("Library/EditorInstance.json", Json.Write(instance, pretty: true));
            File.WriteAllText("Temp/UnityLockfile", "");
        }
    }
}
