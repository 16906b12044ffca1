using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEditor
{
    public enum BuildTarget { StandaloneOSX = 2, Android = 13, StandaloneWindows64 = 19, StandaloneLinux64 = 24 }

    [Flags]
    public enum BuildOptions { None = 0, Development = 1 }

    public struct BuildPlayerOptions
    {
        public string[] scenes { get; set; }
        public string locationPathName { get; set; }
        public BuildTarget target { get; set; }
        public BuildOptions options { get; set; }
        public string[] extraScriptingDefines { get; set; }
    }

    public sealed class PluginImporter : AssetImporter
    {
        /// <summary>By asset path. A reload forgets them.</summary>
        internal static readonly Dictionary<string, IncludeInBuildDelegate> Delegates = new();

        public delegate bool IncludeInBuildDelegate(string path);

        public static PluginImporter[] GetAllImporters() =>
            Assets.All.Where(IsPlugin).ToList().Select(asset => (PluginImporter)GetAtPath(asset.Path)).ToArray();

        public void SetIncludeInBuildDelegate(IncludeInBuildDelegate includeInBuildDelegate) => Delegates[assetPath] = includeInBuildDelegate;

        internal static bool IsPlugin(Asset asset) => asset.Is(".so") || asset.Is(".dylib") || asset.Is(".dll");
    }
}

namespace UnityEditor.Build
{
    public interface IOrderedCallback
    {
        int callbackOrder { get; }
    }

    public interface IUnityLinkerProcessor : IOrderedCallback
    {
        string GenerateAdditionalLinkXmlFile(Reporting.BuildReport report, UnityLinker.UnityLinkerBuildPipelineData data);
    }

    public abstract class BuildPlayerProcessor : IOrderedCallback
    {
        public virtual int callbackOrder => 0;

        public abstract void PrepareForBuild(BuildPlayerContext buildPlayerContext);
    }

    public sealed class BuildPlayerContext
    {
        internal BuildPlayerContext(BuildPlayerOptions options) => BuildPlayerOptions = options;

        public BuildPlayerOptions BuildPlayerOptions { get; }

        /// <summary>The files to copy, by their path in the build.</summary>
        internal Dictionary<string, string> StreamingAssets { get; } = new();

        public void AddAdditionalPathToStreamingAssets(string directoryOrFile, string pathInStreamingAssets = null) =>
            StreamingAssets.Add(pathInStreamingAssets ?? System.IO.Path.GetFileName(directoryOrFile), directoryOrFile);
    }
}

namespace UnityEditor.UnityLinker
{
    public sealed class UnityLinkerBuildPipelineData { }
}
