#nullable enable
using System;
using System.Globalization;
using System.Linq;

namespace UnityMCP
{
    /// <summary>C#'s built-in operators, on operands that already have the operator's types.</summary>
    internal static class Arithmetic
    {
        public static bool Compares(string symbol) => symbol is "==" or "!=" or "<" or ">" or "<=" or ">=";

        public static Term Apply(string symbol, Term[] operands, string text)
        {
            Term left = operands[0], right = operands[operands.Length - 1];
            var type = left.Type!;
            if (!type.IsValueType) return new Term(typeof(string), () => string.Concat(left.Evaluate(), right.Evaluate()));
            var code = Type.GetTypeCode(type);
            if (code is TypeCode.UInt64 or TypeCode.Decimal || (symbol == "-" && operands.Length == 1 && left.IsConstant && left.Evaluate() is 2147483648L))
                throw new BeyondEvaluatorException($"`{text}`");
            // Every operation is done at full width and then narrowed, which gives the narrow operation's result.
            bool unary = operands.Length == 1, compares = Compares(symbol);
            Func<object?> evaluate = (symbol, code) switch
            {
                ("!", _) => () => left.Evaluate() is false,
                ("&&", _) => () => left.Evaluate() is true && right.Evaluate() is true,
                ("||", _) => () => left.Evaluate() is true || right.Evaluate() is true,
                (_, TypeCode.Single or TypeCode.Double) when compares => () => Compare(symbol, Real(left), Real(right)),
                (_, TypeCode.Single) => () => (float)OnReals(symbol, unary, left, right),
                (_, TypeCode.Double) => () => OnReals(symbol, unary, left, right),
                _ when compares => () => Compare(symbol, Whole(left).CompareTo(Whole(right)), 0),
                _ => () => Narrow(OnIntegers(symbol, unary ? 0 : Whole(left), Whole(right), code), type, code),
            };
            var result = new Term(compares ? typeof(bool) : type, evaluate);
            if (operands.All(operand => operand.IsConstant)) return Fold(symbol, unary, left, right, result, text);
            return symbol is "/" or "%" && code < TypeCode.Single && right.IsConstant && Whole(right) == 0
                ? throw new BeyondEvaluatorException($"`{text}`, a division by zero")
                : result;
        }

        // Among constants, an overflow is the compiler's error.
        static Term Fold(string symbol, bool unary, Term left, Term right, Term result, string text)
        {
            if (Type.GetTypeCode(result.Type) is >= TypeCode.Int32 and <= TypeCode.Int64 && symbol is "+" or "-" or "*" or "/" or "%")
            {
                bool undefined = symbol is "/" or "%" && (Whole(right) == 0 || (Whole(right) == -1 && Whole(left) is int.MinValue or long.MinValue));
                if (undefined || Math.Abs(OnReals(symbol, unary, left, right) - Real(result)) >= 1)
                    throw new BeyondEvaluatorException($"`{text}`, which overflows");
            }
            return Term.Constant(result.Evaluate(), result.Type);
        }

        static double Real(Term term) => Conversions.Real(term.Evaluate());

        static long Whole(Term term) => Convert.ToInt64(term.Evaluate(), CultureInfo.InvariantCulture);

        static bool Compare(string symbol, double left, double right) => symbol switch
        {
            "==" => left == right,
            "!=" => left != right,
            "<" => left < right,
            ">" => left > right,
            "<=" => left <= right,
            _ => left >= right,
        };

        static double OnReals(string symbol, bool unary, Term left, Term right) => symbol switch
        {
            "+" => unary ? Real(left) : Real(left) + Real(right),
            "-" => unary ? -Real(left) : Real(left) - Real(right),
            "*" => Real(left) * Real(right),
            "/" => Real(left) / Real(right),
            _ => Real(left) % Real(right),
        };

        static long OnIntegers(string symbol, long left, long right, TypeCode code) => symbol switch
        {
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            // These two throw on the least int and -1.
            "/" => code == TypeCode.Int32 ? (int)left / (int)right : left / right,
            "%" => code == TypeCode.Int32 ? (int)left % (int)right : left % right,
            "&" => left & right,
            "|" => left | right,
            "^" => left ^ right,
            "~" => ~right,
            "<<" => left << ((int)right & (code == TypeCode.Int64 ? 63 : 31)),
            _ => left >> ((int)right & (code == TypeCode.Int64 ? 63 : 31)),
        };

        static object Narrow(long value, Type type, TypeCode code) => code switch
        {
            _ when type.IsEnum => Enum.ToObject(type, value),
            TypeCode.Boolean => value != 0,
            TypeCode.Int32 => (int)value,
            TypeCode.UInt32 => (uint)value,
            _ => (object)value,
        };
    }
}
