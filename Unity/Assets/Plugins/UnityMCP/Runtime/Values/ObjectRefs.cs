#nullable enable
#if UNITY_6000_4
#pragma warning disable CS0618 // 6000.4 warns of ids as int, which they still are.
#endif
using System.Globalization;
using System.Reflection;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>The <c>ref</c> of a Unity object: its id, as text because ids can have 64 bits.</summary>
    internal static class ObjectRefs
    {
        const BindingFlags Hidden = BindingFlags.Instance | BindingFlags.NonPublic;

#if UNITY_6000_5_OR_NEWER
        public static string Of(Object target) => Of(target.GetEntityId());

        public static string Of(EntityId id) => EntityId.ToULong(id).ToString(CultureInfo.InvariantCulture);

        /// <summary>The ref as stored, for threads on which Unity refuses to give an id.</summary>
        public static string? Stored(Object target) =>
            typeof(Object).GetField("m_EntityId", Hidden)?.GetValue(target) is EntityId id ? Of(id) : null;

        public static Object? Find(string reference) =>
            ulong.TryParse(reference, NumberStyles.Integer, CultureInfo.InvariantCulture, out var id)
                ? Alive(Resources.EntityIdToObject(EntityId.FromULong(id)))
                : null;
#else
        public static string Of(Object target) => target.GetInstanceID().ToString(CultureInfo.InvariantCulture);

        /// <summary>The ref as stored, for threads on which Unity refuses to give an id.</summary>
        public static string? Stored(Object target) =>
#if UNITY_6000_4_OR_NEWER
            typeof(Object).GetField("m_EntityId", Hidden)?.GetValue(target) is EntityId id ? ((int)id).ToString(CultureInfo.InvariantCulture) : null;
#else
            (typeof(Object).GetField("m_InstanceID", Hidden)?.GetValue(target) as int?)?.ToString(CultureInfo.InvariantCulture);
#endif

        public static Object? Find(string reference) =>
            int.TryParse(reference, NumberStyles.Integer, CultureInfo.InvariantCulture, out var id)
#if UNITY_6000_3_OR_NEWER
                ? Alive(Resources.EntityIdToObject(id))
#else
                ? Alive(Resources.InstanceIDToObject(id))
#endif
                : null;
#endif

        static Object? Alive(Object found) => found == null ? null : found;
    }
}
