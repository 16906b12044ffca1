#nullable enable
using System;
using UnityEditor;
using UnityEngine;

namespace UnityMCP
{
    internal static partial class EditorInternals
    {
        static Type? PlayModeView => typeof(EditorWindow).Assembly.GetType("UnityEditor.PlayModeView");

        /// <summary>The Game view or the Simulator; null if neither is open.</summary>
        public static EditorWindow? GameView() =>
            PlayModeView?.GetMethod("GetMainPlayModeView", Any, null, Type.EmptyTypes, null)?.Invoke(null, null) as EditorWindow;

        /// <summary>What the view's cameras and overlays are drawn into.</summary>
        public static RenderTexture? TextureOf(EditorWindow gameView) => PlayModeView?.GetField("m_TargetTexture", Any)?.GetValue(gameView) as RenderTexture;

        /// <summary>The tab that is in front in this window's dock.</summary>
        public static EditorWindow? FrontTab(EditorWindow window)
        {
            object? dock = typeof(EditorWindow).GetField("m_Parent", Any)?.GetValue(window);
            return dock?.GetType().GetProperty("actualView", Any)?.GetValue(dock) as EditorWindow;
        }

        /// <summary>An unfocused editor may put off a plain repaint for long.</summary>
        public static void RepaintNow(EditorWindow window)
        {
            if (typeof(EditorWindow).GetMethod("RepaintImmediately", Any, null, Type.EmptyTypes, null) is { } repaint) repaint.Invoke(window, null);
            else window.Repaint();
        }
    }
}
