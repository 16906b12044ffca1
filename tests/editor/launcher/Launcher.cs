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
            if (!AppDomain.CurrentDomain.IsDefaultAppDomain()) return RunEditor();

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

        /// <summary>Returns when the editor wants a reload, with the milliseconds that it is to take.</summary>
        static int RunEditor()
        {
            string modules = Environment.GetEnvironmentVariable("UNITY_STAND_IN_MODULES")!;
            var loop = Directory.GetFiles(modules, "*.dll").Select(Assembly.LoadFrom).ToArray()
                .Single(module => module.GetName().Name == "UnityEditor.CoreModule")
                .GetType("StandIn.EditorLoop", throwOnError: true)!;
            return ((Func<int>)Delegate.CreateDelegate(typeof(Func<int>), loop, "Run"))();
        }
    }
}
