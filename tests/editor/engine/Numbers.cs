#nullable enable
using System;
using System.Globalization;
using System.Linq;

namespace StandIn
{
    internal static class Numbers
    {
        /// <summary>Such as <c>(0.00, 1.00, 0.00)</c>, in the invariant culture unless another is given.</summary>
        public static string List(string? format, IFormatProvider? culture, params IFormattable[] parts) =>
            $"({string.Join(", ", parts.Select(part => part.ToString(format, culture ?? CultureInfo.InvariantCulture)))})";
    }
}
