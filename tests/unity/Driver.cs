#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace UnityMCP.Tests
{
    /// <summary>
    /// Does in a real editor what the stand-in's <c>User</c> does. Each line of the file of commands is a name and at most
    /// one argument, with a tab between them, and gets a line of JSON in the file of answers.
    /// </summary>
    internal static class Driver
    {
        const string ScenePath = "Assets/Scenes/SampleScene.unity";

        static readonly string Commands = Environment.GetEnvironmentVariable("UNITY_TEST_COMMANDS");
        static readonly string Answers = Environment.GetEnvironmentVariable("UNITY_TEST_ANSWERS");
        static long commandBytes;
        static bool reloadIsDue;

        [InitializeOnLoadMethod]
        static void Start()
        {
            if (!AssetDatabase.IsAssetImportWorkerProcess()) EditorApplication.update += Serve;
        }

        static void Serve()
        {
            if (!SessionState.GetBool(ScenePath, false)) OpenSampleScene();
            if (new FileInfo(Commands).Length == commandBytes) return;
            byte[] sent = File.ReadAllBytes(Commands);
            // The last is empty, or still being written.
            string[] lines = System.Text.Encoding.UTF8.GetString(sent).Split('\n');
            int served = SessionState.GetInt(Commands, 0);
            if (served >= lines.Length - 1)
            {
                commandBytes = sent.Length;
                return;
            }
            SessionState.SetInt(Commands, served + 1);
            string[] words = lines[served].Split('\t');
            File.AppendAllText(Answers, $"{{\"value\":{Run(words[0], words.Last()) ?? "null"}}}\n");
        }

        static string? Run(string command, string argument)
        {
            switch (command)
            {
                case "Status":
                    bool busy = reloadIsDue || EditorApplication.isCompiling || EditorApplication.isUpdating
                        || EditorApplication.isPlaying != EditorApplication.isPlayingOrWillChangePlaymode;
                    return $"{{\"settled\":{!busy},\"playing\":{EditorApplication.isPlaying}}}".ToLowerInvariant();
                case "Refresh":
                    AssetDatabase.Refresh();
                    return null;
                case "ReloadScripts":
                    reloadIsDue = true;
                    EditorUtility.RequestScriptReload();
                    return null;
                case "Play":
                    EditorApplication.isPlaying = argument == "true";
                    return null;
                case "Quit":
                    EditorApplication.Exit(0);
                    return null;
                case "Dialog":
                    File.WriteAllText(argument, "");
                    while (File.Exists(argument)) Thread.Sleep(10);
                    return null;
                case "Invoke":
                    int dot = argument.LastIndexOf('.');
                    Type.GetType(argument[..dot] + ", Assembly-CSharp", true).InvokeMember(
                        argument[(dot + 1)..], BindingFlags.InvokeMethod | BindingFlags.Static | BindingFlags.Public, null, null, null, null);
                    return null;
                default:
                    return $"null,\"error\":\"Only the stand-in has the command {command}.\"";
            }
        }

        static void OpenSampleScene()
        {
            SessionState.SetBool(ScenePath, true);
            var scene = EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects, NewSceneMode.Single);
            new GameObject("Player", typeof(Rigidbody)).transform.position = Vector3.up;
            Directory.CreateDirectory(Path.GetDirectoryName(ScenePath));
            EditorSceneManager.SaveScene(scene, ScenePath);
        }
    }
}
