using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using StandIn;

namespace UnityEngine
{
    public enum RuntimePlatform { OSXEditor = 0, OSXPlayer = 1, WindowsPlayer = 2, WindowsEditor = 7, IPhonePlayer = 8, Android = 11, LinuxPlayer = 13, LinuxEditor = 16, WebGLPlayer = 17 }

    public partial class Application
    {
        [Kept] static int frameRate = -1;

        static LogCallback onMainThread;
        static LogCallback onAnyThread;

        public delegate void LogCallback(string condition, string stackTrace, LogType type);

        public static event Action quitting;

        public static event LogCallback logMessageReceived
        {
            add => (onMainThread, Logs.HookIsOn) = (onMainThread + value, true);
            remove => onMainThread -= value;
        }

        public static event LogCallback logMessageReceivedThreaded
        {
            add => (onAnyThread, Logs.HookIsOn) = (onAnyThread + value, true);
            remove => onAnyThread -= value;
        }

        public static bool isEditor => Player.Data == null;
        public static bool isPlaying => Engine.OnMain(Engine.Playing);
        public static bool isFocused => Engine.OnMain(Engine.Is("focused"));
        public static bool isBatchMode => Engine.HasArgument("-batchMode");
        public static RuntimePlatform platform => Directory.Exists("/System/Library") ? RuntimePlatform.OSXEditor : RuntimePlatform.LinuxEditor;
        public static string unityVersion => Engine.Settings.Text("version");
        public static string version => Engine.OnMain("0.1");
        public static string companyName => Engine.OnMain("DefaultCompany");
        public static string productName => Engine.OnMain(Path.GetFileName(Engine.Project));
        public static string dataPath => Engine.OnMain(Player.Data ?? Engine.Project + "/Assets");
        public static string streamingAssetsPath => dataPath + "/StreamingAssets";
        public static string persistentDataPath => Engine.OnMain(Directory.CreateDirectory(Engine.Project + "/Library/PersistentData").FullName);
        public static string temporaryCachePath => Engine.OnMain(Engine.Project + "/Temp");
        public static string consoleLogPath => Engine.OnMain(Engine.Settings.Text("logPath"));
        public static int targetFrameRate { get => Engine.OnMain(frameRate); set => frameRate = Engine.OnMain(value); }

        /// <summary>In the editor this is the project's own setting, so a change outlasts play mode.</summary>
        public static bool runInBackground { get => Engine.OnMain(Engine.Is("runInBackground")); set => Engine.Settings["runInBackground"] = Engine.OnMain(value); }

        /// <summary>There is no browser, so it goes to the log file.</summary>
        public static void OpenURL(string url) => Logs.Print("Opening " + url);

        /// <summary>The editor ignores it.</summary>
        public static void Quit() => Engine.RequireMainThread();

        internal static void CallQuitting() => quitting?.Invoke();

        internal static void CallLogCallback(string message, string stackTrace, LogType type)
        {
            if (Engine.OnMainThread) onMainThread?.Invoke(message, stackTrace, type);
            onAnyThread?.Invoke(message, stackTrace, type);
        }
    }

    public partial class Time
    {
        public static int frameCount => Engine.OnMain(Clock.Frame);
        public static float time => Engine.OnMain(Clock.Time);
        public static double timeAsDouble => time;
        public static float timeSinceLevelLoad => time;
        public static float unscaledTime => Engine.OnMain(Clock.UnscaledTime);
        public static float fixedTime => Engine.OnMain(Clock.FixedTime);
        public static float deltaTime => Engine.OnMain(Clock.UnscaledDelta * Clock.Scale);
        public static float smoothDeltaTime => deltaTime;
        public static float unscaledDeltaTime => Engine.OnMain(Clock.UnscaledDelta);
        public static float realtimeSinceStartup => (float)Engine.OnMain(Clock.Real);
        public static double realtimeSinceStartupAsDouble => Engine.OnMain(Clock.Real);
        public static float fixedDeltaTime { get => Engine.OnMain(Clock.FixedDelta); set => Clock.FixedDelta = Engine.OnMain(Math.Max(value, 0.0001f)); }
        public static float timeScale { get => Engine.OnMain(Clock.Scale); set => Clock.Scale = Engine.OnMain(value); }
    }

    public sealed partial class SystemInfo
    {
        public static Rendering.GraphicsDeviceType graphicsDeviceType =>
            Engine.HasArgument("-nographics") ? Rendering.GraphicsDeviceType.Null : Rendering.GraphicsDeviceType.OpenGLCore;

        public static string operatingSystem => Environment.OSVersion.ToString();
        public static int processorCount => Environment.ProcessorCount;
    }

    /// <summary>Work posted here runs at the next tick. Posting does not wake the editor, and a reload drops the queue.</summary>
    internal sealed class UnitySynchronizationContext : SynchronizationContext
    {
        readonly Queue<Action> pending = new();

        public override SynchronizationContext CreateCopy() => this;

        public override void Post(SendOrPostCallback d, object state)
        {
            lock (pending) pending.Enqueue(() => d(state));
        }

        public override void Send(SendOrPostCallback d, object state)
        {
            if (Engine.OnMainThread)
            {
                d(state);
                return;
            }
            using var done = new ManualResetEventSlim();
            Post(d, state);
            Post(_ => done.Set(), null);
            done.Wait();
        }

        internal void Exec()
        {
            Action[] due;
            lock (pending)
            {
                due = pending.ToArray();
                pending.Clear();
            }
            foreach (var work in due) Engine.Call(work);
        }
    }
}

namespace UnityEngine.Rendering
{
    public enum GraphicsDeviceType { Direct3D11 = 2, Null = 4, Metal = 16, OpenGLCore = 17, Direct3D12 = 18, Vulkan = 21 }
}
