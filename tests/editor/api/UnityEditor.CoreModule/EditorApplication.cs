using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public enum PauseState { Paused, Unpaused }

    /// <summary>As in Unity, a handler that throws keeps the handlers after it from running.</summary>
    public sealed partial class EditorApplication
    {
        public static CallbackFunction update;
        public static CallbackFunction delayCall;

        public delegate void CallbackFunction();

        public static event Action quitting;
        public static event Action<PlayModeStateChange> playModeStateChanged;
        public static event Action<PauseState> pauseStateChanged;

        public static bool isPlaying { get => Engine.OnMain(Engine.Playing); set => PlayMode.Wanted = Engine.OnMain(value); }
        public static bool isPlayingOrWillChangePlaymode => Engine.OnMain(PlayMode.Wanted);
        public static bool isCompiling => Engine.OnMain(StandIn.Compilation.IsRunning || (Reload.Requested && Reload.Locks > 0));
        public static bool isUpdating => Engine.OnMain(false);
#if UNITY_2022_3_OR_NEWER
        public static bool isFocused => Application.isFocused;
#endif
        public static double timeSinceStartup => Engine.OnMain(Clock.Real);
        public static string applicationPath => Environment.GetCommandLineArgs()[0];
        public static string applicationContentsPath => Engine.Settings.Text("contents");

        public static bool isPaused
        {
            get => Engine.OnMain(PlayMode.Paused);
            set
            {
                if (isPaused == value) return;
                PlayMode.Paused = value;
                Engine.Call(() => pauseStateChanged?.Invoke(value ? PauseState.Paused : PauseState.Unpaused));
            }
        }

        public static void EnterPlaymode() => isPlaying = true;

        public static void ExitPlaymode() => isPlaying = false;

        public static void Step()
        {
            isPaused = true;
            PlayMode.Steps = isPlaying ? 1 : 0;
        }

        public static void LockReloadAssemblies() => Reload.Locks = Engine.OnMain(Reload.Locks + 1);

        public static void UnlockReloadAssemblies() => Reload.Locks = Engine.OnMain(Math.Max(0, Reload.Locks - 1));

        public static void QueuePlayerLoopUpdate() => Engine.RequireMainThread();

        public static void RepaintHierarchyWindow() => Engine.RequireMainThread();

        public static void Exit(int returnValue) => EditorLoop.Quit(Engine.OnMain(returnValue));

#if !WITHOUT_SIGNAL_TICK
        /// <summary>It helps only from another thread.</summary>
        internal static void SignalTick()
        {
            if (!Engine.OnMainThread && Engine.Is("signalTick")) StandIn.Input.Signal();
        }

#endif
        internal static void CallUpdate() => update?.Invoke();

        internal static void CallQuitting() => quitting?.Invoke();

        internal static void CallPlayModeChanged(PlayModeStateChange change) => playModeStateChanged?.Invoke(change);

        internal static void CallDelayed()
        {
            var due = delayCall;
            delayCall = null;
            due?.Invoke();
        }
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;
        public static event AssemblyReloadCallback afterAssemblyReload;

        internal static void CallBefore() => beforeAssemblyReload?.Invoke();

        internal static void CallAfter() => afterAssemblyReload?.Invoke();
    }

    [AttributeUsage(AttributeTargets.Class)]
    public class InitializeOnLoadAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class InitializeOnLoadMethodAttribute : Attribute { }

    public partial class EditorUtility
    {
        public static bool scriptCompilationFailed => Engine.OnMain(StandIn.Compilation.Failed);

        public static void RequestScriptReload() => Reload.Requested = Engine.OnMain(true);

        /// <summary>It stays open until a test deletes its file.</summary>
        public static bool DisplayDialog(string title, string message, string ok) => DisplayDialog(title, message, ok, "");

        public static bool DisplayDialog(string title, string message, string ok, string cancel)
        {
            Logs.Print(Engine.OnMain($"Dialog: {title}: {message}"));
            if (!Application.isBatchMode) User.Dialog("Temp/Dialog");
            return true;
        }

#if UNITY_6000_3_OR_NEWER
        public static UnityEngine.Object EntityIdToObject(EntityId entityId) => Resources.EntityIdToObject(entityId);

#endif
#if UNITY_6000_5_OR_NEWER
        [Obsolete("InstanceIDToObject is obsolete. Use EntityIdToObject instead.", true)]
#endif
        public static UnityEngine.Object InstanceIDToObject(int instanceID) => Resources.InstanceIDToObject(instanceID);
    }

    public sealed partial class AssetDatabase
    {
        public static bool IsAssetImportWorkerProcess() => Engine.Argument("-name")?.StartsWith("AssetImportWorker", StringComparison.Ordinal) == true;

        public static void Refresh() => Refresh(ImportAssetOptions.Default);

        public static void Refresh(ImportAssetOptions options)
        {
            Engine.RequireMainThread();
            Assets.Scan();
            OpenSceneFiles.Refresh();
            StandIn.Compilation.Refresh();
        }
    }

    [Flags]
    public enum ImportAssetOptions { Default = 0, ForceUpdate = 1, ForceSynchronousImport = 8, ImportRecursive = 256 }
}

namespace UnityEditor.Callbacks
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class DidReloadScripts : Attribute { }
}

namespace UnityEditor.MPE
{
    public enum ProcessLevel { Undefined, Main, Secondary }

    public class ProcessService
    {
        public static ProcessLevel level => Engine.Argument("-ump-process-level") == "secondary" ? ProcessLevel.Secondary : ProcessLevel.Main;
    }
}

namespace UnityEditorInternal
{
    public partial class InternalEditorUtility
    {
        public static bool isApplicationActive => Application.isFocused;
    }
}
