using System;
using StandIn;

namespace UnityEngine
{
    public partial struct Vector2Int : IEquatable<Vector2Int>, IFormattable
    {
        [SerializeField] int m_X;
        [SerializeField] int m_Y;

        public Vector2Int(int x, int y) => (m_X, m_Y) = (x, y);

        public int x { get => m_X; set => m_X = value; }
        public int y { get => m_Y; set => m_Y = value; }

        public static Vector2Int up => new(0, 1);
        public static Vector2Int down => new(0, -1);
        public static Vector2Int left => new(-1, 0);
        public static Vector2Int right => new(1, 0);
        public static Vector2Int zero => default;
        public static Vector2Int one => new(1, 1);

        public int sqrMagnitude => (x * x) + (y * y);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);

        public int this[int index]
        {
            get => index switch { 0 => x, 1 => y, _ => throw new IndexOutOfRangeException("Invalid Vector2Int index!") };
            set => this = new(index == 0 ? value : x, index == 1 ? value : y);
        }

        public static Vector2Int operator +(Vector2Int a, Vector2Int b) => new(a.x + b.x, a.y + b.y);
        public static Vector2Int operator -(Vector2Int a, Vector2Int b) => new(a.x - b.x, a.y - b.y);
        public static Vector2Int operator *(Vector2Int a, int d) => new(a.x * d, a.y * d);
        public static Vector2Int operator *(int d, Vector2Int a) => a * d;
        public static Vector2Int operator /(Vector2Int a, int d) => new(a.x / d, a.y / d);
        public static Vector2Int operator -(Vector2Int a) => new(-a.x, -a.y);

        public static float Distance(Vector2Int a, Vector2Int b) => (a - b).magnitude;
        public static Vector2Int Scale(Vector2Int a, Vector2Int b) => new(a.x * b.x, a.y * b.y);
        public static Vector2Int Min(Vector2Int lhs, Vector2Int rhs) => new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y));
        public static Vector2Int Max(Vector2Int lhs, Vector2Int rhs) => new(Mathf.Max(lhs.x, rhs.x), Mathf.Max(lhs.y, rhs.y));
        public void Scale(Vector2Int scale) => this = Scale(this, scale);
        public void Set(int newX, int newY) => this = new(newX, newY);
        public static Vector2Int FloorToInt(Vector2 v) => new(Mathf.FloorToInt(v.x), Mathf.FloorToInt(v.y));
        public static Vector2Int CeilToInt(Vector2 v) => new(Mathf.CeilToInt(v.x), Mathf.CeilToInt(v.y));
        public static Vector2Int RoundToInt(Vector2 v) => new(Mathf.RoundToInt(v.x), Mathf.RoundToInt(v.y));

        public static implicit operator Vector2(Vector2Int v) => new(v.x, v.y);

        public static bool operator ==(Vector2Int lhs, Vector2Int rhs) => lhs.Equals(rhs);
        public static bool operator !=(Vector2Int lhs, Vector2Int rhs) => !(lhs == rhs);

        public bool Equals(Vector2Int other) => x.Equals(other.x) && y.Equals(other.y);
        public override bool Equals(object other) => other is Vector2Int value && Equals(value);
        public override int GetHashCode() => HashCode.Combine(x, y);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) => Numbers.List(format, formatProvider, x, y);
    }

    public partial struct Vector3Int : IEquatable<Vector3Int>, IFormattable
    {
        [SerializeField] int m_X;
        [SerializeField] int m_Y;
        [SerializeField] int m_Z;

        public Vector3Int(int x, int y, int z) => (m_X, m_Y, m_Z) = (x, y, z);

        public int x { get => m_X; set => m_X = value; }
        public int y { get => m_Y; set => m_Y = value; }
        public int z { get => m_Z; set => m_Z = value; }

        public static Vector3Int up => new(0, 1, 0);
        public static Vector3Int down => new(0, -1, 0);
        public static Vector3Int left => new(-1, 0, 0);
        public static Vector3Int right => new(1, 0, 0);
        public static Vector3Int forward => new(0, 0, 1);
        public static Vector3Int back => new(0, 0, -1);
        public static Vector3Int zero => default;
        public static Vector3Int one => new(1, 1, 1);

        public int sqrMagnitude => (x * x) + (y * y) + (z * z);
        public float magnitude => Mathf.Sqrt(sqrMagnitude);

        public int this[int index]
        {
            get => index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException("Invalid Vector3Int index!") };
            set => this = new(index == 0 ? value : x, index == 1 ? value : y, index == 2 ? value : z);
        }

        public static Vector3Int operator +(Vector3Int a, Vector3Int b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3Int operator -(Vector3Int a, Vector3Int b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3Int operator *(Vector3Int a, int d) => new(a.x * d, a.y * d, a.z * d);
        public static Vector3Int operator *(int d, Vector3Int a) => a * d;
        public static Vector3Int operator /(Vector3Int a, int d) => new(a.x / d, a.y / d, a.z / d);
        public static Vector3Int operator -(Vector3Int a) => new(-a.x, -a.y, -a.z);

        public static float Distance(Vector3Int a, Vector3Int b) => (a - b).magnitude;
        public static Vector3Int Scale(Vector3Int a, Vector3Int b) => new(a.x * b.x, a.y * b.y, a.z * b.z);
        public static Vector3Int Min(Vector3Int lhs, Vector3Int rhs) => new(Mathf.Min(lhs.x, rhs.x), Mathf.Min(lhs.y, rhs.y), Mathf.Min(lhs.z, rhs.z));
        public static Vector3Int Max(Vector3Int lhs, Vector3Int rhs) => new(Mathf.Max(lhs.x, rhs.x), Mathf.Max(lhs.y, rhs.y), Mathf.Max(lhs.z, rhs.z));
        public void Scale(Vector3Int scale) => this = Scale(this, scale);
        public void Set(int newX, int newY, int newZ) => this = new(newX, newY, newZ);
        public static Vector3Int FloorToInt(Vector3 v) => new(Mathf.FloorToInt(v.x), Mathf.FloorToInt(v.y), Mathf.FloorToInt(v.z));
        public static Vector3Int CeilToInt(Vector3 v) => new(Mathf.CeilToInt(v.x), Mathf.CeilToInt(v.y), Mathf.CeilToInt(v.z));
        public static Vector3Int RoundToInt(Vector3 v) => new(Mathf.RoundToInt(v.x), Mathf.RoundToInt(v.y), Mathf.RoundToInt(v.z));

        public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);

        public static bool operator ==(Vector3Int lhs, Vector3Int rhs) => lhs.Equals(rhs);
        public static bool operator !=(Vector3Int lhs, Vector3Int rhs) => !(lhs == rhs);

        public bool Equals(Vector3Int other) => x.Equals(other.x) && y.Equals(other.y) && z.Equals(other.z);
        public override bool Equals(object other) => other is Vector3Int value && Equals(value);
        public override int GetHashCode() => HashCode.Combine(x, y, z);
        public override string ToString() => ToString(null, null);
        public string ToString(string format) => ToString(format, null);
        public string ToString(string format, IFormatProvider formatProvider) => Numbers.List(format, formatProvider, x, y, z);
    }
}
