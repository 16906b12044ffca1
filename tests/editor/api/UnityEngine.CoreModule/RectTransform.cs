using StandIn;

namespace UnityEngine
{
    /// <summary>It holds its values, but nothing is laid out.</summary>
    public sealed partial class RectTransform : Transform
    {
        internal new class Storage : Transform.Storage
        {
            public Vector2 m_AnchorMin = new(0.5f, 0.5f);
            public Vector2 m_AnchorMax = new(0.5f, 0.5f);
            public Vector2 m_AnchoredPosition;
            public Vector2 m_SizeDelta = new(100, 100);
        }

        internal new Storage Stored => (Storage)StorageFor();

        public Vector2 anchorMin { get => Stored.m_AnchorMin; set => Stored.m_AnchorMin = value; }
        public Vector2 anchorMax { get => Stored.m_AnchorMax; set => Stored.m_AnchorMax = value; }
        public Vector2 anchoredPosition { get => Stored.m_AnchoredPosition; set => Stored.m_AnchoredPosition = value; }
        public Vector2 sizeDelta { get => Stored.m_SizeDelta; set => Stored.m_SizeDelta = value; }

        /// <summary>As in Unity, adding one destroys the plain transform.</summary>
        internal static RectTransform Replace(Transform plain)
        {
            var made = Objects.Create<RectTransform>();
            Serializer.Everything.Restore(made, Serializer.Everything.Capture(plain));
            Hierarchy.Siblings(plain)[Hierarchy.IndexOf(plain)] = made;
            made.gameObject.Stored.m_Component[0] = made;
            foreach (var child in made.Stored.m_Children) child.Stored.m_Father = made;
            Objects.Remove(plain);
            return made;
        }
    }
}
