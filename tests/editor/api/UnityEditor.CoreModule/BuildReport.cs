using System;
using StandIn;

namespace UnityEditor
{
    public partial class BuildPipeline
    {
        public static Build.Reporting.BuildReport BuildPlayer(BuildPlayerOptions buildPlayerOptions) => throw Engine.OnlyDeclared();
    }

    public partial class EditorBuildSettings
    {
        public static EditorBuildSettingsScene[] scenes => throw Engine.OnlyDeclared();
    }

    public class EditorBuildSettingsScene
    {
        public bool enabled { get; set; }
        public string path { get; set; }
    }

    public partial class EditorUserBuildSettings
    {
        public static BuildTarget activeBuildTarget => throw Engine.OnlyDeclared();
    }
}

namespace UnityEditor.Build.Reporting
{
    public enum BuildResult { Unknown, Succeeded, Failed, Cancelled }

    public sealed class BuildReport : UnityEngine.Object
    {
        public BuildSummary summary => throw Engine.OnlyDeclared();
    }

    public struct BuildSummary
    {
        public BuildResult result { get; }
        public string outputPath { get; }
        public int totalErrors { get; }
        public ulong totalSize { get; }
        public TimeSpan totalTime { get; }
    }
}
