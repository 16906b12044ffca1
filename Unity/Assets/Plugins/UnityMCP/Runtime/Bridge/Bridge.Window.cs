#nullable enable
namespace UnityMCP
{
    internal static partial class Bridge
    {
        /// <summary>The link's <c>url</c> and <c>problem</c>, and the recent <c>operations</c>, newest first.</summary>
        public static Value Overview()
        {
            Native.umcp_overview(out var buffer);
            return Unpack(buffer);
        }

        /// <summary>A one-time link to the dashboard; a null value while there is no link to a server.</summary>
        public static Value Invite()
        {
            Native.umcp_invite(out var buffer);
            return Unpack(buffer);
        }
    }
}
