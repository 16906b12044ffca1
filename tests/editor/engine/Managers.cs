#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace StandIn
{
    /// <summary>The object in ProjectSettings/TagManager.asset.</summary>
    internal sealed class TagManager : Object
    {
        static readonly string[] BuiltInTags = { "Untagged", "Respawn", "Finish", "EditorOnly", "MainCamera", "Player", "GameController" };
        static readonly string[] BuiltInLayers = { "Default", "TransparentFX", "Ignore Raycast", "", "Water", "UI" };

        internal new class Storage : Object.Storage
        {
            public List<string> tags = new();
            public string[] layers = BuiltInLayers.Concat(Enumerable.Repeat("", 26)).ToArray();
        }

        public static TagManager Instance => BuiltIn.Get<TagManager>(nameof(TagManager));
        public static IEnumerable<string> Tags => BuiltInTags.Concat(Instance.Stored.tags);

        internal new Storage Stored => (Storage)StorageFor();
    }

    /// <summary>The object in ProjectSettings/TimeManager.asset.</summary>
    internal sealed class TimeManager : Object
    {
        internal new class Storage : Object.Storage
        {
            public RationalTime m_FixedTimestep = new();
        }

        public static TimeManager Instance => BuiltIn.Get<TimeManager>(nameof(TimeManager));

        public float FixedDelta
        {
            get => (float)((double)Step.m_Count / Step.m_Rate);
            set => Step.m_Count = (long)System.Math.Round((double)value * Step.m_Rate);
        }

        RationalTime Step => ((Storage)StorageFor()).m_FixedTimestep;
    }

    /// <summary>How Unity 6 stores the fixed time step.</summary>
    internal sealed class RationalTime
    {
        public long m_Count = 2_822_400;
        public long m_Rate = 141_120_000;
    }
}
