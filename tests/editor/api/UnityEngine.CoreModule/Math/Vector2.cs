using System;
using StandIn;

namespace UnityEngine
{
    public partial struct Vector2 : IEquatable<Vector2>, IFormattable
    {
        public const float kEpsilon = 1e-5f;

        public float x;
        public float y;

        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        public static Vector2 up => new(0, 1);
        public static Vector2 down => new(0, -1);
        public static Vector2 left => new(-1, 0);
        public static Vector2 right => new(1, 0);
        public static Vector2 zero => default;
        public static Vector2 one => new(1, 1);

        public float sqrMagnitude => (x * x) + (y * y);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);

        public float this[int index]
        {
            get => index switch { 0 => x, 1 => y, _ => throw new IndexOutOfRangeException("Invalid Vector2 index!") };
            set => this = new(index == 0 ? value : x, index == 1 ? value : y);
        }

        public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);
        public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);
        public static Vector2 operator *(Vector2 a, float d) => new(a.x * d, a.y * d);
        public static Vector2 operator *(float d, Vector2 a) => a * d;
        public static Vector2 operator /(Vector2 a, float d) => new(a.x / d, a.y / d);
        public static Vector2 operator -(Vector2 a) => new(-a.x, -a.y);

        public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
        public static Vector2 Scale(Vector2 a, Vector2 b) => new(a.x * b.x, a.y * b.y);
        public static Vector2 Min(Vector2 lhs, Vector2 rhs) => new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y));
        public static Vector2 Max(Vector2 lhs, Vector2 rhs) => new(Mathf.Max(lhs.x, rhs.x), Mathf.Max(lhs.y, rhs.y));
        public void Scale(Vector2 scale) => this = Scale(this, scale);
        public void Set(float newX, float newY) => this = new(newX, newY);

        public Vector2 normalized => magnitude > kEpsilon ? this / magnitude : zero;

        public static Vector2 positiveInfinity => one * float.PositiveInfinity;
        public static Vector2 negativeInfinity => one * float.NegativeInfinity;

        public void Normalize() => this = normalized;
        public static float Dot(Vector2 lhs, Vector2 rhs) => (lhs.x * rhs.x) + (lhs.y * rhs.y);
        public static float SqrMagnitude(Vector2 vector) => vector.sqrMagnitude;
        public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
        public static Vector2 LerpUnclamped(Vector2 a, Vector2 b, float t) => a + ((b - a) * t);
        public static Vector2 MoveTowards(Vector2 current, Vector2 target, float maxDistanceDelta) =>
            Distance(current, target) <= maxDistanceDelta ? target : current + ((target - current).normalized * maxDistanceDelta);
        public static Vector2 ClampMagnitude(Vector2 vector, float maxLength) => vector.magnitude > maxLength ? vector.normalized * maxLength : vector;
        public static Vector2 Reflect(Vector2 inDirection, Vector2 inNormal) => inDirection - (2 * Dot(inDirection, inNormal) * inNormal);
        public static float Angle(Vector2 from, Vector2 to) =>
            from == zero || to == zero ? 0 : (float)Math.Acos(Mathf.Clamp(Dot(from, to) / Mathf.Sqrt(from.sqrMagnitude * to.sqrMagnitude), -1, 1)) * Mathf.Rad2Deg;
        public static float SignedAngle(Vector2 from, Vector2 to) => Vector3.SignedAngle(from, to, Vector3.forward);
        public static Vector2 Perpendicular(Vector2 inDirection) => new(-inDirection.y, inDirection.x);

        public static Vector2 operator *(Vector2 a, Vector2 b) => Scale(a, b);
        public static Vector2 operator /(Vector2 a, Vector2 b) => new(a.x / b.x, a.y / b.y);
        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new(v.x, v.y, 0);

        public static bool operator ==(Vector2 lhs, Vector2 rhs) => (lhs - rhs).sqrMagnitude < kEpsilon * kEpsilon;
        public static bool operator !=(Vector2 lhs, Vector2 rhs) => !(lhs == rhs);

        public bool Equals(Vector2 other) => x.Equals(other.x) && y.Equals(other.y);
        public override bool Equals(object other) => other is Vector2 value && Equals(value);
        public override int GetHashCode() => HashCode.Combine(x, y);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) => Numbers.List(format ?? "F2", formatProvider, x, y);
    }
}
