// Builds a development player of the scenes in the build settings, for the platform that the project is set to.
// Save the scenes first. Unity answers nothing else meanwhile; if the call outlasts its wait, use get_result.
using UnityEditor.Build.Reporting;

var scenes = EditorBuildSettings.scenes.Where(scene => scene.enabled).Select(scene => scene.path).ToArray();
var target = EditorUserBuildSettings.activeBuildTarget;
var extension = target switch
{
    BuildTarget.StandaloneWindows64 => ".exe",
    BuildTarget.StandaloneOSX => ".app",
    BuildTarget.Android => ".apk",
    _ => "",
};
var summary = BuildPipeline.BuildPlayer(new BuildPlayerOptions
{
    // With no scenes, Unity builds the open one.
    scenes = scenes,
    target = target,
    locationPathName = $"Builds/{target}/Game{extension}",
    options = BuildOptions.Development,
}).summary;
if (summary.result != BuildResult.Succeeded) throw new InvalidOperationException($"{summary.result}, with {summary.totalErrors} errors in the logs.");
return new { summary.outputPath, summary.totalSize, summary.totalTime };
