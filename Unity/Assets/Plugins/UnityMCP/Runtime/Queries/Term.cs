#nullable enable
using System;

namespace UnityMCP
{
    /// <summary>A part of a query whose static type is known and that has not run yet.</summary>
    internal sealed class Term
    {
        public Term(Type? type, Func<object?> evaluate)
        {
            // Reflection cannot hold these. A call with no value is there for its effect, which the compiler records.
            if (type != null && (type == typeof(void) || type.IsByRef || type.IsByRefLike || type.IsPointer))
                throw new BeyondEvaluatorException($"a value of type {TypeNames.Of(type)}");
            Type = type;
            Evaluate = evaluate;
        }

        /// <summary>Null for the literal <c>null</c>.</summary>
        public Type? Type { get; }

        public Func<object?> Evaluate { get; }

        public bool IsConstant { get; private set; }

        /// <summary>A field or an array's item, where C# calls a struct in place and reflection would call a copy.</summary>
        public bool IsVariable { get; set; }

        public bool IsNullable => Type != null && Nullable.GetUnderlyingType(Type) != null;

        public static Term Constant(object? value, Type? type) => new Term(type, () => value) { IsConstant = true };

        /// <summary>The same value, typed as <c>T</c> if it was <c>T?</c>.</summary>
        public Term Unwrapped() => IsNullable ? new Term(Nullable.GetUnderlyingType(Type), Evaluate) : this;

        /// <summary>The same value, typed so that it can be null.</summary>
        public Term Wrapped() => Type!.IsValueType && !IsNullable ? new Term(typeof(Nullable<>).MakeGenericType(Type), Evaluate) : this;
    }

    /// <summary>Only the compiler can say what a query means. Thrown before any of it has run.</summary>
    internal sealed class BeyondEvaluatorException : Exception
    {
        /// <param name="what">The part in question, as a noun phrase.</param>
        public BeyondEvaluatorException(string what) : base(what) { }
    }
}
