#nullable enable
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

namespace UnityMCP.Compiler
{
    /// <summary>Runs the worker with the editor's Roslyn, and with any newer class libraries that lie beside it.</summary>
    internal sealed class Launcher : AssemblyLoadContext
    {
        readonly string roslyn;

        Launcher(string roslyn) => this.roslyn = roslyn;

        static void Main(string[] arguments)
        {
            var self = new Launcher(arguments[0]).LoadFromAssemblyPath(typeof(Launcher).Assembly.Location);
            self.GetType("UnityMCP.Compiler." + nameof(Worker))!.GetMethod(nameof(Worker.Start))!.Invoke(null, null);
        }

        protected override Assembly? Load(AssemblyName assemblyName)
        {
            string path = Path.Combine(roslyn, assemblyName.Name + ".dll");
            return File.Exists(path) ? LoadFromAssemblyPath(path) : null;
        }
    }
}
