#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using Microsoft.CodeAnalysis;

namespace UnityMCP.Compiler
{
    /// <summary>The names of a public type and its members. They are read from metadata, which is far lighter than symbols.</summary>
    internal sealed class ApiType
    {
        readonly MetadataReader reader;
        readonly TypeDefinition definition;
        readonly string metadataName;
        string[]? members;

        ApiType(Library library, MetadataReader reader, TypeDefinition definition, ApiType? outer)
        {
            this.reader = reader;
            this.definition = definition;
            string name = reader.GetString(definition.Name);
            Library = library;
            IsNested = outer != null;
            Container = outer?.FullName ?? reader.GetString(definition.Namespace);
            Name = name.Split('`')[0];
            metadataName = outer != null ? $"{outer.metadataName}+{name}" : Container == "" ? name : $"{Container}.{name}";
        }

        public Library Library { get; }
        public bool IsNested { get; }

        /// <summary>Its namespace, or the full name of the type that it is nested in.</summary>
        public string Container { get; }
        public string Name { get; }
        public string FullName => Container == "" ? Name : $"{Container}.{Name}";
        public bool IsStatic => definition.Attributes.HasFlag(TypeAttributes.Abstract | TypeAttributes.Sealed);

        /// <summary>The public and protected members that it declares. Overloads share a name.</summary>
        public string[] Members => members ??= ReadMembers().Distinct().ToArray();

        public static ApiType[] ReadAll(Library library, MetadataReader reader)
        {
            IEnumerable<ApiType> Read(IEnumerable<TypeDefinitionHandle> handles, ApiType? outer) =>
                from definition in handles.Select(reader.GetTypeDefinition)
                where (definition.Attributes & TypeAttributes.VisibilityMask) == (outer == null ? TypeAttributes.Public : TypeAttributes.NestedPublic)
                let type = new ApiType(library, reader, definition, outer)
                from found in Read(definition.GetNestedTypes(), type).Prepend(type)
                select found;
            return Read(reader.TypeDefinitions, null).ToArray();
        }

        /// <summary>The names by which code can reach it without naming another of its assembly's types.</summary>
        public IEnumerable<string> NamesInCode()
        {
            yield return Name;
            if (Name.EndsWith("Attribute", System.StringComparison.Ordinal)) yield return Name[..^"Attribute".Length];
            // An extension method is marked by an attribute, and so is its class.
            if (!IsStatic || definition.GetCustomAttributes().Count == 0) yield break;
            foreach (var method in definition.GetMethods().Select(reader.GetMethodDefinition))
            {
                if (method.GetCustomAttributes().Count > 0) yield return reader.GetString(method.Name);
            }
        }

        public INamedTypeSymbol? SymbolIn(Compilation compilation) =>
            (compilation.GetAssemblyOrModuleSymbol(Library.Reference) as IAssemblySymbol)?.GetTypeByMetadataName(metadataName);

        IEnumerable<string> ReadMembers()
        {
            foreach (var method in definition.GetMethods().Select(reader.GetMethodDefinition))
            {
                if ((method.Attributes & MethodAttributes.MemberAccessMask) is not (MethodAttributes.Public or MethodAttributes.Family or MethodAttributes.FamORAssem)) continue;
                string name = reader.GetString(method.Name);
                // Properties and events are known by their accessors.
                string[] halves = name.Split('_', 2);
                yield return method.Attributes.HasFlag(MethodAttributes.SpecialName) && halves[0] is "get" or "set" or "add" or "remove" ? halves[^1] : name;
            }
            foreach (var field in definition.GetFields().Select(reader.GetFieldDefinition))
            {
                bool visible = (field.Attributes & FieldAttributes.FieldAccessMask) is FieldAttributes.Public or FieldAttributes.Family or FieldAttributes.FamORAssem;
                if (visible && !field.Attributes.HasFlag(FieldAttributes.SpecialName)) yield return reader.GetString(field.Name);
            }
        }
    }
}
