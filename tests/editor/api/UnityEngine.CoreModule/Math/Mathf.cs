using System;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public partial struct Mathf
    {
        public const float PI = (float)Math.PI;
        public const float Infinity = float.PositiveInfinity;
        public const float NegativeInfinity = float.NegativeInfinity;
        public const float Deg2Rad = PI / 180;
        public const float Rad2Deg = 1 / Deg2Rad;
        public static readonly float Epsilon = float.Epsilon;

        public static float Sin(float f) => (float)Math.Sin(f);
        public static float Cos(float f) => (float)Math.Cos(f);
        public static float Tan(float f) => (float)Math.Tan(f);
        public static float Asin(float f) => (float)Math.Asin(f);
        public static float Acos(float f) => (float)Math.Acos(f);
        public static float Atan(float f) => (float)Math.Atan(f);
        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
        public static float Sqrt(float f) => (float)Math.Sqrt(f);
        public static float Pow(float f, float p) => (float)Math.Pow(f, p);
        public static float Exp(float power) => (float)Math.Exp(power);
        public static float Log(float f) => (float)Math.Log(f);
        public static float Log(float f, float p) => (float)Math.Log(f, p);
        public static float Log10(float f) => (float)Math.Log10(f);
        public static float Abs(float f) => Math.Abs(f);
        public static int Abs(int value) => Math.Abs(value);
        public static float Sign(float f) => f >= 0 ? 1 : -1;
        public static float Min(float a, float b) => a < b ? a : b;
        public static int Min(int a, int b) => Math.Min(a, b);
        public static float Min(params float[] values) => values.DefaultIfEmpty().Min();
        public static int Min(params int[] values) => values.DefaultIfEmpty().Min();
        public static float Max(float a, float b) => a > b ? a : b;
        public static int Max(int a, int b) => Math.Max(a, b);
        public static float Max(params float[] values) => values.DefaultIfEmpty().Max();
        public static int Max(params int[] values) => values.DefaultIfEmpty().Max();
        public static float Ceil(float f) => (float)Math.Ceiling(f);
        public static float Floor(float f) => (float)Math.Floor(f);
        public static float Round(float f) => (float)Math.Round(f);
        public static int CeilToInt(float f) => (int)Ceil(f);
        public static int FloorToInt(float f) => (int)Floor(f);
        public static int RoundToInt(float f) => (int)Round(f);
        public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
        public static int Clamp(int value, int min, int max) => value < min ? min : Min(value, max);
        public static float Clamp01(float value) => Clamp(value, 0, 1);
        public static float Lerp(float a, float b, float t) => LerpUnclamped(a, b, Clamp01(t));
        public static float LerpUnclamped(float a, float b, float t) => a + ((b - a) * t);
        public static float LerpAngle(float a, float b, float t) => a + (DeltaAngle(a, b) * Clamp01(t));
        public static float InverseLerp(float a, float b, float value) => a == b ? 0 : Clamp01((value - a) / (b - a));
        public static float SmoothStep(float from, float to, float t) => Lerp(from, to, Pow(Clamp01(t), 2) * (3 - (2 * Clamp01(t))));
        public static float MoveTowards(float current, float target, float maxDelta) => Abs(target - current) <= maxDelta ? target : current + (Sign(target - current) * maxDelta);
        public static float Repeat(float t, float length) => Clamp(t - (Floor(t / length) * length), 0, length);
        public static float PingPong(float t, float length) => length - Abs(Repeat(t, length * 2) - length);
        public static float DeltaAngle(float current, float target) => 180 - Repeat(180 - (target - current), 360);
        public static bool Approximately(float a, float b) => Abs(b - a) < Max(1e-6f * Max(Abs(a), Abs(b)), Epsilon * 8);
        public static bool IsPowerOfTwo(int value) => (value & (value - 1)) == 0;
        public static int NextPowerOfTwo(int value) => value <= 1 ? value : 2 * NextPowerOfTwo((value + 1) / 2);
        public static float GammaToLinearSpace(float value) => value <= 0.04045f ? value / 12.92f : Pow((value + 0.055f) / 1.055f, 2.4f);
        public static float LinearToGammaSpace(float value) => value <= 0.0031308f ? value * 12.92f : (1.055f * Pow(value, 1 / 2.4f)) - 0.055f;
    }

    public static partial class Random
    {
        static System.Random source = new();

        public static float value => (float)Engine.OnMain(source).NextDouble();
        public static Vector3 onUnitSphere => insideUnitSphere.normalized;
        public static Vector3 insideUnitSphere => InsideUnitBall(Vector3.one);
        public static Vector2 insideUnitCircle => InsideUnitBall(Vector2.one);
        public static Quaternion rotation => Quaternion.AngleAxis(Range(0f, 360f), onUnitSphere);

        public static void InitState(int seed) => source = new System.Random(Engine.OnMain(seed));
        public static float Range(float minInclusive, float maxInclusive) => Mathf.Lerp(minInclusive, maxInclusive, value);
        public static int Range(int minInclusive, int maxExclusive) => minInclusive + (int)(((long)maxExclusive - minInclusive) * Engine.OnMain(source).NextDouble());
        public static Color ColorHSV() => Color.HSVToRGB(value, value, value);

        static Vector3 InsideUnitBall(Vector3 axes)
        {
            var point = Vector3.Scale(axes, new Vector3(Range(-1f, 1f), Range(-1f, 1f), Range(-1f, 1f)));
            return point.sqrMagnitude <= 1 ? point : InsideUnitBall(axes);
        }
    }
}
