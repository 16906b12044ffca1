using StandIn;
using UnityEngine;

namespace UnityEditor
{
    /// <summary>A dock, in which one tab is in front.</summary>
    internal sealed class HostView
    {
        internal EditorWindow actualView { get; set; }
    }

    public partial class EditorWindow : ScriptableObject
    {
        [System.NonSerialized] internal HostView m_Parent;

        public bool hasFocus => m_Parent?.actualView == this;

        public void ShowTab() => (m_Parent ??= new HostView()).actualView = Engine.OnMain(this);

        internal void RepaintImmediately()
        {
            if (hasFocus && !Engine.Is("minimized")) Draw();
        }

        internal virtual void Draw() { }
    }

    /// <summary>The Game view and the Scene view are tabs of one dock, with the Scene view in front.</summary>
    internal static class MainDock
    {
        static readonly HostView Dock = new();

        public static T Window<T>() where T : EditorWindow
        {
            if (Application.isBatchMode) return null;
            var (window, scene) = (ScriptableSingleton<T>.instance, ScriptableSingleton<SceneView>.instance);
            window.m_Parent = scene.m_Parent = Dock;
            Dock.actualView ??= scene;
            return window;
        }
    }

    internal class PlayModeView : EditorWindow
    {
        RenderTexture m_TargetTexture;

        internal static PlayModeView GetMainPlayModeView() => MainDock.Window<GameView>();

        /// <summary>Between two draws, the texture keeps its old picture.</summary>
        internal override void Draw()
        {
            if (!m_TargetTexture) m_TargetTexture = new RenderTexture(0, 0, 24) { hideFlags = HideFlags.HideAndDontSave };
            if (m_TargetTexture.width != Screen.width || m_TargetTexture.height != Screen.height) m_TargetTexture.Release();
            (m_TargetTexture.width, m_TargetTexture.height) = (Screen.width, Screen.height);
            Raster.DrawGame(m_TargetTexture.Created);
        }
    }

    internal sealed class GameView : PlayModeView { }

    public partial class SceneView : EditorWindow
    {
        Camera own;

        public static SceneView lastActiveSceneView => MainDock.Window<SceneView>();

        public Vector3 pivot { get; set; }

        public Camera camera
        {
            get
            {
                if (own) return own;
                own = new GameObject("SceneCamera") { hideFlags = HideFlags.HideAndDontSave }.AddComponent<Camera>();
                (own.enabled, own.backgroundColor, own.hideFlags) = (false, Color.gray, HideFlags.HideAndDontSave);
                Hierarchy.Move(own.transform, null, null);
                return own;
            }
        }

        internal override void Draw() => camera.transform.position = pivot + (Vector3.back * 10);
    }
}
