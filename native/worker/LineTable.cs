#nullable enable
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis.Text;

namespace UnityMCP.Compiler
{
    /// <summary>
    /// Finds the lines of an exception's frames by compiling the snippet again with symbols, which gives the same
    /// instructions. So a snippet that does not throw never pays for symbols.
    /// </summary>
    internal static class LineTable
    {
        /// <summary>As <c>SnippetTrace</c> writes it: the method's token and the offset in its instructions.</summary>
        static readonly Regex Frame = new(@" \(snippet@(\d+)\+(\d+)\)");

        public static object Locate(Scope scope, Source source, string stackTrace)
        {
            using var symbols = new MemoryStream();
            var build = SnippetCompiler.Build(scope, source, symbols);
            using var provider = MetadataReaderProvider.FromPortablePdbStream(new MemoryStream(symbols.ToArray()));
            (int Line, int Column)? innermost = null;
            stackTrace = Frame.Replace(stackTrace, frame =>
            {
                int Number(int group) => int.Parse(frame.Groups[group].Value, CultureInfo.InvariantCulture);
                if (build.Image == null || Position(provider.GetMetadataReader(), build.Draft!, Number(1), Number(2)) is not { } position) return "";
                var place = source.Place(position);
                innermost ??= place;
                return $" (snippet:{place.Line}:{place.Column})";
            });
            return new { stackTrace, line = innermost?.Line, column = innermost?.Column };
        }

        static int? Position(MetadataReader symbols, Draft draft, int token, int offset)
        {
            var method = MetadataTokens.MethodDefinitionHandle(token);
            if (MetadataTokens.GetRowNumber(method) > symbols.MethodDebugInformation.Count) return null;
            var point = symbols.GetMethodDebugInformation(method).GetSequencePoints().LastOrDefault(point => !point.IsHidden && point.Offset <= offset);
            if (point.StartLine == 0) return null;
            int position = draft.Tree.GetText().Lines.GetPosition(new LinePosition(point.StartLine - 1, point.StartColumn - 1));
            return draft.ToSnippet(position);
        }
    }
}
