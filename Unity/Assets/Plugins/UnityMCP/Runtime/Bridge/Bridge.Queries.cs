#nullable enable
using System;

namespace UnityMCP
{
    internal static partial class Bridge
    {
        /// <summary>Writes a finite number, given room for <c>NUMBER_BYTES</c>, and gives its length.</summary>
        public static int FormatNumber(double value, bool single, out byte output) =>
            (int)Native.umcp_format_number(value, single ? 1u : 0u, out output);

        public static int FormatFloats(ReadOnlySpan<float> values, bool areVectors, out byte output) =>
            (int)Native.umcp_format_floats(ref System.Runtime.InteropServices.MemoryMarshal.GetReference(values), (uint)values.Length, areVectors ? 1u : 0u, out output);

        /// <param name="name">The misspelt one.</param>
        /// <param name="candidates">Separated by NUL.</param>
        public static Value Nearest(string name, string candidates)
        {
            Native.umcp_nearest(ref First(name), Length(name), ref First(candidates), Length(candidates), out var buffer);
            return Unpack(buffer);
        }

        /// <summary>The query's tree, or a null value if it needs the compiler.</summary>
        public static Value ParseQuery(string query)
        {
            Native.umcp_parse_query(ref First(query), Length(query), out var buffer);
            return Unpack(buffer);
        }

        /// <summary>A null value if the text is not JSON.</summary>
        public static Value ParseJson(string text)
        {
            Native.umcp_parse_json(ref First(text), Length(text), out var buffer);
            return Unpack(buffer);
        }

        /// <summary>Starts a recording, and gives its handle.</summary>
        public static ulong BeginWatch(string series, string[] expressions)
        {
            ReadOnlySpan<byte> json = ValueWriter.Write(new object[] { series, expressions });
            return Native.umcp_watch_begin(ref First(json), (uint)json.Length);
        }

        public static void SampleWatch(ulong watch, int frame, object?[] values)
        {
            ReadOnlySpan<byte> json = ValueWriter.Write(values);
            Native.umcp_watch_sample(watch, (uint)frame, ref First(json), (uint)json.Length);
        }

        /// <summary>Stores the series and gives the summary; a null value if the recording has ended already.</summary>
        public static Value EndWatch(ulong watch)
        {
            Native.umcp_watch_end(watch, out var buffer);
            return Unpack(buffer);
        }
    }
}
