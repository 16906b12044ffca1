#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Serialization;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>
    /// The table of living objects. As in Unity, a managed object holds only an id and a pointer. The pointer leads to
    /// the nested <c>Storage</c> class of its type, whose public fields are its serialized properties.
    /// </summary>
    internal static class Objects
    {
        static readonly Dictionary<long, Object> Living = new();
        static readonly Dictionary<long, WeakReference<Object>> Destroyed = new();
        static readonly Dictionary<Type, Type> StorageTypes = new();

        [Kept] static long made;

        /// <summary>How often managed code has reached into an object, by which tests measure work.</summary>
        public static long Accesses { get; private set; }

        public static IEnumerable<Object> All => Living.Values;

        public static Object? Find(long id) => Living.TryGetValue(id, out var found) ? found : null;

        public static bool IsScript(Type type) => type.IsSubclassOf(typeof(MonoBehaviour)) || type.IsSubclassOf(typeof(ScriptableObject));

        public static T Create<T>() where T : Object => (T)Create(typeof(T));

        /// <summary>A blank object. Under the id of a destroyed one, references to that one work again, but for scripts.</summary>
        public static Object Create(Type type, long id = 0)
        {
            Object? target = null;
            if (IsScript(type)) target = (Object)Activator.CreateInstance(type, nonPublic: true)!;
            else if (Destroyed.Remove(id, out var grave)) grave.TryGetTarget(out target);
            return Register(target ?? (Object)FormatterServices.GetUninitializedObject(type), id);
        }

        /// <summary>A managed object with no native half.</summary>
        public static Object Dead(Type type, long id)
        {
            if (Destroyed.TryGetValue(id, out var grave) && grave.TryGetTarget(out var known) && type.IsInstanceOfType(known)) return known;
            var dead = (Object)FormatterServices.GetUninitializedObject(type);
            dead.Bind(id, IntPtr.Zero);
            return dead;
        }

        /// <summary>Gives a managed object its native half.</summary>
        public static Object Register(Object target, long id = 0)
        {
            Engine.RequireMainThread("Internal_Create" + target.GetType().Name);
            long first = Engine.Settings.Number("firstId");
            if (id == 0) id = first + (Math.Sign(first) * made++);
            target.Bind(id, (IntPtr)GCHandle.Alloc(Activator.CreateInstance(StorageType(target.GetType()))));
            Living.Add(id, target);
            return target;
        }

        /// <summary>Removes only this object, with no callbacks and no regard for its parent or parts.</summary>
        public static void Remove(Object target)
        {
            if (!Living.Remove(target.NativeId)) return;
            GCHandle.FromIntPtr(target.NativePointer).Free();
            target.Bind(target.NativeId, IntPtr.Zero);
            if (!IsScript(target.GetType())) Destroyed[target.NativeId] = new WeakReference<Object>(target);
        }

        public static object StorageOf(Object target, string member)
        {
            if (target.NativePointer == IntPtr.Zero)
            {
                throw new MissingReferenceException(
                    $"The object of type '{target.GetType()}' has been destroyed but you are still trying to access it.\n"
                    + "Your script should either check if it is null or you should not destroy the object.");
            }
            Accesses++;
            return Engine.OnMain(GCHandle.FromIntPtr(target.NativePointer).Target!, member);
        }

        /// <summary>What <c>FindObjectsOfType</c> sees: no assets and nothing that is not saved.</summary>
        public static IEnumerable<Object> Findable(Type type, bool includeInactive) =>
            OfType(type).Where(found => !found.Stored.persistent && (found.hideFlags & HideFlags.DontSave) == 0
                && (includeInactive || Hierarchy.OwnerOf(found)?.activeInHierarchy != false));

        public static IEnumerable<Object> OfType(Type type) =>
            Engine.OnMain(All, "FindObjectsOfType").Where(found => type.IsInstanceOfType(found) && found is not SceneRoots && !IsMissingScript(found));

        public static bool IsMissingScript(Object target) => target.GetType() == typeof(MonoBehaviour);

        static Type StorageType(Type type)
        {
            if (StorageTypes.TryGetValue(type, out var known)) return known;
            var own = IsScript(type) ? null : type.GetNestedType("Storage", BindingFlags.NonPublic);
            return StorageTypes[type] = own ?? StorageType(type.BaseType!);
        }
    }
}
