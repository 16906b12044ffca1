#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>Unity loads new scripts before it imports other assets, so the native library may come after the bridge has looked for it.</summary>
    [SuppressMessage("Performance", "CA1812", Justification = "Unity finds it by its base class.")]
    internal sealed class LateLibrary : AssetPostprocessor
    {
        static bool isAwaited;

        /// <summary>Reports the bridge's problem, unless the import that is under way brings the library.</summary>
        public static void Await()
        {
            isAwaited = true;
            // Any later, the error could fail a play mode test.
            if (EditorApplication.isPlayingOrWillChangePlaymode) Report();
            else EditorApplication.update += Report;
        }

        static void Report()
        {
            if (EditorApplication.isUpdating) return;
            EditorApplication.update -= Report;
            Debug.LogError("Unity-MCP is off: " + Bridge.Problem);
        }

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            if (!isAwaited || !Array.Exists(imported, path => Path.GetFileName(path).Contains(Native.NativeLib))) return;
            EditorApplication.update -= Report;
            // Mono remembers a failed call into a library until the scripts are loaded again.
            EditorUtility.RequestScriptReload();
        }
    }
}
