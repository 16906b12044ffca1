using System;
using System.Linq;

namespace UnityEngine
{
    public partial struct Matrix4x4
    {
        public float m00, m10, m20, m30;
        public float m01, m11, m21, m31;
        public float m02, m12, m22, m32;
        public float m03, m13, m23, m33;

        public Matrix4x4(Vector4 column0, Vector4 column1, Vector4 column2, Vector4 column3)
        {
            (m00, m10, m20, m30) = (column0.x, column0.y, column0.z, column0.w);
            (m01, m11, m21, m31) = (column1.x, column1.y, column1.z, column1.w);
            (m02, m12, m22, m32) = (column2.x, column2.y, column2.z, column2.w);
            (m03, m13, m23, m33) = (column3.x, column3.y, column3.z, column3.w);
        }

        public static Matrix4x4 zero => default;
        public static Matrix4x4 identity => Scale(Vector3.one);

        public Matrix4x4 transpose => new(GetRow(0), GetRow(1), GetRow(2), GetRow(3));
        public Quaternion rotation => Quaternion.LookRotation(Valid.GetColumn(2), GetColumn(1));
        public Vector3 lossyScale => new(Valid.GetColumn(0).magnitude, GetColumn(1).magnitude, GetColumn(2).magnitude);

        /// <summary>Where Unity can crash on a matrix that is no transform, this logs its assertion.</summary>
        Matrix4x4 Valid
        {
            get
            {
                Debug.Assert(ValidTRS(), "Assertion failed on expression: 'ValidTRS()'");
                return this;
            }
        }

        public float this[int row, int column] => GetColumn(column)[row];

        public static Vector4 operator *(Matrix4x4 lhs, Vector4 vector) =>
            (lhs.GetColumn(0) * vector.x) + (lhs.GetColumn(1) * vector.y) + (lhs.GetColumn(2) * vector.z) + (lhs.GetColumn(3) * vector.w);

        public static Matrix4x4 operator *(Matrix4x4 lhs, Matrix4x4 rhs) => new(lhs * rhs.GetColumn(0), lhs * rhs.GetColumn(1), lhs * rhs.GetColumn(2), lhs * rhs.GetColumn(3));

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            new(q * Vector3.right * s.x, q * Vector3.up * s.y, q * Vector3.forward * s.z, new Vector4(pos.x, pos.y, pos.z, 1));

        public static Matrix4x4 Translate(Vector3 vector) => TRS(vector, Quaternion.identity, Vector3.one);
        public static Matrix4x4 Rotate(Quaternion q) => TRS(Vector3.zero, q, Vector3.one);
        public static Matrix4x4 Scale(Vector3 vector) => TRS(Vector3.zero, Quaternion.identity, vector);

        public bool ValidTRS() => GetRow(3) == new Vector4(0, 0, 0, 1);
        public Vector3 GetPosition() => GetColumn(3);
        public Vector3 MultiplyPoint(Vector3 point) => MultiplyPoint3x4(point) / (Vector3.Dot(GetRow(3), point) + m33);
        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + GetPosition();
        public Vector3 MultiplyVector(Vector3 vector) => this * (Vector4)vector;
        public Vector4 GetRow(int index) => new(this[index, 0], this[index, 1], this[index, 2], this[index, 3]);

        public Vector4 GetColumn(int index) => index switch
        {
            0 => new Vector4(m00, m10, m20, m30),
            1 => new Vector4(m01, m11, m21, m31),
            2 => new Vector4(m02, m12, m22, m32),
            3 => new Vector4(m03, m13, m23, m33),
            _ => throw new IndexOutOfRangeException("Invalid column index!"),
        };

        public override string ToString() =>
            string.Concat(Enumerable.Range(0, 4).Select(GetRow).Select(row => FormattableString.Invariant($"{row.x:F5}\t{row.y:F5}\t{row.z:F5}\t{row.w:F5}\n")));
    }
}
