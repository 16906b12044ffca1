#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;

namespace StandIn
{
    /// <summary>Runs the editor in one AppDomain after another. Only a text of saved state passes between them.</summary>
    internal static class Launcher
    {
        static int Main()
        {
            if (Environment.GetCommandLineArgs().Contains("-player")) return Run("UnityEngine.CoreModule", "StandIn.Player");
            // It returns when the editor wants a reload, with the milliseconds that it is to take.
            if (!AppDomain.CurrentDomain.IsDefaultAppDomain()) return Run("UnityEditor.CoreModule", "StandIn.EditorLoop");

            object? state = null;
            while (true)
            {
                var domain = AppDomain.CreateDomain("Unity Child Domain");
                domain.SetData("state", state);
                int pause = domain.ExecuteAssembly(typeof(Launcher).Assembly.Location);
                state = domain.GetData("state");
                AppDomain.Unload(domain);
                Console.WriteLine("Domain unloaded");
                Thread.Sleep(pause);
                while (File.Exists("Temp/HoldReload")) Thread.Sleep(10);
            }
        }

        static int Run(string assembly, string type)
        {
            string modules = Environment.GetEnvironmentVariable("UNITY_STAND_IN_MODULES")!;
            var loop = Directory.GetFiles(modules, "*.dll").Select(Assembly.LoadFrom).ToArray()
                .Single(module => module.GetName().Name == assembly)
                .GetType(type, throwOnError: true)!;
            return ((Func<int>)Delegate.CreateDelegate(typeof(Func<int>), loop, "Run"))();
        }
    }
}
