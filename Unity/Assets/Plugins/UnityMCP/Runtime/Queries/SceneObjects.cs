#nullable enable
using UnityEngine;

namespace UnityMCP
{
    /// <summary>What <c>Scene</c> stands for in a compiled query.</summary>
    public readonly struct SceneObjects
    {
        /// <summary>The object with this name, path or ref, active or not; null if there is none.</summary>
        public GameObject? this[string? path]
        {
            get
            {
                var found = SceneLookup.Find(path ?? "");
                if (found is null && Operation.Current is { Message: null } operation) operation.Note(SceneLookup.Missing(path ?? ""));
                return found;
            }
        }
    }
}
