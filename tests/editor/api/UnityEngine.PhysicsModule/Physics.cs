using System;
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UnityEditor.CoreModule")]

namespace UnityEngine
{
    public enum ForceMode { Force = 0, Impulse = 1, VelocityChange = 2, Acceleration = 5 }

    public enum RigidbodyInterpolation { None, Interpolate, Extrapolate }

    public enum CollisionDetectionMode { Discrete, Continuous, ContinuousDynamic, ContinuousSpeculative }

    [Flags]
    public enum RigidbodyConstraints
    {
        None = 0, FreezePositionX = 2, FreezePositionY = 4, FreezePositionZ = 8, FreezePosition = 14,
        FreezeRotationX = 16, FreezeRotationY = 32, FreezeRotationZ = 64, FreezeRotation = 112, FreezeAll = 126,
    }

    /// <summary>Bodies hold their values, but nothing is simulated.</summary>
    public partial class Physics
    {
        public static Vector3 gravity { get => PhysicsManager.Instance.Stored.m_Gravity; set => PhysicsManager.Instance.Stored.m_Gravity = value; }
    }

    /// <summary>The object in ProjectSettings/DynamicsManager.asset.</summary>
    internal sealed class PhysicsManager : Object
    {
        internal new class Storage : Object.Storage
        {
            public Vector3 m_Gravity = new(0, -9.81f, 0);
        }

        public static PhysicsManager Instance => BuiltIn.Get<PhysicsManager>(nameof(PhysicsManager));

        internal new Storage Stored => (Storage)StorageFor();
    }

    [DisallowMultipleComponent]
    public partial class Rigidbody : Component
    {
        internal new class Storage : Component.Storage
        {
            public float m_Mass = 1;
            public float m_Drag;
            public float m_AngularDrag = 0.05f;
            public bool m_UseGravity = true;
            public bool m_IsKinematic;
            public RigidbodyInterpolation m_Interpolate;
            public RigidbodyConstraints m_Constraints;
            public CollisionDetectionMode m_CollisionDetection;
            internal Vector3 velocity;
            internal Vector3 angularVelocity;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public float mass { get => Stored.m_Mass; set => Stored.m_Mass = Mathf.Clamp(value, 1e-7f, 1e9f); }
        public float drag { get => Stored.m_Drag; set => Stored.m_Drag = value; }
        public float angularDrag { get => Stored.m_AngularDrag; set => Stored.m_AngularDrag = value; }
        public bool useGravity { get => Stored.m_UseGravity; set => Stored.m_UseGravity = value; }
        public bool isKinematic { get => Stored.m_IsKinematic; set => Stored.m_IsKinematic = value; }
        public RigidbodyInterpolation interpolation { get => Stored.m_Interpolate; set => Stored.m_Interpolate = value; }
        public RigidbodyConstraints constraints { get => Stored.m_Constraints; set => Stored.m_Constraints = value; }
        public CollisionDetectionMode collisionDetectionMode { get => Stored.m_CollisionDetection; set => Stored.m_CollisionDetection = value; }
        public Vector3 velocity { get => Stored.velocity; set => Stored.velocity = value; }
        public Vector3 angularVelocity { get => Stored.angularVelocity; set => Stored.angularVelocity = value; }
        public Vector3 position { get => transform.position; set => transform.position = value; }
        public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }
#if UNITY_6000_0_OR_NEWER
        public Vector3 linearVelocity { get => velocity; set => velocity = value; }
        public float linearDamping { get => drag; set => drag = value; }
        public float angularDamping { get => angularDrag; set => angularDrag = value; }
#endif

        public bool freezeRotation
        {
            get => constraints.HasFlag(RigidbodyConstraints.FreezeRotation);
            set => constraints = value ? constraints | RigidbodyConstraints.FreezeRotation : constraints & ~RigidbodyConstraints.FreezeRotation;
        }

        public void AddForce(Vector3 force) => AddForce(force, ForceMode.Force);
        public void AddForce(Vector3 force, ForceMode mode) => velocity += Change(force, mode);
        public void AddForce(float x, float y, float z) => AddForce(new Vector3(x, y, z));
        public void AddForce(float x, float y, float z, ForceMode mode) => AddForce(new Vector3(x, y, z), mode);
        public void AddTorque(Vector3 torque) => AddTorque(torque, ForceMode.Force);
        public void AddTorque(Vector3 torque, ForceMode mode) => angularVelocity += Change(torque, mode);
        public void MovePosition(Vector3 position) => this.position = position;
        public void MoveRotation(Quaternion rot) => rotation = rot;
        public bool IsSleeping() => velocity == Vector3.zero && angularVelocity == Vector3.zero;

        Vector3 Change(Vector3 push, ForceMode mode) =>
            push * (mode is ForceMode.Force or ForceMode.Acceleration ? Time.fixedDeltaTime : 1) / (mode is ForceMode.Force or ForceMode.Impulse ? mass : 1);
    }

    public partial class Collider : Component
    {
        internal new class Storage : Component.Storage
        {
            public bool m_IsTrigger;
            public bool m_Enabled = true;
            public Vector3 m_Center;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public bool enabled { get => Stored.m_Enabled; set => Stored.m_Enabled = value; }
        public bool isTrigger { get => Stored.m_IsTrigger; set => Stored.m_IsTrigger = value; }
        public Rigidbody attachedRigidbody => GetComponentInParent<Rigidbody>();
        public Bounds bounds => new(transform.TransformPoint(Stored.m_Center), Vector3.Scale(transform.lossyScale, Size));

        internal virtual Vector3 Size => Vector3.one;
    }

    public partial class BoxCollider : Collider
    {
        internal new class Storage : Collider.Storage
        {
            public Vector3 m_Size = Vector3.one;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public Vector3 center { get => Stored.m_Center; set => Stored.m_Center = value; }
        public Vector3 size { get => Stored.m_Size; set => Stored.m_Size = value; }

        internal override Vector3 Size => size;
    }

    public partial class SphereCollider : Collider
    {
        internal new class Storage : Collider.Storage
        {
            public float m_Radius = 0.5f;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public Vector3 center { get => Stored.m_Center; set => Stored.m_Center = value; }
        public float radius { get => Stored.m_Radius; set => Stored.m_Radius = value; }

        internal override Vector3 Size => Vector3.one * radius * 2;
    }

    public partial class CapsuleCollider : Collider
    {
        internal new class Storage : SphereCollider.Storage
        {
            public float m_Height = 2;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public Vector3 center { get => Stored.m_Center; set => Stored.m_Center = value; }
        public float radius { get => Stored.m_Radius; set => Stored.m_Radius = value; }
        public float height { get => Stored.m_Height; set => Stored.m_Height = value; }

        internal override Vector3 Size => new(radius * 2, height, radius * 2);
    }

    public partial class MeshCollider : Collider
    {
        internal new class Storage : Collider.Storage
        {
            public bool m_Convex;
            public Mesh m_Mesh;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public bool convex { get => Stored.m_Convex; set => Stored.m_Convex = value; }
        public Mesh sharedMesh { get => Stored.m_Mesh; set => Stored.m_Mesh = value; }
    }
}
