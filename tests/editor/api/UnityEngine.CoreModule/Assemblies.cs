#if UNITY_6000_5_OR_NEWER
using System;
using System.Collections.Generic;
using System.Reflection;

namespace UnityEngine.Assemblies
{
    public static class CurrentAssemblies
    {
        public static IReadOnlyList<Assembly> GetLoadedAssemblies() => AppDomain.CurrentDomain.GetAssemblies();

        public static Assembly LoadFromBytes(byte[] rawAssembly) => Assembly.Load(rawAssembly);

        public static Assembly LoadFromBytes(byte[] rawAssembly, byte[] rawSymbolStore) => Assembly.Load(rawAssembly, rawSymbolStore);
    }
}

namespace UnityEngine
{
    public static class AssemblyExtension
    {
        public static string GetLoadedAssemblyPath(this Assembly assembly) => assembly.Location;
    }
}
#endif
