#nullable enable
using System;
using System.Linq;

namespace UnityMCP
{
    internal static class TypeNames
    {
        /// <summary>A short name for messages, such as <c>List&lt;Vector3&gt;</c>.</summary>
        public static string Of(Type type)
        {
            if (type.IsArray)
                return $"{Of(type.GetElementType())}[{new string(',', type.GetArrayRank() - 1)}]";
            var arity = type.Name.IndexOf('`');
            return arity < 0
                ? type.Name
                : $"{type.Name.Substring(0, arity)}<{string.Join(", ", type.GetGenericArguments().Select(Of))}>";
        }
    }
}
