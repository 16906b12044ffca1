#nullable enable
using System;
using System.Linq;
using UnityEditor;

namespace StandIn
{
    internal static class Postprocessors
    {
        public static void Tell(string[] imported)
        {
            string[] none = Array.Empty<string>();
            foreach (var type in Assemblies.ScriptTypes.Where(type => type.IsSubclassOf(typeof(AssetPostprocessor))))
            {
                var method = type.GetMethod("OnPostprocessAllAssets", System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.NonPublic);
                Engine.Call(() => method?.Invoke(null, new object[] { imported, none, none, none }));
            }
        }
    }
}
