using System;
using StandIn;

namespace UnityEngine
{
    public partial struct Vector3 : IEquatable<Vector3>, IFormattable
    {
        public const float kEpsilon = 1e-5f;

        public float x;
        public float y;
        public float z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public Vector3(float x, float y) : this(x, y, 0) { }

        public static Vector3 up => new(0, 1, 0);
        public static Vector3 down => new(0, -1, 0);
        public static Vector3 left => new(-1, 0, 0);
        public static Vector3 right => new(1, 0, 0);
        public static Vector3 forward => new(0, 0, 1);
        public static Vector3 back => new(0, 0, -1);
        public static Vector3 zero => default;
        public static Vector3 one => new(1, 1, 1);

        public float sqrMagnitude => (x * x) + (y * y) + (z * z);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);

        public float this[int index]
        {
            get => index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException("Invalid Vector3 index!") };
            set => this = new(index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z);
        }

        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator *(float d, Vector3 a) => a * d;
        public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);
        public static Vector3 operator -(Vector3 a) => new(-a.x, -a.y, -a.z);

        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3 Min(Vector3 lhs, Vector3 rhs) => new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z));
        public static Vector3 Max(Vector3 lhs, Vector3 rhs) => new(Mathf.Max(lhs.x, rhs.x), Mathf.Max(lhs.y, rhs.y), Mathf.Max(lhs.z, rhs.z));
        public void Scale(Vector3 scale) => this = Scale(this, scale);
        public void Set(float newX, float newY, float newZ) => this = new(newX, newY, newZ);

        public Vector3 normalized => magnitude > kEpsilon ? this / magnitude : zero;

        public static Vector3 positiveInfinity => one * float.PositiveInfinity;
        public static Vector3 negativeInfinity => one * float.NegativeInfinity;

        public void Normalize() => this = normalized;
        public static float Dot(Vector3 lhs, Vector3 rhs) => (lhs.x * rhs.x) + (lhs.y * rhs.y) + (lhs.z * rhs.z);
        public static float SqrMagnitude(Vector3 vector) => vector.sqrMagnitude;
        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
        public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + ((b - a) * t);
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) =>
            Distance(current, target) <= maxDistanceDelta ? target : current + ((target - current).normalized * maxDistanceDelta);
        public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) => vector.magnitude > maxLength ? vector.normalized * maxLength : vector;
        public static Vector3 Reflect(Vector3 inDirection, Vector3 inNormal) => inDirection - (2 * Dot(inDirection, inNormal) * inNormal);
        public static float Angle(Vector3 from, Vector3 to) =>
            from == zero || to == zero ? 0 : (float)Math.Acos(Mathf.Clamp(Dot(from, to) / Mathf.Sqrt(from.sqrMagnitude * to.sqrMagnitude), -1, 1)) * Mathf.Rad2Deg;
        public static float SignedAngle(Vector3 from, Vector3 to, Vector3 axis) => Angle(from, to) * Mathf.Sign(Dot(axis, Cross(from, to)));
        public static float Magnitude(Vector3 vector) => vector.magnitude;
        public static Vector3 Normalize(Vector3 value) => value.normalized;
        public static Vector3 Cross(Vector3 lhs, Vector3 rhs) => new((lhs.y * rhs.z) - (lhs.z * rhs.y), (lhs.z * rhs.x) - (lhs.x * rhs.z), (lhs.x * rhs.y) - (lhs.y * rhs.x));
        public static Vector3 Project(Vector3 vector, Vector3 onNormal) => onNormal == zero ? zero : onNormal * Dot(vector, onNormal) / onNormal.sqrMagnitude;
        public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) => vector - Project(vector, planeNormal);
        public static Vector3 Slerp(Vector3 a, Vector3 b, float t) =>
            Quaternion.Slerp(Quaternion.identity, Quaternion.FromToRotation(a, b), t) * a.normalized * Mathf.Lerp(a.magnitude, b.magnitude, t);

        public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).sqrMagnitude < kEpsilon * kEpsilon;
        public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);

        public bool Equals(Vector3 other) => x.Equals(other.x) && y.Equals(other.y) && z.Equals(other.z);
        public override bool Equals(object other) => other is Vector3 value && Equals(value);
        public override int GetHashCode() => HashCode.Combine(x, y, z);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) => Numbers.List(format ?? "F2", formatProvider, x, y, z);
    }
}
