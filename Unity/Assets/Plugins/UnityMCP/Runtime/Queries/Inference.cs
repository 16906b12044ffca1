#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityMCP
{
    /// <summary>Infers a generic method's type arguments, where its arguments leave no choice.</summary>
    internal static class Inference
    {
        /// <summary>Null if the arguments do not determine them all.</summary>
        public static Type[]? TypeArguments(MethodInfo method, Type[] targets, Term[] arguments)
        {
            var bounds = targets.Zip(arguments, (target, argument) => Bounds(target, argument.Type)).SelectMany(found => found)
                .Distinct().ToLookup(bound => bound.Parameter, bound => bound.Type);
            if (bounds.Any(types => types.Count() > 1)) throw new BeyondEvaluatorException($"the type arguments of {method.Name}");
            var parameters = method.GetGenericArguments();
            return parameters.All(bounds.Contains) ? Array.ConvertAll(parameters, parameter => bounds[parameter].First()) : null;
        }

        /// <summary>Null if the type arguments are too few, too many or against the constraints.</summary>
        public static T? Close<T>(Func<T> make) where T : class
        {
            try
            {
                return make();
            }
            catch (ArgumentException)
            {
                return null;
            }
        }

        static IEnumerable<(Type Parameter, Type Type)> Bounds(Type pattern, Type? actual)
        {
            if (actual == null || !pattern.ContainsGenericParameters) return Enumerable.Empty<(Type, Type)>();
            if (pattern.IsGenericParameter) return new[] { (pattern, actual) };
            if (pattern.HasElementType) return Bounds(pattern.GetElementType(), actual.GetElementType());
            return Members.Ancestry(actual).Union(actual.GetInterfaces())
                .Where(type => type.IsGenericType && type.GetGenericTypeDefinition() == pattern.GetGenericTypeDefinition())
                .SelectMany(type => pattern.GetGenericArguments().Zip(type.GetGenericArguments(), Bounds).SelectMany(found => found));
        }
    }
}
