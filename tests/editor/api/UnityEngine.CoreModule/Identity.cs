using System;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public partial class Object
    {
#if UNITY_6000_4_OR_NEWER
        EntityId m_EntityId;

        internal long NativeId => m_EntityId.Number;

        internal void Bind(long id, IntPtr pointer) => (m_EntityId, m_CachedPtr) = (new EntityId(id), pointer);

#else
        int m_InstanceID;

        internal long NativeId => m_InstanceID;

        internal void Bind(long id, IntPtr pointer) => (m_InstanceID, m_CachedPtr) = (checked((int)id), pointer);

#endif
#if UNITY_6000_5_OR_NEWER
        [Obsolete("GetInstanceID is deprecated. Use GetEntityId instead.", true)]
#endif
        public int GetInstanceID() => (int)Engine.OnMain(NativeId, "EnsureRunningOnMainThread");
#if UNITY_6000_2_OR_NEWER

        public EntityId GetEntityId() => new(Engine.OnMain(NativeId, "EnsureRunningOnMainThread"));
#endif
    }

#if UNITY_6000_2_OR_NEWER
    public struct EntityId : IEquatable<EntityId>
    {
        ulong m_rawData;

        internal EntityId(long number) => m_rawData = (ulong)number;

        public static EntityId None => default;

        internal long Number => (long)m_rawData;

#if UNITY_6000_5_OR_NEWER
        public static ulong ToULong(EntityId entityId) => entityId.m_rawData;

        public static EntityId FromULong(ulong value) => new((long)value);
#else
        public static implicit operator int(EntityId entityId) => (int)entityId.Number;

        public static implicit operator EntityId(int intValue) => new(intValue);
#endif

        public static bool operator ==(EntityId left, EntityId right) => left.Equals(right);

        public static bool operator !=(EntityId left, EntityId right) => !left.Equals(right);

        public bool IsValid() => m_rawData != 0;

        public bool Equals(EntityId other) => m_rawData == other.m_rawData;

        public override bool Equals(object obj) => obj is EntityId other && Equals(other);

        public override int GetHashCode() => m_rawData.GetHashCode();

        public override string ToString() => Number.ToString(System.Globalization.CultureInfo.InvariantCulture);
    }

#endif
    public sealed partial class Resources
    {
#if UNITY_6000_3_OR_NEWER
        public static Object EntityIdToObject(EntityId entityId) => Objects.Find(Engine.OnMain(entityId).Number);

#endif
#if UNITY_6000_5_OR_NEWER
        [Obsolete("InstanceIDToObject is obsolete. Use EntityIdToObject instead.", true)]
#endif
        public static Object InstanceIDToObject(int instanceID) => Objects.Find(Engine.OnMain(instanceID));

        public static Object[] FindObjectsOfTypeAll(Type type) => Objects.OfType(type).ToArray();

        public static T[] FindObjectsOfTypeAll<T>() where T : Object => Objects.OfType(typeof(T)).Cast<T>().ToArray();
    }
}
