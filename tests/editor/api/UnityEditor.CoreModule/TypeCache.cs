using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;

namespace UnityEditor
{
    public static partial class TypeCache
    {
        const BindingFlags Declared = BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static IEnumerable<Type> Types => Assemblies.Modules.SelectMany(module => module.GetTypes()).Concat(Assemblies.ScriptTypes);

        public static TypeCollection GetTypesDerivedFrom<T>() => GetTypesDerivedFrom(typeof(T));
        public static TypeCollection GetTypesDerivedFrom(Type parentType) => new(Types.Where(type => type != parentType && parentType.IsAssignableFrom(type)));
        public static TypeCollection GetTypesWithAttribute<T>() where T : Attribute => new(Types.Where(type => type.IsDefined(typeof(T), false)));
        public static MethodCollection GetMethodsWithAttribute<T>() where T : Attribute => GetMethodsWithAttribute(typeof(T));

        public static MethodCollection GetMethodsWithAttribute(Type attrType) =>
            new(Assemblies.ScriptTypes.SelectMany(type => type.GetMethods(Declared)).Where(method => method.IsDefined(attrType, false)));

        public struct TypeCollection : IEnumerable<Type>
        {
            readonly List<Type> items;

            internal TypeCollection(IEnumerable<Type> items) => this.items = items.ToList();

            public int Count => items.Count;
            public Type this[int index] => items[index];

            IEnumerator<Type> IEnumerable<Type>.GetEnumerator() => items.GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => items.GetEnumerator();
        }

        public struct MethodCollection : IEnumerable<MethodInfo>
        {
            readonly List<MethodInfo> items;

            internal MethodCollection(IEnumerable<MethodInfo> items) => this.items = items.ToList();

            public int Count => items.Count;
            public MethodInfo this[int index] => items[index];

            IEnumerator<MethodInfo> IEnumerable<MethodInfo>.GetEnumerator() => items.GetEnumerator();
            IEnumerator IEnumerable.GetEnumerator() => items.GetEnumerator();
        }
    }
}
