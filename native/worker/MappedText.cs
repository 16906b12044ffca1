#nullable enable
using System;
using System.Collections.Generic;
using System.Text;
using Microsoft.CodeAnalysis.Text;

namespace UnityMCP.Compiler
{
    /// <summary>Text made of our own words and of stretches of an origin, which remembers where each stretch came from.</summary>
    internal sealed class MappedText
    {
        readonly string origin;
        readonly StringBuilder text = new();
        readonly List<int> starts = new();
        readonly List<TextSpan> stretches = new();

        public MappedText(string origin) => this.origin = origin;

        public MappedText Add(string ours)
        {
            text.Append(ours);
            return this;
        }

        public MappedText Copy(int start, int end)
        {
            starts.Add(text.Length);
            stretches.Add(TextSpan.FromBounds(start, end));
            text.Append(origin, start, end - start);
            return this;
        }

        /// <summary>A position in our own words maps to the end of the stretch before them.</summary>
        public int ToOrigin(int position)
        {
            int found = starts.BinarySearch(position);
            int index = found >= 0 ? found : ~found - 1;
            return index < 0 ? 0 : Math.Min(stretches[index].Start + position - starts[index], stretches[index].End);
        }

        public override string ToString() => text.ToString();
    }
}
