#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using UnityEngine;

namespace StandIn
{
    /// <summary>The main thread of a built player, which plays until its standard input ends.</summary>
    internal static class Player
    {
        const int FrameMs = 16;
        const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static readonly RuntimeInitializeLoadType[] Stages =
        {
            RuntimeInitializeLoadType.SubsystemRegistration, RuntimeInitializeLoadType.AfterAssembliesLoaded, RuntimeInitializeLoadType.BeforeSplashScreen,
            RuntimeInitializeLoadType.BeforeSceneLoad, RuntimeInitializeLoadType.AfterSceneLoad,
        };

        /// <summary>The build's folder; null in the editor.</summary>
        public static readonly string? Data = Engine.Argument("-player");

        public static readonly bool IsDevelopment = Data != null && ((Map)Json.Parse(File.ReadAllText(Data + "/boot.json"))!)["development"] is true;

        /// <summary>The launcher's way in.</summary>
        public static int Run()
        {
            Engine.OnMainThread = Engine.Playing = true;
            var context = new UnitySynchronizationContext();
            SynchronizationContext.SetSynchronizationContext(context);
            if (Directory.Exists(Data + "/Plugins")) Array.ForEach(Directory.GetFiles(Data + "/Plugins"), Plugins.Offer);
            Hierarchy.Open.Add(Hierarchy.Active = Hierarchy.NewScene("Untitled"));
            var methods = Directory.GetFiles(Data + "/Managed", "*.dll").Select(Assembly.LoadFrom).ToList()
                .SelectMany(assembly => assembly.GetTypes()).SelectMany(type => type.GetMethods(Statics))
                .Where(method => method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute), false))
                .ToLookup(method => method.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>()!.loadType);
            foreach (var method in Stages.SelectMany(stage => methods[stage])) Engine.Call(() => method.Invoke(null, null));

            var user = new Thread(() => Console.In.ReadToEnd());
            user.Start();
            for (double last = Clock.Real; !user.Join(FrameMs);)
            {
                double now = Clock.Real;
                context.Exec();
                Scripts.Frame((float)(now - last));
                last = now;
            }
            Engine.Call(Application.CallQuitting);
            Exit(0);
            return 0;
        }

        [DllImport("libc", EntryPoint = "_exit")] static extern void Exit(int code);
    }

    internal static class Plugins
    {
        /// <summary>Lets <c>[DllImport]</c> find a native plugin by its bare name.</summary>
        public static void Offer(string path)
        {
            string name = Path.GetFileNameWithoutExtension(path);
            if (name.StartsWith("lib", StringComparison.Ordinal)) name = name[3..];
            mono_dllmap_insert(IntPtr.Zero, Encoding.UTF8.GetBytes(name + "\0"), IntPtr.Zero, Encoding.UTF8.GetBytes(path + "\0"), IntPtr.Zero);
        }

        /// <summary>Mono's own: makes <c>[DllImport(name)]</c> load the file at <paramref name="path"/>.</summary>
        [DllImport("__Internal")] static extern void mono_dllmap_insert(IntPtr image, byte[] name, IntPtr function, byte[] path, IntPtr newFunction);
    }
}
