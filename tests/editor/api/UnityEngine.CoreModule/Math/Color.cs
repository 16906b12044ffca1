using System;
using StandIn;

namespace UnityEngine
{
    public partial struct Color : IEquatable<Color>, IFormattable
    {
        public float r;
        public float g;
        public float b;
        public float a;

        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public Color(float r, float g, float b) : this(r, g, b, 1) { }

        public static Color red => new(1, 0, 0);
        public static Color green => new(0, 1, 0);
        public static Color blue => new(0, 0, 1);
        public static Color white => new(1, 1, 1);
        public static Color black => new(0, 0, 0);
        public static Color yellow => new(1, 235f / 255, 4f / 255);
        public static Color cyan => new(0, 1, 1);
        public static Color magenta => new(1, 0, 1);
        public static Color gray => new(0.5f, 0.5f, 0.5f);
        public static Color grey => new(0.5f, 0.5f, 0.5f);
        public static Color clear => new(0, 0, 0, 0);

        public float grayscale => (0.299f * r) + (0.587f * g) + (0.114f * b);
        public float maxColorComponent => Mathf.Max(r, g, b);
        public Color linear => new(Mathf.GammaToLinearSpace(r), Mathf.GammaToLinearSpace(g), Mathf.GammaToLinearSpace(b), a);
        public Color gamma => new(Mathf.LinearToGammaSpace(r), Mathf.LinearToGammaSpace(g), Mathf.LinearToGammaSpace(b), a);

        public float this[int index]
        {
            get => index switch { 0 => r, 1 => g, 2 => b, 3 => a, _ => throw new IndexOutOfRangeException("Invalid Color index!") };
            set => this = new(index == 0 ? value : r, index == 1 ? value : g, index == 2 ? value : b, index == 3 ? value : a);
        }

        public static Color operator +(Color a, Color b) => new(a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);
        public static Color operator -(Color a, Color b) => new(a.r - b.r, a.g - b.g, a.b - b.b, a.a - b.a);
        public static Color operator *(Color a, float d) => new(a.r * d, a.g * d, a.b * d, a.a * d);
        public static Color operator *(float d, Color a) => a * d;
        public static Color operator /(Color a, float d) => new(a.r / d, a.g / d, a.b / d, a.a / d);
        public static Color operator *(Color a, Color b) => Vector4.Scale(a, b);
        public static implicit operator Vector4(Color c) => new(c.r, c.g, c.b, c.a);
        public static implicit operator Color(Vector4 v) => new(v.x, v.y, v.z, v.w);

        public static Color Lerp(Color a, Color b, float t) => Vector4.Lerp(a, b, t);

        public static Color HSVToRGB(float H, float S, float V)
        {
            return new Color(Channel(5), Channel(3), Channel(1));

            float Channel(int offset)
            {
                float k = (offset + (H * 6)) % 6;
                return V - (V * S * Mathf.Clamp01(Mathf.Min(k, 4 - k)));
            }
        }

        public static bool operator ==(Color lhs, Color rhs) => (Vector4)lhs == (Vector4)rhs;
        public static bool operator !=(Color lhs, Color rhs) => !(lhs == rhs);

        public bool Equals(Color other) => r.Equals(other.r) && g.Equals(other.g) && b.Equals(other.b) && a.Equals(other.a);
        public override bool Equals(object other) => other is Color value && Equals(value);
        public override int GetHashCode() => HashCode.Combine(r, g, b, a);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) => "RGBA" + Numbers.List(format ?? "F3", formatProvider, r, g, b, a);
    }

    public partial struct Color32
    {
        public byte r;
        public byte g;
        public byte b;
        public byte a;

        public Color32(byte r, byte g, byte b, byte a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public static implicit operator Color32(Color c) => new(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));
        public static implicit operator Color(Color32 c) => new(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);

        public override string ToString() => "RGBA" + Numbers.List(null, null, r, g, b, a);

        static byte Byte(float channel) => (byte)Mathf.Round(Mathf.Clamp01(channel) * 255);
    }

    public partial class ColorUtility
    {
        public static string ToHtmlStringRGB(Color color) => ToHtmlStringRGBA(color)[..6];

        public static string ToHtmlStringRGBA(Color color)
        {
            Color32 c = color;
            return $"{c.r:X2}{c.g:X2}{c.b:X2}{c.a:X2}";
        }

        public static bool TryParseHtmlString(string htmlString, out Color color)
        {
            object named = typeof(Color).GetProperty(htmlString.ToLowerInvariant(), System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.Public)?.GetValue(null);
            color = named as Color? ?? Color.white;
            if (!System.Text.RegularExpressions.Regex.IsMatch(htmlString, "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$")) return named != null;
            int width = htmlString.Length > 5 ? 2 : 1;
            for (int i = 0; 1 + (i * width) < htmlString.Length; i++) color[i] = Convert.ToInt32(htmlString.Substring(1 + (i * width), width), 16) / (width == 2 ? 255f : 15f);
            return true;
        }
    }
}
