#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityMCP
{
    /// <summary>Chooses among a type's own operators and the built-in ones, as C# does.</summary>
    internal static class Operators
    {
        static readonly Type[] Integers = { typeof(int), typeof(uint), typeof(long), typeof(ulong) };
        static readonly Type[] Numbers = Integers.Concat(new[] { typeof(float), typeof(double), typeof(decimal) }).ToArray();

        public static Term Apply(string symbol, Term[] operands, string text)
        {
            if (symbol == "??") return Coalesce(operands[0], operands[1]);
            bool equality = symbol is "==" or "!=";
            if (operands.Any(operand => operand.IsNullable) && operands.All(operand => operand.Type != typeof(string)))
            {
                if (operands.All(operand => operand.Type is { IsValueType: true })) return Lifted(symbol, operands, text);
                if (equality && operands.Any(operand => operand.Type == null)) return Identity(symbol, operands);
                throw new BeyondEvaluatorException($"`{text}`");
            }
            var name = MethodName(symbol, operands.Length);
            var own = operands.Select(operand => operand.Type).Distinct()
                .SelectMany(type => Overload.Applicable(Members.Operators(type, name), operands, Type.EmptyTypes)).ToList();
            if (own.Count > 0 && symbol is not ("&&" or "||"))
            {
                var best = Overload.Best(own, text);
                return Members.Invoke(best.Method!, null, best.Arguments());
            }
            if (own.Count > 0 || operands.All(operand => operand.Type == null)) throw new BeyondEvaluatorException($"`{text}`");
            if (equality && operands.All(operand => operand.Type is null or { IsValueType: false })) return ByReference(symbol, operands, text);
            var builtIn = Signatures(symbol, operands).Select(targets => Overload.Of(targets, operands)).OfType<Overload>().ToList();
            return Arithmetic.Apply(symbol, Overload.Best(builtIn, text).Arguments(), text);
        }

        public static Term Conditional(Term condition, Term then, Term otherwise, string text)
        {
            var test = Conversions.Decided(Conversions.Implicit(condition, typeof(bool)));
            var fitting = new[] { then.Type, otherwise.Type }.OfType<Type>().Distinct()
                .Where(type => Conversions.Implicit(then, type) != null && Conversions.Implicit(otherwise, type) != null).ToList();
            if (fitting.Count != 1) throw new BeyondEvaluatorException($"the type of `{text}`");
            Term first = Conversions.Decided(Conversions.Implicit(then, fitting[0])), second = Conversions.Decided(Conversions.Implicit(otherwise, fitting[0]));
            var chosen = new Term(fitting[0], () => (test.Evaluate() is true ? first : second).Evaluate());
            return test.IsConstant && first.IsConstant && second.IsConstant ? Term.Constant(chosen.Evaluate(), chosen.Type) : chosen;
        }

        static Term Coalesce(Term left, Term right)
        {
            if (left.Type == null || (left.Type.IsValueType && !left.IsNullable)) throw new BeyondEvaluatorException("`??` after a value that is never null");
            var type = right.Type == null || right.IsNullable ? left.Type : left.Unwrapped().Type!;
            var fallback = Conversions.Decided(Conversions.Implicit(right, type));
            return new Term(type, () => left.Evaluate() ?? fallback.Evaluate());
        }

        // The operator is bound to stand-ins for the operands, and runs only when none is null.
        static Term Lifted(string symbol, Term[] operands, string text)
        {
            if (symbol is "&&" or "||" or "&" or "|") throw new BeyondEvaluatorException($"`{text}`, whose operand can be null");
            var values = new object?[operands.Length];
            var plain = Apply(symbol, operands.Select((operand, at) => operand.IsConstant ? operand : new Term(operand.Unwrapped().Type, () => values[at])).ToArray(), text);
            bool compares = Arithmetic.Compares(symbol);
            if (compares ? plain.Type != typeof(bool) : !plain.Type!.IsValueType) throw new BeyondEvaluatorException($"`{text}`, whose operand can be null");
            return new Term(compares ? plain.Type : plain.Wrapped().Type, () =>
            {
                for (int at = 0; at < values.Length; at++) values[at] = operands[at].Evaluate();
                if (!Array.Exists(values, static value => value == null)) return plain.Evaluate();
                return !compares ? null : (object)(symbol is "==" or "!=" && values[0] == values[1] == (symbol == "=="));
            });
        }

        static Term ByReference(string symbol, Term[] operands, string text)
        {
            Type? left = operands[0].Type, right = operands[1].Type;
            // Literal text is interned only when compiled.
            return left == null || right == null || (left != typeof(string) && right != typeof(string) && (left.IsAssignableFrom(right) || right.IsAssignableFrom(left)))
                ? Identity(symbol, operands)
                : throw new BeyondEvaluatorException($"`{text}`");
        }

        static Term Identity(string symbol, Term[] operands) =>
            new(typeof(bool), () => operands[0].Evaluate() == operands[1].Evaluate() == (symbol == "=="));

        static IEnumerable<Type[]> Signatures(string symbol, Term[] operands)
        {
            var enums = operands.Select(operand => operand.Type).OfType<Type>().Where(type => type.IsEnum).Distinct();
            var types = symbol switch
            {
                "!" or "&&" or "||" => new[] { typeof(bool) },
                "<<" or ">>" => Integers,
                "~" => Integers.Concat(enums),
                "&" or "|" or "^" => Integers.Concat(enums).Append(typeof(bool)),
                "==" or "!=" => Numbers.Concat(enums).Append(typeof(bool)),
                "-" when operands.Length == 1 => Numbers.Where(type => !Conversions.IsUnsigned(type)),
                _ => Arithmetic.Compares(symbol) ? Numbers.Concat(enums) : Numbers,
            };
            // An exact match beats all the rest.
            if (operands.All(operand => operand.Type == operands[0].Type) && types.Contains(operands[0].Type)) types = new[] { operands[0].Type! };
            var signatures = types.Select(type => operands.Length == 1 ? new[] { type } : new[] { type, symbol is "<<" or ">>" ? typeof(int) : type });
            Type text = typeof(string), any = typeof(object);
            return symbol == "+" && operands.Length == 2 && operands.Any(operand => operand.Type == text)
                ? new[] { new[] { text, text }, new[] { text, any }, new[] { any, text } }.Where(pair => pair.Zip(operands, (type, operand) => type == any || !operand.IsNullable).All(fits => fits))
                : signatures;
        }

        static string MethodName(string symbol, int operands) => "op_" + symbol switch
        {
            "+" => operands == 1 ? "UnaryPlus" : "Addition",
            "-" => operands == 1 ? "UnaryNegation" : "Subtraction",
            "*" => "Multiply",
            "/" => "Division",
            "%" => "Modulus",
            "!" => "LogicalNot",
            "~" => "OnesComplement",
            "&" or "&&" => "BitwiseAnd",
            "|" or "||" => "BitwiseOr",
            "^" => "ExclusiveOr",
            "<<" => "LeftShift",
            ">>" => "RightShift",
            "==" => "Equality",
            "!=" => "Inequality",
            "<" => "LessThan",
            ">" => "GreaterThan",
            "<=" => "LessThanOrEqual",
            _ => "GreaterThanOrEqual",
        };
    }
}
