#nullable enable
using System;
using UnityEngine.Scripting;

namespace UnityMCP
{
    /// <summary>
    /// Offers a static method to the assistant as a tool, which runs on the main thread. Describe a parameter with
    /// <see cref="System.ComponentModel.DescriptionAttribute"/>; one with a default value is optional.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class AIToolAttribute : PreserveAttribute
    {
        public AIToolAttribute(string description = "") => Description = description;

        /// <summary>Tells the assistant what the tool does, and when to use it.</summary>
        public string Description { get; }

        /// <summary>By default the method's, so that <c>SpawnWave</c> is <c>spawn_wave</c>.</summary>
        public string? Name { get; set; }

        /// <summary>Tells the assistant that the tool changes nothing.</summary>
        public bool ReadOnly { get; set; }
    }
}
