#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace StandIn
{
    /// <summary>Fields with <c>[SerializeReference]</c>. They keep their class, null and cycles, but an object that two of them share is copied.</summary>
    internal sealed partial class Serializer
    {
        public const string TypeKey = "$type";
        public const string CycleKey = "$outer";

        [ThreadStatic] static List<object>? enclosing;

        static List<object> Enclosing => enclosing ??= new List<object>();

        public object? WriteManaged(object? value, Type type)
        {
            if (ElementOf(type) is { } element) return ((IList?)value ?? Array.Empty<object>()).Cast<object?>().Select(item => WriteManaged(item, element)).ToList();
            if (value == null) return null;
            if (Enclosing.FindIndex(outer => outer == value) is >= 0 and var level) return new Map { [CycleKey] = level };
            return Within(value, () => WriteFields(value, new Map { [TypeKey] = Snapshot.NameOf(value.GetType()) }));
        }

        object? ReadManaged(object? tree, Type type)
        {
            if (ElementOf(type) is { } element) return Collect(type, ((List<object?>)tree!).ConvertAll(item => ReadManaged(item, element)));
            if (tree is not Map map) return null;
            if (map.ContainsKey(CycleKey)) return Enclosing[(int)map.Number(CycleKey)];
            return Snapshot.TypeNamed(map.Text(TypeKey)) is { } known && Blank(known) is var made ? Within(made, () => ReadFields(made, map)) : null;
        }

        static object Within(object value, Func<object> work)
        {
            Enclosing.Add(value);
            try
            {
                return work();
            }
            finally
            {
                Enclosing.RemoveAt(Enclosing.Count - 1);
            }
        }
    }
}
