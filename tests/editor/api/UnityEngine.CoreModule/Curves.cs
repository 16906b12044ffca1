using System;
using System.Linq;

namespace UnityEngine
{
    public enum WrapMode { Default = 0, Once = 1, Loop = 2, PingPong = 4, ClampForever = 8 }

    public enum GradientMode { Blend, Fixed }

    public struct Keyframe
    {
        [SerializeField] float m_Time;
        [SerializeField] float m_Value;
        [SerializeField] float m_InTangent;
        [SerializeField] float m_OutTangent;

        public Keyframe(float time, float value) => (m_Time, m_Value, m_InTangent, m_OutTangent) = (time, value, 0, 0);

        public float time { get => m_Time; set => m_Time = value; }
        public float value { get => m_Value; set => m_Value = value; }
        public float inTangent { get => m_InTangent; set => m_InTangent = value; }
        public float outTangent { get => m_OutTangent; set => m_OutTangent = value; }
    }

    [Serializable]
    public partial class AnimationCurve
    {
        [SerializeField] Keyframe[] m_Curve = Array.Empty<Keyframe>();
        [SerializeField] WrapMode m_PreInfinity = WrapMode.ClampForever;
        [SerializeField] WrapMode m_PostInfinity = WrapMode.ClampForever;

        public AnimationCurve() { }

        public AnimationCurve(params Keyframe[] keys) => this.keys = keys;

        public Keyframe[] keys { get => m_Curve.ToArray(); set => m_Curve = value.OrderBy(key => key.time).ToArray(); }
        public WrapMode preWrapMode { get => m_PreInfinity; set => m_PreInfinity = value; }
        public WrapMode postWrapMode { get => m_PostInfinity; set => m_PostInfinity = value; }
    }

    public struct GradientColorKey
    {
        public Color color;
        public float time;
    }

    public struct GradientAlphaKey
    {
        public float alpha;
        public float time;
    }

    [Serializable]
    public partial class Gradient
    {
        [SerializeField] GradientColorKey[] m_ColorKeys = { new() { color = Color.white }, new() { color = Color.white, time = 1 } };
        [SerializeField] GradientAlphaKey[] m_AlphaKeys = { new() { alpha = 1 }, new() { alpha = 1, time = 1 } };
        [SerializeField] GradientMode m_Mode;

        public GradientColorKey[] colorKeys { get => m_ColorKeys.ToArray(); set => m_ColorKeys = value.ToArray(); }
        public GradientAlphaKey[] alphaKeys { get => m_AlphaKeys.ToArray(); set => m_AlphaKeys = value.ToArray(); }
        public GradientMode mode { get => m_Mode; set => m_Mode = value; }
    }

    public struct Hash128
    {
        [SerializeField] string m_Digits;

        public static Hash128 Parse(string hashString) => new() { m_Digits = hashString };

        public override string ToString() => (m_Digits ?? "").PadRight(32, '0');
    }
}
