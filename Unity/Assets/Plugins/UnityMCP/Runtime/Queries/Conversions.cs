#nullable enable
using System;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;

namespace UnityMCP
{
    /// <summary>C#'s implicit conversions.</summary>
    internal static class Conversions
    {
        // A conversion that only the compiler can make. It counts in choosing an overload, and is refused if that one wins.
        static readonly Term Undecided = Unknown(typeof(object));

        /// <summary>The term as a value of the target type, or null if C# would not convert it.</summary>
        public static Term? Implicit(Term term, Type target) => Standard(term, target) ?? UserDefined(term, target);

        /// <summary>A result of <see cref="Implicit"/> that is about to be used.</summary>
        public static Term Decided(Term? converted) =>
            converted == null || converted == Undecided ? throw new BeyondEvaluatorException("a conversion between these types") : converted;

        public static bool Exists(Type source, Type target) => Implicit(Unknown(source), target) != null;

        public static bool IsNumber(Type type) => Code(type) is >= TypeCode.Char and <= TypeCode.Decimal;

        public static bool IsUnsigned(Type type) => Code(type) is TypeCode.Byte or TypeCode.UInt16 or TypeCode.UInt32 or TypeCode.UInt64;

        static TypeCode Code(Type type) => type.IsEnum ? TypeCode.Object : Type.GetTypeCode(type);

        static Term Unknown(Type type) => new Term(type, static () => null);

        static Term? Standard(Term term, Type target)
        {
            var (source, inner) = (term.Type, Nullable.GetUnderlyingType(target));
            if (source == target) return term;
            if (source == null) return target.IsValueType && inner == null ? null : Term.Constant(null, target);
            if ((term.IsNullable && target != typeof(object)) || (typeof(ITuple).IsAssignableFrom(source) && target.IsGenericType))
                throw new BeyondEvaluatorException($"the conversion of {TypeNames.Of(source)} to {TypeNames.Of(target)}");
            if (inner != null) return Standard(term, inner)?.Wrapped();
            if (IsNumber(source) && (IsNumber(target) || target.IsEnum)) return Numeric(term, target);
            if (!target.IsAssignableFrom(source)) return null;
            // The runtime takes an int[] for a uint[], and C# does not.
            var item = target.GetElementType() ?? target.GetGenericArguments().FirstOrDefault();
            return item is { IsValueType: true } && source.IsArray && item != source.GetElementType() ? null : new Term(target, term.Evaluate);
        }

        static Term? Numeric(Term term, Type target)
        {
            TypeCode from = Code(term.Type!), to = Code(target);
            object Change(object? value) => Convert.ChangeType(value is char letter ? (int)letter : value, target, CultureInfo.InvariantCulture);
            if (target.IsEnum)
                return term.IsConstant && from != TypeCode.Char && Real(term.Evaluate()) == 0 ? Term.Constant(Enum.ToObject(target, 0), target) : null;
            if (Widens(term.Type!, target))
                return term.IsConstant ? Term.Constant(Change(term.Evaluate()), target) : new Term(target, () => Change(term.Evaluate()));
            if (!term.IsConstant || to == TypeCode.Char || !(from == TypeCode.Int32 || (from == TypeCode.Int64 && to == TypeCode.UInt64)))
                return null;
            double constant = Real(term.Evaluate());
            return constant >= Real(target.GetField("MinValue").GetValue(null)) && constant <= Real(target.GetField("MaxValue").GetValue(null))
                ? Term.Constant(Change(term.Evaluate()), target)
                : null;
        }

        // Type codes go by size, each signed type before its unsigned twin.
        static bool Widens(Type source, Type target) => (Code(source), Code(target)) switch
        {
            (TypeCode.Char, var to) => to >= TypeCode.UInt16,
            (TypeCode.Single or TypeCode.Double, TypeCode.Decimal) => false,
            var (from, to) => from < to && (IsUnsigned(source) || !IsUnsigned(target)),
        };

        public static double Real(object? number) => number is char letter ? letter : Convert.ToDouble(number, CultureInfo.InvariantCulture);

        static Term? UserDefined(Term term, Type target)
        {
            var inner = Nullable.GetUnderlyingType(target) ?? target;
            var usable = Members.Operators(term.Type, "op_Implicit").Concat(Members.Operators(inner, "op_Implicit").Where(method => method.DeclaringType == inner))
                .Distinct()
                .Select(method => (Method: method, From: method.GetParameters()[0].ParameterType))
                .Where(found => found.Method.ReturnType.IsByRefLike ? found.Method.ReturnType == target : Standard(Unknown(found.Method.ReturnType), target) != null)
                .Where(found => !found.From.IsByRefLike && Standard(term, found.From) != null)
                .ToList();
            if (usable.Count == 0) return null;
            if (usable.Count > 1) usable.RemoveAll(found => found.From != term.Type || found.Method.ReturnType != inner);
            if (usable.Count != 1 || target.IsByRefLike) return Undecided;
            return Standard(Members.Invoke(usable[0].Method, null, new[] { Standard(term, usable[0].From)! }), target);
        }
    }
}
