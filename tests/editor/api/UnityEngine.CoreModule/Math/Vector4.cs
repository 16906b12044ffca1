using System;
using StandIn;

namespace UnityEngine
{
    public partial struct Vector4 : IEquatable<Vector4>, IFormattable
    {
        public const float kEpsilon = 1e-5f;

        public float x;
        public float y;
        public float z;
        public float w;

        public Vector4(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public Vector4(float x, float y, float z) : this(x, y, z, 0) { }

        public static Vector4 zero => default;
        public static Vector4 one => new(1, 1, 1, 1);

        public float sqrMagnitude => (x * x) + (y * y) + (z * z) + (w * w);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);

        public float this[int index]
        {
            get => index switch { 0 => x, 1 => y, 2 => z, 3 => w, _ => throw new IndexOutOfRangeException("Invalid Vector4 index!") };
            set => this = new(index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z, index == 3 ? value : w);
        }

        public static Vector4 operator +(Vector4 a, Vector4 b) => new(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
        public static Vector4 operator -(Vector4 a, Vector4 b) => new(a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w);
        public static Vector4 operator *(Vector4 a, float d) => new(a.x * d, a.y * d, a.z * d, a.w * d);
        public static Vector4 operator *(float d, Vector4 a) => a * d;
        public static Vector4 operator /(Vector4 a, float d) => new(a.x / d, a.y / d, a.z / d, a.w / d);
        public static Vector4 operator -(Vector4 a) => new(-a.x, -a.y, -a.z, -a.w);

        public static float Distance(Vector4 a, Vector4 b) => (a - b).magnitude;
        public static Vector4 Scale(Vector4 a, Vector4 b) => new(a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w);
        public static Vector4 Min(Vector4 lhs, Vector4 rhs) => new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z), Mathf.Min(lhs.w, rhs.w));
        public static Vector4 Max(Vector4 lhs, Vector4 rhs) => new(Mathf.Max(lhs.x, rhs.x), Mathf.Max(lhs.y, rhs.y), Mathf.Max(lhs.z, rhs.z), Mathf.Max(lhs.w, rhs.w));
        public void Scale(Vector4 scale) => this = Scale(this, scale);
        public void Set(float newX, float newY, float newZ, float newW) => this = new(newX, newY, newZ, newW);

        public Vector4 normalized => magnitude > kEpsilon ? this / magnitude : zero;

        public static Vector4 positiveInfinity => one * float.PositiveInfinity;
        public static Vector4 negativeInfinity => one * float.NegativeInfinity;

        public void Normalize() => this = normalized;
        public static float Dot(Vector4 lhs, Vector4 rhs) => (lhs.x * rhs.x) + (lhs.y * rhs.y) + (lhs.z * rhs.z) + (lhs.w * rhs.w);
        public static float SqrMagnitude(Vector4 vector) => vector.sqrMagnitude;
        public static Vector4 Lerp(Vector4 a, Vector4 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
        public static Vector4 LerpUnclamped(Vector4 a, Vector4 b, float t) => a + ((b - a) * t);
        public static Vector4 MoveTowards(Vector4 current, Vector4 target, float maxDistanceDelta) =>
            Distance(current, target) <= maxDistanceDelta ? target : current + ((target - current).normalized * maxDistanceDelta);

        public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z, 0);
        public static implicit operator Vector3(Vector4 v) => new(v.x, v.y, v.z);
        public static implicit operator Vector4(Vector2 v) => new(v.x, v.y, 0, 0);
        public static implicit operator Vector2(Vector4 v) => new(v.x, v.y);

        public static bool operator ==(Vector4 lhs, Vector4 rhs) => (lhs - rhs).sqrMagnitude < kEpsilon * kEpsilon;
        public static bool operator !=(Vector4 lhs, Vector4 rhs) => !(lhs == rhs);

        public bool Equals(Vector4 other) => x.Equals(other.x) && y.Equals(other.y) && z.Equals(other.z) && w.Equals(other.w);
        public override bool Equals(object other) => other is Vector4 value && Equals(value);
        public override int GetHashCode() => HashCode.Combine(x, y, z, w);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) => Numbers.List(format ?? "F2", formatProvider, x, y, z, w);
    }
}
