#nullable enable
using System;
using System.IO;
using UnityEditor;
using UnityEditor.MPE;
using UnityEditorInternal;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>Starts the bridge in each new domain of the editor, and stops it before the domain goes.</summary>
    [InitializeOnLoad]
    internal sealed class EditorHost : IHost
    {
        readonly Action? signalTick = EditorInternals.BindSignalTick();
        bool consoleIsDue = true;

        static EditorHost()
        {
            if (AssetDatabase.IsAssetImportWorkerProcess() || ProcessService.level == ProcessLevel.Secondary) Bridge.Disable();
            else if (Bridge.Problem != null) LateLibrary.Await();
            else new EditorHost().Start();
        }

        public uint State
        {
            get
            {
                bool playing = EditorApplication.isPlaying;
                return (EditorApplication.isCompiling ? Native.STATE_COMPILING : 0)
                    | (EditorApplication.isUpdating ? Native.STATE_IMPORTING : 0)
                    | (EditorUtility.scriptCompilationFailed ? Native.STATE_SCRIPT_ERRORS : 0)
                    | (playing ? Native.STATE_PLAYING : 0)
                    | (playing && EditorApplication.isPaused ? Native.STATE_PAUSED : 0)
                    | (!playing && EditorApplication.isPlayingOrWillChangePlaymode ? Native.STATE_ENTERING_PLAY : 0)
                    | (InternalEditorUtility.isApplicationActive ? Native.STATE_FOCUSED : 0);
            }
        }

        // Without SignalTick, work waits for the editor's own next tick.
        public void Wake() => signalTick?.Invoke();

        void Start()
        {
            LogForwarder.Start();
            ConsoleImport.Run();
            EditorApplication.update += Update;
            EditorApplication.playModeStateChanged += PlayModeChanged;
            EditorApplication.quitting += static () => Pump.Stop("quit");
            AssemblyReloadEvents.beforeAssemblyReload += BeforeReload;
            bool isClone = Array.IndexOf(Environment.GetCommandLineArgs(), "--virtual-project-clone") >= 0;
            SnippetEnvironment.Defines = EditorUserBuildSettings.activeScriptCompilationDefines;
            AssistantAccess.Announce();
            ProjectTools.Announce(TypeCache.GetMethodsWithAttribute<AIToolAttribute>());
            Pump.Start(this, new
            {
                project = Path.GetDirectoryName(Application.dataPath),
                role = isClone ? "clone" : "editor",
                unityVersion = Application.unityVersion,
                logPath = Application.consoleLogPath ?? "",
                editorContents = EditorApplication.applicationContentsPath,
            });
        }

        void Update()
        {
            // After a load, a compile or a change of play mode, the Console may hold what the hook never saw.
            if (EditorApplication.isCompiling) consoleIsDue = true;
            else if (consoleIsDue)
            {
                consoleIsDue = false;
                LogForwarder.Revive();
                ConsoleImport.Run();
            }
            Pump.Tick();
        }

        void PlayModeChanged(PlayModeStateChange change)
        {
            LogForwarder.Revive();
            consoleIsDue = true;
            Pump.ReportState();
        }

        static void BeforeReload()
        {
            Pump.Stop("unload");
            // Marks where the Console stands, so that what is added during the reload can be told apart.
            ConsoleImport.Run();
        }
    }
}
