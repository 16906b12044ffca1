using System;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using StandIn;
using UnityEngine;
using Kind = UnityEditor.SerializedPropertyType;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>As in Unity, a number that does not fit is clamped, and an object of the wrong class is dropped.</summary>
    public partial class SerializedProperty
    {
        PropertySlot place;

        internal SerializedProperty(SerializedObject owner, PropertySlot slot) => (serializedObject, place) = (owner, slot);

        public SerializedObject serializedObject { get; }
        public string name => Slot.Name;
        public string propertyPath => Slot.Path;
        public int depth => Slot.Depth;
        public bool isArray => Slot.ElementType != null || Slot.Type == typeof(string);
        public bool prefabOverride => serializedObject.targetObject.Stored.overrides?.Contains(propertyPath.Split('.')[0]) == true;
        public bool isFixedBuffer => false;
        public int fixedBufferSize => 0;
        public int arraySize { get => Slot.Items.Count; set => Elements.Child(0).Value = value; }

        public SerializedPropertyType propertyType =>
            Slot.Is == PropertySlot.Role.Size ? Kind.ArraySize
            : Slot.IsManaged ? Kind.ManagedReference
            : typeof(Object).IsAssignableFrom(Slot.Type) ? Kind.ObjectReference
            // Unity's own classes store many of their enums as plain numbers.
            : Slot.Type.IsEnum ? (Slot.IsNative && (Slot.Type.IsDefined(typeof(FlagsAttribute), false) || serializedObject.targetObject is AssetImporter) ? Kind.Integer : Kind.Enum)
            : Type.GetTypeCode(Slot.Type) switch
            {
                TypeCode.Boolean => Kind.Boolean,
                TypeCode.Char => Kind.Character,
                TypeCode.String => Kind.String,
                TypeCode.Single or TypeCode.Double => Kind.Float,
                not TypeCode.Object => Kind.Integer,
                _ => Slot.Type.Namespace == nameof(UnityEngine) && Enum.TryParse(Slot.Type.Name, out Kind named) ? named : Kind.Generic,
            };

        public string type => propertyType == Kind.ObjectReference ? $"PPtr<{(Slot.IsNative ? "" : "$")}{Slot.Type.Name}>" : Type.GetTypeCode(Slot.Type) switch
        {
            _ when propertyType == Kind.Enum => "Enum",
            TypeCode.Boolean => "bool",
            TypeCode.Int16 => "short",
            TypeCode.UInt16 => "ushort",
            TypeCode.Int32 => "int",
            TypeCode.UInt32 => "uint",
            TypeCode.Int64 => "long",
            TypeCode.UInt64 => "ulong",
            TypeCode.Single => "float",
            TypeCode.Object => (Slot.ElementType ?? Slot.Type).Name,
            var code => code.ToString().ToLowerInvariant(),
        };

        public long longValue
        {
            get => Number.Value is ulong large ? unchecked((long)large) : Convert.ToInt64(Number.Value, CultureInfo.InvariantCulture);
            set => Number.Value = Number.Value is ulong ? unchecked((ulong)value) : Clamped(value, Number.Value.GetType());
        }

        public int intValue { get => unchecked((int)longValue); set => longValue = value; }
        public float floatValue { get => (float)doubleValue; set => doubleValue = value; }

        public double doubleValue
        {
            get => Convert.ToDouble(Of(Kind.Float).Value, CultureInfo.InvariantCulture);
            set => Of(Kind.Float).Value = Convert.ChangeType(value, Slot.Type, CultureInfo.InvariantCulture);
        }

        public bool boolValue { get => Get<bool>(Kind.Boolean); set => Set(Kind.Boolean, value); }
        public string stringValue { get => Get<string>(Kind.String); set => Set(Kind.String, value); }
        public Color colorValue { get => Get<Color>(Kind.Color); set => Set(Kind.Color, value); }
        public Vector3 vector3Value { get => Get<Vector3>(Kind.Vector3); set => Set(Kind.Vector3, value); }
        public Quaternion quaternionValue { get => Get<Quaternion>(Kind.Quaternion); set => Set(Kind.Quaternion, value); }
        public Hash128 hash128Value { get => Get<Hash128>(Kind.Hash128); set => Set(Kind.Hash128, value); }
        public AnimationCurve animationCurveValue { get => Get<AnimationCurve>(Kind.AnimationCurve); set => Set(Kind.AnimationCurve, value); }
#if UNITY_2022_3_OR_NEWER
        public Gradient gradientValue { get => Get<Gradient>(Kind.Gradient); set => Set(Kind.Gradient, value); }
#endif

        public string[] enumNames => Enum.GetNames(Of(Kind.Enum).Type);
        public int enumValueIndex { get => Array.IndexOf(EnumValues, intValue); set => intValue = EnumValues[value]; }

        public Object objectReferenceValue
        {
            get => Referred ? Referred : null;
            set => Of(Kind.ObjectReference).Value = Slot.Type.IsInstanceOfType(value) ? value : null;
        }

#if UNITY_6000_5_OR_NEWER
        public EntityId objectReferenceEntityIdValue { get => new(ReferredId); set => ReferredId = unchecked((long)EntityId.ToULong(value)); }
#else
        public int objectReferenceInstanceIDValue { get => (int)ReferredId; set => ReferredId = value; }
#endif

        public long managedReferenceId => Of(Kind.ManagedReference).Members is { } members ? RuntimeHelpers.GetHashCode(members) : -2;

        public string managedReferenceFullTypename =>
            Of(Kind.ManagedReference).Members?.Text(Serializer.TypeKey).Split(", ") is { } parts ? $"{parts[1]} {parts[0].Replace('+', '/')}" : "";

        public object managedReferenceValue
        {
            set => Of(Kind.ManagedReference).Value = value == null || Slot.Type.IsInstanceOfType(value)
                ? SerializedObject.Copier.WriteManaged(value, Slot.Type)
                : throw new InvalidOperationException($"Cannot assign an object of type '{value.GetType().Name}' to a managed reference with a base type of '{Slot.Type.Name}'");
        }

        PropertySlot Slot => place ?? throw new InvalidOperationException("The operation is not possible when moved past all properties (Next returned false)");
        PropertySlot Elements => Slot.Is == PropertySlot.Role.Array ? Slot : Slot.Child(0);
        PropertySlot Number => propertyType == Kind.LayerMask ? Slot.Child(0) : propertyType is Kind.ArraySize or Kind.Enum or Kind.Character ? Slot : Of(Kind.Integer);
        Object Referred => (Object)Of(Kind.ObjectReference).Value;
        long ReferredId { get => Referred?.NativeId ?? 0; set => objectReferenceValue = value == 0 ? null : Objects.Find(value) ?? Objects.Dead(Slot.Type, value); }
        int[] EnumValues => Enum.GetValues(Of(Kind.Enum).Type).Cast<object>().Select(each => Convert.ToInt32(each, CultureInfo.InvariantCulture)).ToArray();

        public SerializedProperty Copy() => new(serializedObject, place);

        public bool Next(bool enterChildren)
        {
            var next = enterChildren ? Slot.Child(0) : null;
            for (var from = Slot; next == null && from != null; from = from.Parent) next = from.NextSibling;
            return (place = next) != null;
        }

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) => At(relativePropertyPath.Split('.').Aggregate(Slot, (slot, step) => slot?.Child(step)));

        public SerializedProperty GetArrayElementAtIndex(int index) => At(Elements.Child(index + 1));

        public SerializedProperty GetFixedBufferElementAtIndex(int index) => throw new InvalidOperationException("Property is not a fixed buffer");

        public void ClearArray() => arraySize = 0;

        static object Clamped(long value, Type type)
        {
            long Limit(string name) => Convert.ToInt64(type.GetField(name).GetValue(null), CultureInfo.InvariantCulture);
            return Convert.ChangeType(Math.Clamp(value, Limit("MinValue"), Limit("MaxValue")), type, CultureInfo.InvariantCulture);
        }

        SerializedProperty At(PropertySlot slot) => slot == null ? null : new SerializedProperty(serializedObject, slot);

        /// <summary>Unity logs this error and goes on. Throwing keeps the mistake from passing a test.</summary>
        PropertySlot Of(Kind kind) => propertyType == kind ? Slot : throw new InvalidOperationException($"type is not a supported {kind} value");

        T Get<T>(Kind kind) => (T)SerializedObject.Copier.Read(Of(kind).Value, typeof(T));

        void Set<T>(Kind kind, T value) => Of(kind).Value = SerializedObject.Copier.Write(value, typeof(T));
    }
}
