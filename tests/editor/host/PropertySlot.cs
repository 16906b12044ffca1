#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>A place in the state of a <see cref="SerializedObject"/>. As in Unity, a list holds <c>Array</c>, which holds <c>size</c> and the elements.</summary>
    internal sealed class PropertySlot
    {
        readonly SerializedObject owner;
        readonly int index;

        public PropertySlot(SerializedObject owner) => (this.owner, Type, Depth) = (owner, typeof(Map), -1);

        PropertySlot(PropertySlot parent, int index, Role role, Type type, FieldInfo? field) =>
            (owner, Parent, this.index, Is, Type, Field, Depth) = (parent.owner, parent, index, role, type, field, parent.Depth + 1);

        public enum Role { Root, Field, Array, Size, Element }

        public PropertySlot? Parent { get; }
        public Role Is { get; }
        public Type Type { get; }
        public int Depth { get; }

        /// <summary>For the parts of a list, the list's field.</summary>
        public FieldInfo? Field { get; }

        public string Name => Is switch { Role.Root => "Base", Role.Array => "Array", Role.Size => "size", Role.Element => "data", _ => Field!.Name };
        public string Path => Is == Role.Root ? "" : (Depth > 0 ? Parent!.Path + "." : "") + (Is == Role.Element ? $"data[{index - 1}]" : Name);
        public Type? ElementType => Serializer.ElementOf(Type);
        public bool IsNative => typeof(Object.Storage).IsAssignableFrom(Field?.DeclaringType);
        public bool IsManaged => Is is Role.Field or Role.Element && ElementType == null && Field!.IsDefined(typeof(SerializeReference));
        public List<object?> Items => (List<object?>)Value!;
        public PropertySlot? NextSibling => Parent?.Child(index + 1);

        public object? Value
        {
            get => Is switch
            {
                Role.Root => owner.State,
                Role.Array => Parent!.Value,
                Role.Size => Parent!.Items.Count,
                Role.Element => Parent!.Items[index - 1],
                _ => Parent!.Members![Name],
            };
            set
            {
                if (Is == Role.Size) Parent!.Resize((int)value!);
                else if (Is == Role.Element) Parent!.Items[index - 1] = value;
                else Parent!.Members![Name] = value;
                Touch();
            }
        }

        /// <summary>For a managed reference that leads back to an outer one, that one's.</summary>
        public Map? Members => Value is Map map && map.ContainsKey(Serializer.CycleKey)
            ? Outward().Where(slot => slot.IsManaged && !((Map)slot.Value!).ContainsKey(Serializer.CycleKey)).Reverse().ElementAt((int)map.Number(Serializer.CycleKey)).Members
            : Value as Map;

        public PropertySlot? Child(int at)
        {
            if (Is == Role.Array) return at == 0 ? new(this, 0, Role.Size, typeof(int), Field) : at <= Items.Count ? new(this, at, Role.Element, ElementType!, Field) : null;
            if (ElementType != null) return at == 0 ? new(this, 0, Role.Array, Type, Field) : null;
            return Fields().ElementAtOrDefault(at) is { } field ? new(this, at, Role.Field, field.FieldType, field) : null;
        }

        public PropertySlot? Child(string name)
        {
            if (name.StartsWith("data[", StringComparison.Ordinal)) return Child(int.Parse(name[5..^1], System.Globalization.CultureInfo.InvariantCulture) + 1);
            var child = Child(0);
            while (child != null && child.Name != name) child = child.NextSibling;
            return child;
        }

        public void Touch() => owner.Touch(Outward().First(slot => slot.Depth == 0).Name);

        /// <summary>As in Unity, a new element is a copy of the last, or else all zero whatever its class's initializers say.</summary>
        void Resize(int size)
        {
            var items = Items;
            if (size < items.Count) items.RemoveRange(size, items.Count - size);
            while (items.Count < size) items.Add(items.Count > 0 ? Serializer.Copy(items[^1]) : Field!.IsDefined(typeof(SerializeReference)) ? null : Zero(ElementType!));
        }

        static object? Zero(Type type) => SerializedObject.Copier.Write(
            type.IsValueType || (type.IsSerializable && type.IsClass && type != typeof(string)) ? System.Runtime.Serialization.FormatterServices.GetUninitializedObject(type) : null, type);

        IEnumerable<FieldInfo> Fields()
        {
            if (Is == Role.Root) return Serializer.FieldsOf(owner.targetObject.Stored.GetType()).Concat(Serializer.FieldsOf(owner.targetObject.GetType()));
            return Members is not { } members ? Array.Empty<FieldInfo>() : Serializer.FieldsOf(IsManaged ? Snapshot.TypeNamed(members.Text(Serializer.TypeKey))! : Type);
        }

        IEnumerable<PropertySlot> Outward()
        {
            for (var slot = this; slot != null; slot = slot.Parent) yield return slot;
        }
    }
}
