using System.Collections;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public enum Space { World, Self }

    [DisallowMultipleComponent]
    public partial class Transform : Component, IEnumerable
    {
        internal new class Storage : Component.Storage
        {
            public Quaternion m_LocalRotation = Quaternion.identity;
            public Vector3 m_LocalPosition;
            public Vector3 m_LocalScale = Vector3.one;
            public List<Transform> m_Children = new();
            public Transform m_Father;
            /// <summary>Set on the roots of a scene only.</summary>
            internal SceneRoots scene;
        }

        protected Transform() { }

        internal new Storage Stored => (Storage)StorageFor();

        public Vector3 localPosition { get => Stored.m_LocalPosition; set => Stored.m_LocalPosition = value; }
        public Quaternion localRotation { get => Stored.m_LocalRotation; set => Stored.m_LocalRotation = value.normalized; }
        public Vector3 localScale { get => Stored.m_LocalScale; set => Stored.m_LocalScale = value; }
        public Vector3 localEulerAngles { get => localRotation.eulerAngles; set => localRotation = Quaternion.Euler(value); }
        public Vector3 eulerAngles { get => rotation.eulerAngles; set => rotation = Quaternion.Euler(value); }

        public Vector3 position
        {
            get => ((Storage)StorageFor()).m_Father?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = parent?.InverseTransformPoint(value) ?? value;
        }

        public Quaternion rotation
        {
            get => parent ? parent.rotation * localRotation : localRotation;
            set => localRotation = parent ? Quaternion.Inverse(parent.rotation) * value : value;
        }

        public Vector3 lossyScale => Ancestry().Aggregate(Vector3.one, (scale, each) => Vector3.Scale(scale, each.localScale));
        public Vector3 right { get => rotation * Vector3.right; set => rotation = Quaternion.FromToRotation(Vector3.right, value); }
        public Vector3 up { get => rotation * Vector3.up; set => rotation = Quaternion.FromToRotation(Vector3.up, value); }
        public Vector3 forward { get => rotation * Vector3.forward; set => rotation = Quaternion.LookRotation(value); }
        public Matrix4x4 localToWorldMatrix => Matrix4x4.TRS(position, rotation, lossyScale);
        public Transform parent { get => Stored.m_Father; set => SetParent(value); }
        public Transform root => parent ? Ancestry().Last() : this;
        public int childCount => Stored.m_Children.Count;
        public int hierarchyCount => Hierarchy.Below(root).Count();

        public void SetParent(Transform p) => SetParent(p, true);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            parent = parent ? parent : null;
            if (parent == this.parent || (parent && parent.IsChildOf(this))) return;
            var (place, turn, size) = worldPositionStays ? (position, rotation, lossyScale) : default;
            Hierarchy.Move(this, parent, root.Stored.scene);
            if (worldPositionStays)
            {
                SetPositionAndRotation(place, turn);
                localScale = Divide(size, parent?.lossyScale ?? Vector3.one);
            }
            Scripts.Refresh(gameObject);
        }

        public Transform GetChild(int index) => (uint)index < childCount ? Stored.m_Children[index] : throw new UnityException("Transform child out of bounds");
        public int GetSiblingIndex() => Hierarchy.IndexOf(this);
        public void SetAsFirstSibling() => SetSiblingIndex(0);
        public void SetAsLastSibling() => SetSiblingIndex(int.MaxValue);
        public bool IsChildOf(Transform parent) => Ancestry().Contains(parent);
        public void DetachChildren() => Stored.m_Children.ToList().ForEach(child => child.SetParent(null));

        public void SetSiblingIndex(int index)
        {
            var siblings = Hierarchy.Siblings(this);
            siblings.RemoveAt(GetSiblingIndex());
            siblings.Insert((uint)index < siblings.Count ? index : siblings.Count, this);
        }

        public Transform Find(string n)
        {
            if (n.Length == 0) return this;
            string[] steps = n.Split('/', 2);
            return Stored.m_Children.Where(child => child.name == steps[0]).Select(child => steps.Length == 1 ? child : child.Find(steps[1])).FirstOrDefault(found => found);
        }

        public IEnumerator GetEnumerator()
        {
            for (int i = 0; i < childCount; i++) yield return GetChild(i);
        }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);
        public void SetLocalPositionAndRotation(Vector3 localPosition, Quaternion localRotation) => (this.localPosition, this.localRotation) = (localPosition, localRotation);
        public void GetPositionAndRotation(out Vector3 position, out Quaternion rotation) => (position, rotation) = (this.position, this.rotation);

        public void Translate(Vector3 translation) => Translate(translation, Space.Self);
        public void Translate(Vector3 translation, Space relativeTo) => position += relativeTo == Space.Self ? TransformDirection(translation) : translation;
        public void Translate(float x, float y, float z) => Translate(new Vector3(x, y, z));
        public void Translate(float x, float y, float z, Space relativeTo) => Translate(new Vector3(x, y, z), relativeTo);
        public void Rotate(Vector3 eulers) => Rotate(eulers, Space.Self);
        public void Rotate(Vector3 eulers, Space relativeTo) => Turn(Quaternion.Euler(eulers), relativeTo);
        public void Rotate(float xAngle, float yAngle, float zAngle) => Rotate(new Vector3(xAngle, yAngle, zAngle));
        public void Rotate(float xAngle, float yAngle, float zAngle, Space relativeTo) => Rotate(new Vector3(xAngle, yAngle, zAngle), relativeTo);
        public void Rotate(Vector3 axis, float angle) => Rotate(axis, angle, Space.Self);
        public void Rotate(Vector3 axis, float angle, Space relativeTo) => Turn(Quaternion.AngleAxis(angle, axis), relativeTo);
        public void LookAt(Transform target) => LookAt(target.position);
        public void LookAt(Vector3 worldPosition) => LookAt(worldPosition, Vector3.up);
        public void LookAt(Vector3 worldPosition, Vector3 worldUp) => rotation = Quaternion.LookRotation(worldPosition - position, worldUp);

        public void RotateAround(Vector3 point, Vector3 axis, float angle)
        {
            position = point + (Quaternion.AngleAxis(angle, axis) * (position - point));
            Rotate(axis, angle, Space.World);
        }

        public Vector3 TransformDirection(Vector3 direction) => rotation * direction;
        public Vector3 InverseTransformDirection(Vector3 direction) => Quaternion.Inverse(rotation) * direction;
        public Vector3 TransformVector(Vector3 vector) => TransformPoint(vector) - position;
        public Vector3 TransformPoint(float x, float y, float z) => TransformPoint(new Vector3(x, y, z));

        public Vector3 TransformPoint(Vector3 position) =>
            Ancestry().Aggregate(position, (point, each) => each.localPosition + (each.localRotation * Vector3.Scale(each.localScale, point)));

        public Vector3 InverseTransformPoint(Vector3 position) =>
            Ancestry().Reverse().Aggregate(position, (point, each) => Divide(Quaternion.Inverse(each.localRotation) * (point - each.localPosition), each.localScale));

        /// <summary>This transform, then its parents.</summary>
        internal IEnumerable<Transform> Ancestry()
        {
            for (var each = this; each is not null; each = each.parent) yield return each;
        }

        static Vector3 Divide(Vector3 a, Vector3 b) => new(b.x == 0 ? 0 : a.x / b.x, b.y == 0 ? 0 : a.y / b.y, b.z == 0 ? 0 : a.z / b.z);

        void Turn(Quaternion turn, Space relativeTo) => rotation = relativeTo == Space.Self ? rotation * turn : turn * rotation;
    }
}
