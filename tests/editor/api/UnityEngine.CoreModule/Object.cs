using System;
using System.Linq;
using System.Runtime.CompilerServices;
using StandIn;

namespace UnityEngine
{
    [Flags]
    public enum HideFlags
    {
        None = 0, HideInHierarchy = 1, HideInInspector = 2, DontSaveInEditor = 4, NotEditable = 8, DontSaveInBuild = 16,
        DontUnloadUnusedAsset = 32, DontSave = 52, HideAndDontSave = 61,
    }

    public enum FindObjectsSortMode { None, InstanceID }

    public enum FindObjectsInactive { Exclude, Include }

    public partial class Object
    {
        IntPtr m_CachedPtr;

        internal class Storage
        {
            public HideFlags m_ObjectHideFlags;
            public string m_Name = "";
            /// <summary>Whether it belongs to an asset.</summary>
            internal bool persistent;
            /// <summary>How often it has been marked as changed since it was saved.</summary>
            internal int dirtyCount;
            /// <summary>In a prefab instance, the object of the prefab that this one stands for.</summary>
            internal Object prefabSource;
            /// <summary>The fields that were recorded as differing from that one's.</summary>
            internal string[] overrides;
        }

        internal Storage Stored => (Storage)StorageFor();

        internal IntPtr NativePointer => m_CachedPtr;

        public string name
        {
            get => NameHolder.m_Name;
            set => NameHolder.m_Name = value ?? "";
        }

        public HideFlags hideFlags { get => Stored.m_ObjectHideFlags; set => Stored.m_ObjectHideFlags = value; }

        Storage NameHolder => (Storage)(this is Component part && part ? part.gameObject : this).StorageFor("GetName");

        public static implicit operator bool(Object exists) => exists is not null && exists.m_CachedPtr != IntPtr.Zero;

        public static bool operator ==(Object x, Object y) => x is null ? !y : y is null ? !x : x.NativeId == y.NativeId;

        public static bool operator !=(Object x, Object y) => !(x == y);

        public override bool Equals(object other) => other is null or Object && this == (Object)other;

        public override int GetHashCode() => NativeId.GetHashCode();

        public override string ToString() => this ? $"{name} ({GetType().FullName})" : "null";

        public static void Destroy(Object obj) => Destroy(obj, 0);

        public static void Destroy(Object obj, float t = 0)
        {
            if (Engine.OnMain(Engine.Playing)) Scripts.Doomed.Add((obj, Clock.Time + t));
            else Debug.LogError("Destroy may not be called from edit mode! Use DestroyImmediate instead.\nDestroying an object in edit mode destroys it permanently.");
        }

        public static void DestroyImmediate(Object obj) => DestroyImmediate(obj, false);

        public static void DestroyImmediate(Object obj, bool allowDestroyingAssets)
        {
            if (!Engine.OnMain(obj)) return;
            if (obj is Transform) Debug.LogError($"Can't destroy Transform component of '{obj.name}'. If you want to destroy the game object, please call 'Destroy' on the game object instead.");
            else if (obj.Stored.persistent && !allowDestroyingAssets) Debug.LogError("Destroying assets is not permitted to avoid data loss.");
            else if (obj is Component part && part.Dependent() is { } other) Debug.LogError($"Can't remove {obj.GetType().Name} because {other.GetType().Name} depends on it");
            else Hierarchy.Destroy(obj);
        }

        public static void DontDestroyOnLoad(Object target)
        {
            if (!Engine.Playing) throw new InvalidOperationException("The following game object is invoking the DontDestroyOnLoad method: " + target.name + ". Notice that DontDestroyOnLoad can only be used in play mode.");
            if (!Hierarchy.Undying) Hierarchy.Undying = Hierarchy.NewScene("DontDestroyOnLoad");
            if (Hierarchy.OwnerOf(target) is { } owner && !owner.transform.parent) Hierarchy.Move(owner.transform, null, Hierarchy.Undying);
        }

        public static Object Instantiate(Object original) => Clone(original, _ => { });

        public static Object Instantiate(Object original, Transform parent) => Instantiate(original, parent, false);

        public static Object Instantiate(Object original, Transform parent, bool instantiateInWorldSpace) =>
            Clone(original, copy => copy.SetParent(parent, instantiateInWorldSpace));

