using System;
using System.Linq;
using StandIn;

namespace UnityEditor.Compilation
{
    public enum CompilerMessageType { Error, Warning, Info }

    public enum AssembliesType { Editor, Player, PlayerWithoutTestAssemblies }

    [Flags]
    public enum AssemblyFlags { None, EditorAssembly }

    public struct CompilerMessage
    {
        public string message;
        public string file;
        public int line;
        public int column;
        public CompilerMessageType type;
    }

    public class Assembly
    {
        readonly ScriptAssembly planned;

        internal Assembly(ScriptAssembly planned) => this.planned = planned;

        public string name => planned.Name;
        public string outputPath => planned.OutputPath;
        public string[] sourceFiles => planned.Sources.Select(file => file.Path).ToArray();
        public string[] defines => planned.Defines.ToArray();
        public string[] compiledAssemblyReferences => planned.Libraries.Concat(Engine.Settings.Items<string>("frameworkReferences")).ToArray();
        public Assembly[] assemblyReferences => Array.FindAll(CompilationPipeline.GetAssemblies(), other => planned.References.Contains(other.name));
        public string[] allReferences => assemblyReferences.Select(other => other.outputPath).Concat(compiledAssemblyReferences).ToArray();
        public AssemblyFlags flags => planned.EditorOnly ? AssemblyFlags.EditorAssembly : AssemblyFlags.None;
    }

    public static partial class CompilationPipeline
    {
        static readonly object Context = new();

        public static event Action<object> compilationStarted;
        public static event Action<object> compilationFinished;
        public static event Action<string, CompilerMessage[]> assemblyCompilationFinished;
#if UNITY_2022_3_OR_NEWER
        public static event Action<string> assemblyCompilationNotRequired;
#endif

        public static Assembly[] GetAssemblies() => GetAssemblies(AssembliesType.Editor);

        public static Assembly[] GetAssemblies(AssembliesType assembliesType) =>
            Engine.OnMain(StandIn.Compilation.Plan).Where(planned => assembliesType == AssembliesType.Editor || !planned.EditorOnly).Select(planned => new Assembly(planned)).ToArray();

        public static void RequestScriptCompilation()
        {
            Engine.RequireMainThread();
            StandIn.Compilation.Request();
        }

        internal static void CallStarted() => compilationStarted?.Invoke(Context);

        internal static void CallFinished() => compilationFinished?.Invoke(Context);

        internal static void CallAssemblyFinished(string path, CompilerMessage[] messages) => assemblyCompilationFinished?.Invoke(path, messages);

        internal static void CallNotRequired(string path)
        {
#if UNITY_2022_3_OR_NEWER
            assemblyCompilationNotRequired?.Invoke(path);
#endif
        }
    }
}
