#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.Serialization;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>Copies state to and from trees of plain data, by Unity's serialization rules.</summary>
    internal sealed partial class Serializer
    {
        const int DeepestNesting = 10;

        /// <summary>What scene files, the Inspector and Undo see.</summary>
        public static readonly Serializer Saved = new();

        /// <summary>What a reload keeps: private fields too.</summary>
        public static readonly Serializer Everything = new() { IncludePrivate = true };

        static readonly Dictionary<(Type, bool), FieldInfo[]> Fields = new();

        [ThreadStatic] static bool inScript;

        public bool IncludePrivate { get; set; }

        public Func<Object?, object?> WriteReference { get; set; } = static target => new Map { ["instanceID"] = target?.NativeId ?? 0 };

        public Func<object?, Object?> ReadReference { get; set; } = static tree => tree is Map map ? Objects.Find(map.Number("instanceID")) : null;

        /// <summary>The serialized fields of a storage class, script or plain type, those of base classes first.</summary>
        public static FieldInfo[] FieldsOf(Type type, bool includePrivate = false)
        {
            lock (Fields)
            {
                if (Fields.TryGetValue((type, includePrivate), out var known)) return known;
                if (type == typeof(Object) || type.BaseType == null) return Array.Empty<FieldInfo>();
                var own = type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly)
                    .Where(field => !field.IsNotSerialized && !field.IsInitOnly && (IsNative(type) || IsManaged(field) || IsSerializable(field.FieldType)))
                    .Where(field => includePrivate || field.IsPublic || IsManaged(field) || field.IsDefined(typeof(SerializeField)));
                return Fields[(type, includePrivate)] = FieldsOf(type.BaseType, includePrivate).Concat(own).ToArray();
            }
        }

        /// <summary>The element type of an array or list, else null.</summary>
        public static Type? ElementOf(Type type) =>
            type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GenericTypeArguments[0] : type.GetElementType();

        /// <summary>An object's storage, followed by its script's fields.</summary>
        public Map Capture(Object target) => WriteFields(target, WriteFields(target.Stored, new Map()));

        /// <summary>Fields that the tree lacks stay as they are.</summary>
        public void Restore(Object target, Map tree)
        {
            ReadFields(target.Stored, tree);
            inScript = true;
            ReadFields(target, tree);
            inScript = false;
        }

        public Map WriteFields(object holder, Map tree, int depth = 0)
        {
            (holder as ISerializationCallbackReceiver)?.OnBeforeSerialize();
            foreach (var field in FieldsOf(holder.GetType(), IncludePrivate))
            {
                tree[field.Name] = IsManaged(field) ? WriteManaged(field.GetValue(holder), field.FieldType) : Write(field.GetValue(holder), field.FieldType, depth + 1);
            }
            return tree;
        }

        public object ReadFields(object holder, Map tree)
        {
            foreach (var field in FieldsOf(holder.GetType(), IncludePrivate))
            {
                if (!tree.TryGetValue(field.Name, out object? value) || !Fits(value, field.FieldType)) continue;
                field.SetValue(holder, IsManaged(field) ? ReadManaged(value, field.FieldType) : Read(value, field.FieldType));
            }
            (holder as ISerializationCallbackReceiver)?.OnAfterDeserialize();
            return holder;
        }

        /// <summary>As in Unity, a null text, list or plain object is written as an empty one.</summary>
        public object? Write(object? value, Type type, int depth = 0)
        {
            if (type == typeof(Map) || type == typeof(object)) return Copy(value);
            if (type == typeof(string)) return value ?? "";
            if (type.IsEnum || type == typeof(char)) return Convert.ToInt32(value, CultureInfo.InvariantCulture);
            if (type.IsPrimitive) return value;
            if (typeof(Object).IsAssignableFrom(type)) return WriteReference(value as Object);
            if (ElementOf(type) is { } element) return ((IList?)value ?? Array.Empty<object>()).Cast<object?>().Select(item => Write(item, element, depth)).ToList();
            return depth > DeepestNesting ? null : WriteFields(value ?? Blank(type), new Map(), depth);
        }

        public object? Read(object? tree, Type type)
        {
            if (type == typeof(Map) || type == typeof(object)) return Copy(tree);
            if (type.IsEnum) return Enum.ToObject(type, Convert.ToInt64(tree, CultureInfo.InvariantCulture));
            if (type.IsPrimitive || type == typeof(string)) return Convert.ChangeType(tree, type, CultureInfo.InvariantCulture);
            if (typeof(Object).IsAssignableFrom(type)) return ReadReference(tree) is { } found && type.IsInstanceOfType(found) ? found : Missing(tree, type);
            if (ElementOf(type) is not { } element) return tree is Map map ? ReadFields(Blank(type), map) : null;
            return Collect(type, ((List<object?>)tree!).ConvertAll(item => Fits(item, element) ? Read(item, element) : null));
        }

        public static object Blank(Type type) =>
            type.GetConstructor(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, null, Type.EmptyTypes, null)?.Invoke(null)
            ?? FormatterServices.GetUninitializedObject(type);

        public static object? Copy(object? tree)
        {
            if (tree is List<object?> list) return list.ConvertAll(Copy);
            if (tree is not Map map) return tree;
            var copy = new Map();
            foreach (var (key, value) in map) copy[key] = Copy(value);
            return copy;
        }

        /// <summary>As in Unity, a script's reference to an object that is gone keeps its id, and the Inspector shows it as missing.</summary>
        static Object? Missing(object? tree, Type type) =>
            inScript && !type.IsAbstract && tree is Map map && map.Number("instanceID") is not 0 and var id && Objects.Find(id) is null ? Objects.Dead(type, id) : null;

        static object? Collect(Type type, List<object?> items)
        {
            var array = Array.CreateInstance(ElementOf(type)!, items.Count);
            for (int i = 0; i < items.Count; i++) array.SetValue(items[i], i);
            return type.IsArray ? array : Activator.CreateInstance(type, array);
        }

        static bool IsManaged(FieldInfo field) => !field.FieldType.IsValueType && !IsNative(field.DeclaringType!) && field.IsDefined(typeof(SerializeReference));

        /// <summary>A field whose type has changed since it was saved keeps its default.</summary>
        static bool Fits(object? tree, Type type) =>
            type == typeof(string) ? tree is string
            : type.IsPrimitive || type.IsEnum ? tree is ValueType
            : ElementOf(type) == null || tree is List<object?>;

        /// <summary>The stand-in's own state, which may also hold trees.</summary>
        static bool IsNative(Type type) => type.Namespace == nameof(StandIn) || typeof(Object.Storage).IsAssignableFrom(type);

        static bool IsSerializable(Type type)
        {
            if (ElementOf(type) is { } element) return ElementOf(element) == null && IsSerializable(element);
            if (type.IsPrimitive) return type != typeof(IntPtr) && type != typeof(UIntPtr);
            if (type.IsEnum || type == typeof(string) || typeof(Object).IsAssignableFrom(type)) return true;
            if (type.Namespace == nameof(UnityEngine) && type.IsValueType) return true;
            return type.IsSerializable && !type.IsAbstract && !typeof(Delegate).IsAssignableFrom(type) && type.Namespace?.Split('.')[0] != nameof(System);
        }
    }
}
