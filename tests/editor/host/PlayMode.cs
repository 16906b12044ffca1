#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace StandIn
{
    /// <summary>Entering, running and leaving play mode, a step each tick.</summary>
    internal static class PlayMode
    {
        static readonly RuntimeInitializeLoadType[] BeforeTheScene =
        {
            RuntimeInitializeLoadType.SubsystemRegistration, RuntimeInitializeLoadType.AfterAssembliesLoaded,
            RuntimeInitializeLoadType.BeforeSplashScreen, RuntimeInitializeLoadType.BeforeSceneLoad,
        };

        /// <summary>The mode that was last asked for.</summary>
        [Kept] public static bool Wanted;
        [Kept] public static bool Paused;
        [Kept] static bool entering;
        [Kept] static Snapshot backup = new();
        [Kept] static int activeScene;

        static double lastFrame = Clock.Real;

        public static int Steps { get; set; }

        public static bool IsChanging => Wanted != Engine.Playing && !Compilation.IsBusy && Reload.Locks == 0;

        static bool Reloads => !EditorSettings.enterPlayModeOptionsEnabled || !EditorSettings.enterPlayModeOptions.HasFlag(EnterPlayModeOptions.DisableDomainReload);

        static bool Advances => !Paused && !Engine.Is("frozenFrames") && (Engine.Is("focused") || Engine.Is("runInBackground") || Application.isBatchMode);

        public static void Tick()
        {
            if (Reload.Requested && !Engine.Playing) return;
            double now = Clock.Real;
            if (entering) Enter();
            else if (Wanted && !Engine.Playing && !Compilation.IsBusy) LeaveEditMode();
            else if (!Wanted && Engine.Playing) Exit();
            else if (Engine.Playing && Steps > 0)
            {
                Steps--;
                Scripts.Frame(Clock.FixedDelta);
            }
            else if (Engine.Playing && Advances) Scripts.Frame((float)(now - lastFrame));
            lastFrame = now;
        }

        static void LeaveEditMode()
        {
            if (Compilation.Failed)
            {
                // Unity shows this in the Scene view, and not in the Console.
                Logs.Print("All compiler errors have to be fixed before you can enter playmode!");
                Wanted = false;
                return;
            }
            Announce(PlayModeStateChange.ExitingEditMode);
            if (!Wanted)
            {
                Announce(PlayModeStateChange.EnteredEditMode);
                return;
            }
            LogEntries.ClearIf(LogEntries.ClearOnPlay);
            backup = Snapshot.Take(Hierarchy.Open.SelectMany(Hierarchy.Parts));
            activeScene = Hierarchy.Open.IndexOf(Hierarchy.Active!);
            entering = true;
            Reload.Requested = Reloads;
        }

        static void Enter()
        {
            entering = false;
            RestoreScenes();
            Engine.Playing = true;
            Clock.Reset();
            foreach (var stage in BeforeTheScene) Initialize(stage);
            Scripts.Refresh(Objects.All);
            Initialize(RuntimeInitializeLoadType.AfterSceneLoad);
            Scripts.Frame(Clock.FixedDelta);
            Announce(PlayModeStateChange.EnteredPlayMode);

            static void Initialize(RuntimeInitializeLoadType stage) => Reload.CallAll<RuntimeInitializeOnLoadMethodAttribute>(attribute => attribute.loadType == stage);
        }

        static void Exit()
        {
            Announce(PlayModeStateChange.ExitingPlayMode);
            foreach (var script in Objects.All.OfType<MonoBehaviour>().ToList().Where(script => script && script.Stored.awake)) Scripts.Send(script, "OnApplicationQuit");
            Engine.Call(Application.CallQuitting);
            RestoreScenes();
            (Engine.Playing, Steps, backup) = (false, 0, new Snapshot());
            EditorApplication.isPaused = false;
            Scripts.Doomed.Clear();
            Clock.Reset();
            Logs.HookIsOn = false;
            Scripts.Refresh(Objects.All);
            Announce(PlayModeStateChange.EnteredEditMode);
        }

        /// <summary>Loads the scenes as they were when play was asked for, with new instances of their scripts.</summary>
        static void RestoreScenes()
        {
            foreach (var scene in new List<SceneRoots?>(Hierarchy.Open) { Hierarchy.Undying }.Where(scene => scene)) Hierarchy.Close(scene!);
            backup.Restore();
            var restored = backup.Records.ConvertAll(record => Objects.Find(record.Number("id")));
            foreach (var state in restored.OfType<MonoBehaviour>().Select(script => script.Stored)) state.awake = state.running = state.started = false;
            foreach (var scene in restored.OfType<SceneRoots>()) Hierarchy.Reopen(scene);
            Hierarchy.Active = Hierarchy.Open[activeScene];
        }

        static void Announce(PlayModeStateChange change) => Engine.Call(() => EditorApplication.CallPlayModeChanged(change));
    }
}
