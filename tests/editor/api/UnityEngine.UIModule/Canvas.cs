namespace UnityEngine
{
    public enum RenderMode { ScreenSpaceOverlay, ScreenSpaceCamera, WorldSpace }

    [RequireComponent(typeof(RectTransform))]
    public sealed partial class Canvas : Behaviour
    {
        internal new class Storage : Behaviour.Storage
        {
            public RenderMode m_RenderMode;
            public Camera m_Camera;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public RenderMode renderMode { get => Stored.m_RenderMode; set => Stored.m_RenderMode = value; }
        public Camera worldCamera { get => Stored.m_Camera; set => Stored.m_Camera = value; }
        public Canvas rootCanvas => transform.parent && transform.parent.GetComponentInParent<Canvas>() is { } outer ? outer.rootCanvas : this;
    }

    public sealed class RectTransformUtility
    {
        /// <summary>The stand-in has only overlay canvases, whose units are pixels.</summary>
        public static Vector2 WorldToScreenPoint(Camera cam, Vector3 worldPoint) => worldPoint;
    }
}
