#nullable enable
using System;

namespace UnityMCP
{
    internal static partial class Bridge
    {
        /// <summary>Not for the main thread. Gives the screenshot's result, or text that says why there is none.</summary>
        public static Value Screenshot(byte[] description, byte[] pixels)
        {
            Native.umcp_screenshot(ref First(description), (uint)description.Length, ref First(pixels), (uint)pixels.Length, out var buffer);
            return Unpack(buffer);
        }

        public static Value SummarizeProfile(object samples)
        {
            ReadOnlySpan<byte> json = ValueWriter.Write(samples);
            Native.umcp_profile(ref First(json), (uint)json.Length, out var buffer);
            return Unpack(buffer);
        }
    }
}
