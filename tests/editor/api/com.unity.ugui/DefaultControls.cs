namespace UnityEngine.UI
{
    public static class DefaultControls
    {
        public static GameObject CreateButton(Resources resources) => throw StandIn.Engine.OnlyDeclared();

        public struct Resources { }
    }

    public class CanvasScaler : MonoBehaviour
    {
        public enum ScaleMode { ConstantPixelSize, ScaleWithScreenSize, ConstantPhysicalSize }

        public ScaleMode uiScaleMode { get; set; }
    }

    public class GraphicRaycaster : MonoBehaviour { }

    public class Text : Graphic
    {
        [SerializeField] string m_Text = "";

        public virtual string text { get => m_Text; set => m_Text = value; }
    }
}

namespace UnityEngine.EventSystems
{
    public class StandaloneInputModule : MonoBehaviour { }
}
