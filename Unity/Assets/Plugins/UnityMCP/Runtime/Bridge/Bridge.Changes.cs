#nullable enable
using System;

namespace UnityMCP
{
    internal static partial class Bridge
    {
        /// <summary>Takes a question in the form of a notice. The library's <c>changes/mod.rs</c> lists them.</summary>
        public static Value AskChanges(object question)
        {
            ReadOnlySpan<byte> json = ValueWriter.Write(question);
            Native.umcp_changes(ref First(json), (uint)json.Length, out var buffer);
            return Unpack(buffer);
        }
    }
}
