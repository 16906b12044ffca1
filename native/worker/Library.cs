#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using Microsoft.CodeAnalysis;

namespace UnityMCP.Compiler
{
    /// <summary>One assembly's metadata, held in memory so that its file stays free.</summary>
    internal sealed class Library
    {
        readonly ModuleMetadata module;
        readonly Lazy<ApiType[]> types;

        Library(string path, ModuleMetadata module)
        {
            this.module = module;
            var reader = module.GetMetadataReader();
            Path = path;
            Name = reader.GetString(reader.GetAssemblyDefinition().Name);
            Id = module.GetModuleVersionId();
            Reference = AssemblyMetadata.Create(module).GetReference(display: Name);
            types = new(() => ApiType.ReadAll(this, module.GetMetadataReader()));
        }

        /// <summary>Where it was loaded from.</summary>
        public string Path { get; }
        public string Name { get; }
        public Guid Id { get; }
        public MetadataReference Reference { get; }
        public ApiType[] PublicTypes => types.Value;

        /// <summary>Whether Unity compiled it from the scripts of the project or its packages.</summary>
        public bool IsProjects => Path.Contains("ScriptAssemblies", StringComparison.Ordinal);

        public IEnumerable<string> Dependencies
        {
            get
            {
                var reader = module.GetMetadataReader();
                return reader.AssemblyReferences.Select(handle => reader.GetString(reader.GetAssemblyReference(handle).Name));
            }
        }

        /// <summary>Null if <paramref name="file"/> is gone or holds no assembly.</summary>
        public static Library? Read(string file, string loadedFrom)
        {
            try
            {
                using var stream = new FileStream(file, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
                return new Library(loadedFrom, ModuleMetadata.CreateFromStream(stream, PEStreamOptions.PrefetchMetadata));
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException or BadImageFormatException or InvalidOperationException)
            {
                return null;
            }
        }
    }
}