        public static Object Instantiate(Object original, Vector3 position, Quaternion rotation) => Instantiate(original, position, rotation, null);

        public static Object Instantiate(Object original, Vector3 position, Quaternion rotation, Transform parent) =>
            Clone(original, copy =>
            {
                copy.SetParent(parent, false);
                copy.SetPositionAndRotation(position, rotation);
            });

        public static T Instantiate<T>(T original) where T : Object => (T)Instantiate((Object)original);

        public static T Instantiate<T>(T original, Transform parent) where T : Object => (T)Instantiate((Object)original, parent);

        public static T Instantiate<T>(T original, Transform parent, bool worldPositionStays) where T : Object => (T)Instantiate((Object)original, parent, worldPositionStays);

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation) where T : Object => (T)Instantiate((Object)original, position, rotation);

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent) where T : Object =>
            (T)Instantiate((Object)original, position, rotation, parent);

        public static Object[] FindObjectsOfType(Type type) => FindObjectsOfType(type, false);

        public static Object[] FindObjectsOfType(Type type, bool includeInactive) => Objects.Findable(type, includeInactive).ToArray();

        public static T[] FindObjectsOfType<T>() where T : Object => FindObjectsOfType<T>(false);

        public static T[] FindObjectsOfType<T>(bool includeInactive) where T : Object => Objects.Findable(typeof(T), includeInactive).Cast<T>().ToArray();

        public static Object FindObjectOfType(Type type) => FindAnyObjectByType(type);

        public static T FindObjectOfType<T>() where T : Object => FindObjectOfType<T>(false);

        public static T FindObjectOfType<T>(bool includeInactive) where T : Object => (T)Objects.Findable(typeof(T), includeInactive).FirstOrDefault();

        public static Object[] FindObjectsByType(Type type, FindObjectsSortMode sortMode) => FindObjectsOfType(type);

        public static Object[] FindObjectsByType(Type type, FindObjectsInactive findObjectsInactive, FindObjectsSortMode sortMode) =>
            FindObjectsOfType(type, findObjectsInactive == FindObjectsInactive.Include);

        public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object => FindObjectsOfType<T>();

        public static T[] FindObjectsByType<T>(FindObjectsInactive findObjectsInactive, FindObjectsSortMode sortMode) where T : Object =>
            FindObjectsOfType<T>(findObjectsInactive == FindObjectsInactive.Include);

#if UNITY_6000_4_OR_NEWER
        public static T[] FindObjectsByType<T>() where T : Object => FindObjectsOfType<T>();

        public static T[] FindObjectsByType<T>(FindObjectsInactive findObjectsInactive) where T : Object => FindObjectsByType<T>(findObjectsInactive, default);

#endif
        public static Object FindAnyObjectByType(Type type) => Objects.Findable(type, false).FirstOrDefault();

        public static T FindAnyObjectByType<T>() where T : Object => FindObjectOfType<T>();

        public static T FindAnyObjectByType<T>(FindObjectsInactive findObjectsInactive) where T : Object => FindObjectOfType<T>(findObjectsInactive == FindObjectsInactive.Include);

        public static Object FindFirstObjectByType(Type type) => FindAnyObjectByType(type);

        public static T FindFirstObjectByType<T>() where T : Object => FindObjectOfType<T>();

        public static T FindFirstObjectByType<T>(FindObjectsInactive findObjectsInactive) where T : Object => FindAnyObjectByType<T>(findObjectsInactive);

        /// <summary>Throws as Unity does on a destroyed object, and off the main thread.</summary>
        internal object StorageFor([CallerMemberName] string member = "") => Objects.StorageOf(this, member == nameof(Stored) ? "Access to " + GetType().Name : member);

        static Object Clone(Object original, Action<Transform> place)
        {
            if (!original) throw new ArgumentException("The Object you want to instantiate is null.");
            var copy = Hierarchy.Copy(original)[original];
            copy.name += "(Clone)";
            if (Hierarchy.OwnerOf(copy) is not { } top) return copy;
            Hierarchy.Move(top.transform, null, Hierarchy.Active);
            place(top.transform);
            Scripts.Refresh(top);
            return copy;
        }
    }
}
