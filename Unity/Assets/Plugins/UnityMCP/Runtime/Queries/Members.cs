#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityMCP
{
    /// <summary>Finds and uses the members of types. For the main thread only.</summary>
    internal static class Members
    {
        const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        static readonly Dictionary<Type, ILookup<string, MemberInfo>> Known = new();

        /// <summary>The type and those that it inherits members from, nearest first.</summary>
        public static IEnumerable<Type> Ancestry(Type type) => type.IsInterface
            ? type.GetInterfaces().OrderByDescending(parent => parent.GetInterfaces().Length).Prepend(type).Append(typeof(object))
            : type.BaseType == null ? new[] { type } : Ancestry(type.BaseType).Prepend(type);

        /// <summary>Nearest first. Those that are not public count only where no public one has the name.</summary>
        public static List<MemberInfo> Named(Type type, string name)
        {
            var all = Of(type)[name].ToList();
            return all.Exists(IsPublic) ? all.FindAll(IsPublic) : all;
        }

        /// <summary>The names worth suggesting.</summary>
        public static IEnumerable<string> Names(Type type, bool isStatic) => Of(type).SelectMany(named => named)
            .Where(member => member is not (MethodBase { IsSpecialName: true } or EventInfo) && member.Name[0] != '<' && IsStatic(member) == isStatic)
            .Where(member => (IsPublic(member) || !DataMember.IsLibrary(member.DeclaringType)) && !member.IsDefined(typeof(ObsoleteAttribute)))
            .Select(member => member.Name);

        /// <summary>Each once, however often it is overridden.</summary>
        public static IEnumerable<MethodInfo> Callable(IEnumerable<MethodInfo?> methods) =>
            methods.OfType<MethodInfo>().GroupBy(method => method.GetBaseDefinition().MethodHandle).Select(overrides => overrides.First());

        public static IEnumerable<MethodInfo> Indexers(Type type) => Callable(Of(type).SelectMany(named => named).OfType<PropertyInfo>()
            .Where(property => property.GetIndexParameters().Length > 0).Select(property => property.GetGetMethod()));

        // Some primitive types declare operators that C# never calls.
        public static IEnumerable<MethodInfo> Operators(Type? type, string name) =>
            type == null || type.IsPrimitive ? Enumerable.Empty<MethodInfo>() : Of(type)[name].OfType<MethodInfo>();

        public static bool IsStatic(MemberInfo member) =>
            member is Type or FieldInfo { IsStatic: true } or MethodBase { IsStatic: true } or PropertyInfo { GetMethod: { IsStatic: true } };

        public static Term Read(FieldInfo field, Receiver? receiver)
        {
            RefuseIfRemoved(field);
            return field.IsLiteral
                ? Term.Constant(field.GetValue(null), field.FieldType)
                : new Term(field.FieldType, () => field.GetValue(receiver?.Present(receiver.Term.Evaluate()))) { IsVariable = true };
        }

        public static Term Invoke(MethodBase method, Receiver? receiver, Term[] arguments)
        {
            RefuseIfRemoved(method);
            return new Term(method is MethodInfo ordinary ? ordinary.ReturnType : method.DeclaringType, () =>
            {
                var owner = receiver?.Term.Evaluate();
                var values = arguments.Length == 0 ? null : Array.ConvertAll(arguments, argument => argument.Evaluate());
                receiver?.Present(owner);
                try
                {
                    return method is ConstructorInfo constructor
                        ? constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, values, null)
                        : method.Invoke(owner, BindingFlags.DoNotWrapExceptions, null, values, null);
                }
                catch (SystemException error) when (owner is UnityEngine.Object gone && gone == null)
                {
                    throw receiver!.Absent(error.GetType(), "is missing or destroyed");
                }
            });
        }

        /// <summary>What is obsolete as an error, such as <c>gameObject.rigidbody</c>, gets the compiler's advice.</summary>
        public static void RefuseIfRemoved(MemberInfo member)
        {
            if (member.IsDefined(typeof(ObsoleteAttribute), false) && member.GetCustomAttribute<ObsoleteAttribute>(false).IsError)
                throw new BeyondEvaluatorException($"{member.Name}, which is obsolete");
        }

        static bool IsPublic(MemberInfo member) => member is Type { IsNestedPublic: true }
            or FieldInfo { IsPublic: true } or MethodBase { IsPublic: true } or PropertyInfo { GetMethod: { IsPublic: true } };

        static ILookup<string, MemberInfo> Of(Type type) => Known.TryGetValue(type, out var members)
            ? members
            : Known[type] = Ancestry(type).SelectMany(owner => owner.GetMembers(Declared)).ToLookup(member => member.Name);
    }
}
