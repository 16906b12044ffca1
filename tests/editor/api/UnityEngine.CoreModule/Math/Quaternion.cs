using System;
using StandIn;

namespace UnityEngine
{
    public partial struct Quaternion : IEquatable<Quaternion>, IFormattable
    {
        public float x;
        public float y;
        public float z;
        public float w;

        public Quaternion(float x, float y, float z, float w) => (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static Quaternion identity => new(0, 0, 0, 1);

        public Quaternion normalized => Dot(this, this) < 1e-12f ? identity : From(Parts / Mathf.Sqrt(Dot(this, this)));

        /// <summary>Unity turns about z, then x, then y.</summary>
        public Vector3 eulerAngles
        {
            get
            {
                var (right, up, forward) = (this * Vector3.right, this * Vector3.up, this * Vector3.forward);
                float level = Mathf.Sqrt((forward.x * forward.x) + (forward.z * forward.z));
                return level < 1e-4f
                    ? new Vector3(Degrees(-forward.y, 0), Degrees(-right.z, right.x), 0)
                    : new Vector3(Degrees(-forward.y, level), Degrees(forward.x, forward.z), Degrees(right.y, up.y));
            }
            set => this = Euler(value);
        }

        Vector4 Parts => new(x, y, z, w);

        public float this[int index]
        {
            get => index switch { 0 => x, 1 => y, 2 => z, 3 => w, _ => throw new IndexOutOfRangeException("Invalid Quaternion index!") };
            set => this = new(index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z, index == 3 ? value : w);
        }

        public static Quaternion operator *(Quaternion lhs, Quaternion rhs)
        {
            Vector3 a = lhs.Parts, b = rhs.Parts;
            var axis = (lhs.w * b) + (rhs.w * a) + Vector3.Cross(a, b);
            return new Quaternion(axis.x, axis.y, axis.z, (lhs.w * rhs.w) - Vector3.Dot(a, b));
        }

        public static Vector3 operator *(Quaternion rotation, Vector3 point)
        {
            var twice = 2 * Vector3.Cross(rotation.Parts, point);
            return point + (rotation.w * twice) + Vector3.Cross(rotation.Parts, twice);
        }

        public static Quaternion Euler(float x, float y, float z) => AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);
        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);
        public static Quaternion Inverse(Quaternion rotation) => new(0 - rotation.x, 0 - rotation.y, 0 - rotation.z, rotation.w);
        public static Quaternion Normalize(Quaternion q) => q.normalized;
        public static float Dot(Quaternion a, Quaternion b) => Vector4.Dot(a.Parts, b.Parts);
        public static float Angle(Quaternion a, Quaternion b) => Mathf.Abs(Dot(a, b)) > 0.999999f ? 0 : Mathf.Acos(Mathf.Abs(Dot(a, b))) * 2 * Mathf.Rad2Deg;
        public static Quaternion Lerp(Quaternion a, Quaternion b, float t) => From(Vector4.Lerp(a.Parts, b.Parts * Mathf.Sign(Dot(a, b)), t)).normalized;
        public static Quaternion Slerp(Quaternion a, Quaternion b, float t) => a * AngleAxis(Angle(a, b) * Mathf.Clamp01(t), (Inverse(a) * b).Parts * Mathf.Sign(Dot(a, b)));
        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) => Angle(from, to) == 0 ? to : Slerp(from, to, maxDegreesDelta / Angle(from, to));
        public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);
        public void Normalize() => this = normalized;
        public void Set(float newX, float newY, float newZ, float newW) => this = new(newX, newY, newZ, newW);
        public void ToAngleAxis(out float angle, out Vector3 axis) => (angle, axis) = (Mathf.Acos(w) * 2 * Mathf.Rad2Deg, w == 1 ? Vector3.right : ((Vector3)Parts).normalized);

        public static Quaternion AngleAxis(float angle, Vector3 axis)
        {
            double half = angle * Math.PI / 360;
            var part = axis.normalized * (float)Math.Sin(half);
            return axis == Vector3.zero ? identity : new Quaternion(part.x, part.y, part.z, (float)Math.Cos(half));
        }

        public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection)
        {
            var axis = Vector3.Cross(fromDirection.normalized, toDirection.normalized);
            if (axis == Vector3.zero) axis = Vector3.ProjectOnPlane(Mathf.Abs(fromDirection.normalized.y) < 0.9f ? Vector3.up : Vector3.right, fromDirection);
            return AngleAxis(Vector3.Angle(fromDirection, toDirection), axis);
        }

        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
        {
            var aim = FromToRotation(Vector3.forward, forward);
            return AngleAxis(Vector3.SignedAngle(aim * Vector3.up, Vector3.ProjectOnPlane(upwards, forward), forward), forward) * aim;
        }

        static Quaternion From(Vector4 parts) => new(parts.x, parts.y, parts.z, parts.w);

        static float Degrees(float sine, float cosine) => (float)((Math.Round(Math.Atan2(sine, cosine) * 180 / Math.PI, 4) + 360) % 360);

        public static bool operator ==(Quaternion lhs, Quaternion rhs) => Dot(lhs, rhs) > 0.999999f;
        public static bool operator !=(Quaternion lhs, Quaternion rhs) => !(lhs == rhs);

        public bool Equals(Quaternion other) => x.Equals(other.x) && y.Equals(other.y) && z.Equals(other.z) && w.Equals(other.w);
        public override bool Equals(object other) => other is Quaternion value && Equals(value);
        public override int GetHashCode() => HashCode.Combine(x, y, z, w);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) => Numbers.List(format ?? "F5", formatProvider, x, y, z, w);
    }
}
