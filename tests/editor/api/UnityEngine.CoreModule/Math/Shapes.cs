using System;

namespace UnityEngine
{
    public partial struct Rect
    {
        [SerializeField] float m_XMin;
        [SerializeField] float m_YMin;
        [SerializeField] float m_Width;
        [SerializeField] float m_Height;

        public Rect(float x, float y, float width, float height) => (m_XMin, m_YMin, m_Width, m_Height) = (x, y, width, height);
        public Rect(Vector2 position, Vector2 size) : this(position.x, position.y, size.x, size.y) { }

        public static Rect zero => default;

        public float x { get => m_XMin; set => m_XMin = value; }
        public float y { get => m_YMin; set => m_YMin = value; }
        public float width { get => m_Width; set => m_Width = value; }
        public float height { get => m_Height; set => m_Height = value; }
        public float xMin { get => x; set => this = MinMaxRect(value, y, xMax, yMax); }
        public float yMin { get => y; set => this = MinMaxRect(x, value, xMax, yMax); }
        public float xMax { get => x + width; set => width = value - x; }
        public float yMax { get => y + height; set => height = value - y; }
        public Vector2 position { get => new(x, y); set => this = new(value, size); }
        public Vector2 size { get => new(width, height); set => this = new(position, value); }
        public Vector2 center { get => position + (size / 2); set => position = value - (size / 2); }

        public static bool operator ==(Rect lhs, Rect rhs) => lhs.Equals(rhs);
        public static bool operator !=(Rect lhs, Rect rhs) => !lhs.Equals(rhs);

        public static Rect MinMaxRect(float xmin, float ymin, float xmax, float ymax) => new(xmin, ymin, xmax - xmin, ymax - ymin);

        public bool Contains(Vector2 point) => point.x >= x && point.x < xMax && point.y >= y && point.y < yMax;
        public bool Overlaps(Rect other) => other.xMax > x && other.x < xMax && other.yMax > y && other.y < yMax;
        public override bool Equals(object other) => other is Rect rect && position.Equals(rect.position) && size.Equals(rect.size);
        public override int GetHashCode() => HashCode.Combine(position, size);
        public override string ToString() => FormattableString.Invariant($"(x:{x:F2}, y:{y:F2}, width:{width:F2}, height:{height:F2})");
    }

    public partial struct Bounds
    {
        [SerializeField] Vector3 m_Center;
        [SerializeField] Vector3 m_Extents;

        public Bounds(Vector3 center, Vector3 size) => (m_Center, m_Extents) = (center, size / 2);

        public Vector3 center { get => m_Center; set => m_Center = value; }
        public Vector3 extents { get => m_Extents; set => m_Extents = value; }
        public Vector3 size { get => m_Extents * 2; set => m_Extents = value / 2; }
        public Vector3 min { get => center - extents; set => SetMinMax(value, max); }
        public Vector3 max { get => center + extents; set => SetMinMax(min, value); }

        public void SetMinMax(Vector3 min, Vector3 max) => this = new((min + max) / 2, max - min);
        public void Encapsulate(Vector3 point) => SetMinMax(Vector3.Min(min, point), Vector3.Max(max, point));
        public void Encapsulate(Bounds bounds) => SetMinMax(Vector3.Min(min, bounds.min), Vector3.Max(max, bounds.max));
        public Vector3 ClosestPoint(Vector3 point) => Vector3.Max(min, Vector3.Min(max, point));
        public bool Contains(Vector3 point) => ClosestPoint(point).Equals(point);
        public bool Intersects(Bounds bounds) => new Bounds(center, size + bounds.size).Contains(bounds.center);
        public override string ToString() => $"Center: {center}, Extents: {extents}";
    }

    public partial struct Ray
    {
        Vector3 m_Origin;
        Vector3 m_Direction;

        public Ray(Vector3 origin, Vector3 direction) => (m_Origin, m_Direction) = (origin, direction.normalized);

        public Vector3 origin { get => m_Origin; set => m_Origin = value; }
        public Vector3 direction { get => m_Direction; set => m_Direction = value.normalized; }

        public Vector3 GetPoint(float distance) => origin + (direction * distance);
        public override string ToString() => $"Origin: {origin}, Dir: {direction}";
    }
}
