#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityMCP
{
    /// <summary>A method or built-in operator that takes the arguments given.</summary>
    internal sealed class Overload
    {
        readonly Term[] given;
        readonly Term?[] converted;
        bool expanded;

        Overload(MethodBase? method, Type[] targets, Term[] given)
        {
            (Method, Targets, this.given) = (method, targets, given);
            converted = given.Select((argument, index) => Conversions.Implicit(argument, targets[index])).ToArray();
        }

        public MethodBase? Method { get; }

        /// <summary>The type that each argument given is converted to.</summary>
        public Type[] Targets { get; }

        ParameterInfo[] Parameters => Method?.GetParameters() ?? Array.Empty<ParameterInfo>();

        Type Owner => (Method is MethodInfo method ? method.GetBaseDefinition() : Method!).DeclaringType;

        public static Overload? Of(Type[] targets, Term[] arguments, MethodBase? method = null)
        {
            var overload = new Overload(method, targets, arguments);
            return overload.converted.Contains(null) ? null : overload;
        }

        /// <summary>The methods that fit, less those that a fitting method of a derived type hides.</summary>
        public static List<Overload> Applicable(IEnumerable<MethodBase> methods, Term[] arguments, Type[] typeArguments)
        {
            var found = methods.Select(method => Fit(method, arguments, typeArguments, false) ?? Fit(method, arguments, typeArguments, true))
                .OfType<Overload>().ToList();
            return found.FindAll(one => !found.Exists(other => other.Owner != one.Owner && one.Owner.IsAssignableFrom(other.Owner)));
        }

        public static Overload Best(IReadOnlyList<Overload> candidates, string text) =>
            candidates.FirstOrDefault(one => candidates.All(other => other.Method == one.Method && other.Targets.SequenceEqual(one.Targets) || one.Beats(other)))
                ?? throw new BeyondEvaluatorException($"`{text}`, for which no single overload fits");

        /// <summary>One for each parameter, with defaults filled in and <c>params</c> gathered.</summary>
        public Term[] Arguments()
        {
            var all = converted.Select(Conversions.Decided).ToList();
            var declared = Parameters;
            int single = declared.Length - (expanded ? 1 : 0);
            all.AddRange(declared.Take(single).Skip(all.Count).Select(Default));
            if (!expanded) return all.ToArray();
            var (type, items) = (declared[single].ParameterType, all.Skip(single).ToArray());
            return all.Take(single).Append(new Term(type, () =>
            {
                var array = Array.CreateInstance(type.GetElementType(), items.Length);
                for (int index = 0; index < items.Length; index++) array.SetValue(items[index].Evaluate(), index);
                return array;
            })).ToArray();
        }

        static Term Default(ParameterInfo parameter)
        {
            if (!parameter.HasDefaultValue || parameter.CustomAttributes.Any(mark => mark.AttributeType.Name.StartsWith("Caller", StringComparison.Ordinal)))
                throw new BeyondEvaluatorException($"the default of the parameter '{parameter.Name}'");
            var type = Nullable.GetUnderlyingType(parameter.ParameterType) ?? parameter.ParameterType;
            return Term.Constant(type.IsEnum && parameter.DefaultValue is { } number ? Enum.ToObject(type, number) : parameter.DefaultValue, type);
        }

        static Overload? Fit(MethodBase method, Term[] arguments, Type[] typeArguments, bool expanded)
        {
            var targets = TargetsOf(method, arguments.Length, expanded);
            if (targets == null) return null;
            if (method is MethodInfo { IsGenericMethodDefinition: true } generic)
            {
                var types = typeArguments.Length > 0 ? typeArguments : Inference.TypeArguments(generic, targets, arguments);
                var closed = types == null ? null : Inference.Close(() => generic.MakeGenericMethod(types));
                return closed == null ? null : Fit(closed, arguments, Type.EmptyTypes, expanded);
            }
            var overload = typeArguments.Length == 0 ? Of(targets, arguments, method) : null;
            if (overload != null) overload.expanded = expanded;
            return overload;
        }

        static Type[]? TargetsOf(MethodBase method, int count, bool expanded)
        {
            var declared = method.GetParameters();
            int single = declared.Length - (expanded ? 1 : 0);
            if (expanded ? single < 0 || !declared[single].IsDefined(typeof(ParamArrayAttribute)) : count > single) return null;
            if (declared.Take(single).Skip(count).Any(parameter => !parameter.IsOptional)) return null;
            if (declared.Any(parameter => parameter.ParameterType.IsByRef && (!parameter.IsIn || parameter.IsOut))) return null;
            return Enumerable.Range(0, count).Select(index => declared[Math.Min(index, single)].ParameterType)
                .Select((type, index) => index >= single || type.IsByRef ? type.GetElementType() : type).ToArray();
        }

        bool Beats(Overload other)
        {
            if (!Targets.SequenceEqual(other.Targets))
            {
                var places = Enumerable.Range(0, given.Length).Where(at => Targets[at] != other.Targets[at]).ToList();
                return places.Exists(at => IsBetter(given[at], Targets[at], other.Targets[at]))
                    && !places.Exists(at => IsBetter(given[at], other.Targets[at], Targets[at]));
            }
            // C# has an order among these; when they disagree, the compiler decides.
            var flaws = Flaws().Zip(other.Flaws(), (mine, theirs) => mine.CompareTo(theirs)).ToList();
            // But all versions put the normal form before the expanded one, as in Split('/').
            if (flaws[0] == 0 && flaws[1] != 0) return flaws[1] < 0;
            return flaws.Exists(order => order < 0) && !flaws.Exists(order => order > 0);
        }

        bool[] Flaws() => new[]
        {
            Method is { IsGenericMethod: true },
            expanded,
            Parameters.Length - (expanded ? 1 : 0) > given.Length,
            Parameters.Any(parameter => parameter.ParameterType.IsByRef),
        };

        static bool IsBetter(Term argument, Type one, Type other)
        {
            if (argument.Type == one || argument.Type == other) return argument.Type == one;
            if (one.IsByRefLike || other.IsByRefLike) throw new BeyondEvaluatorException("a choice between a span and another type");
            bool onward = Conversions.Exists(one, other), back = Conversions.Exists(other, one);
            return onward != back
                ? onward
                : Type.GetTypeCode(one) is TypeCode.SByte or TypeCode.Int16 or TypeCode.Int32 or TypeCode.Int64 && !one.IsEnum && Conversions.IsUnsigned(other);
        }
    }
}
