#nullable enable
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;

namespace UnityMCP.Compiler
{
    /// <summary>A snippet as a whole program, at one step of its rewriting. Any position leads back to the snippet.</summary>
    internal sealed class Draft
    {
        readonly MappedText text;
        readonly Draft? parent;
        readonly CSharpCompilation basis;
        CSharpCompilation? compilation;
        SemanticModel? model;

        public Draft(MappedText text, CSharpCompilation basis, CSharpParseOptions options)
            : this(text, null, basis, CSharpSyntaxTree.ParseText(SourceText.From(text.ToString(), System.Text.Encoding.UTF8), options))
        {
        }

        Draft(MappedText text, Draft? parent, CSharpCompilation basis, SyntaxTree tree)
        {
            this.text = text;
            this.parent = parent;
            this.basis = basis;
            Tree = tree;
        }

        public SyntaxTree Tree { get; }
        public SyntaxNode Root => Tree.GetRoot();
        public CSharpCompilation Compilation => compilation ??= basis.AddSyntaxTrees(Tree);

        /// <summary>Asking it anything binds the code a second time, so look at the syntax first.</summary>
        public SemanticModel Model => model ??= Compilation.GetSemanticModel(Tree);

        public int ToSnippet(int position) => parent?.ToSnippet(text.ToOrigin(position)) ?? text.ToOrigin(position);

        public Draft On(CSharpCompilation other) => new(text, parent, other, Tree);

        public Draft With(Edits edits)
        {
            if (edits.Changes.Count == 0) return this;
            string before = Tree.GetText().ToString();
            var after = new MappedText(before);
            int copied = 0;
            foreach (var (span, words, _) in edits.Changes.OrderBy(change => change.Span.Start).ThenBy(change => change.Order))
            {
                if (span.Start > copied) after.Copy(copied, span.Start);
                after.Add(words);
                copied = span.End;
            }
            after.Copy(copied, before.Length);
            return new(after, this, basis, CSharpSyntaxTree.ParseText(SourceText.From(after.ToString(), System.Text.Encoding.UTF8), (CSharpParseOptions)Tree.Options));
        }
    }

    /// <summary>Changes to a draft's text. Add them outermost first, and they nest rightly where they meet.</summary>
    internal sealed class Edits
    {
        public List<(TextSpan Span, string Words, int Order)> Changes { get; } = new();

        public void Insert(int position, string words) => Replace(new TextSpan(position, 0), words);

        public void Replace(TextSpan span, string words) => Changes.Add((span, words, Changes.Count + 1));

        public void Surround(SyntaxNode node, string before, string after)
        {
            Insert(node.SpanStart, before);
            Changes.Add((new TextSpan(node.Span.End, 0), after, -Changes.Count));
        }
    }
}
