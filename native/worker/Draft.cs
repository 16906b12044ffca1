#nullable enable
using System;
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
        readonly Func<SyntaxTree, CSharpCompilation> basis;
        CSharpCompilation? compilation;
        SemanticModel? model;

        public Draft(MappedText text, Func<SyntaxTree, CSharpCompilation> basis, CSharpParseOptions options)
            : this(text, null, basis, Parse(text, options))
        {
        }

        Draft(MappedText text, Draft? parent, Func<SyntaxTree, CSharpCompilation> basis, SyntaxTree tree)
        {
            this.text = text;
            this.parent = parent;
            this.basis = basis;
            Tree = tree;
        }

        public SyntaxTree Tree { get; }
        public SyntaxNode Root => Tree.GetRoot();
        public CSharpCompilation Compilation => compilation ??= Compile();

        /// <summary>Asking it anything binds the code a second time, so look at the syntax first.</summary>
        public SemanticModel Model => model ??= Compilation.GetSemanticModel(Tree);

        public int ToSnippet(int position) => parent?.ToSnippet(text.ToOrigin(position)) ?? text.ToOrigin(position);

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
            return new(after, this, basis, Parse(after, (CSharpParseOptions)Tree.Options));
        }

        static SyntaxTree Parse(MappedText text, CSharpParseOptions options) =>
            CSharpSyntaxTree.ParseText(SourceText.From(text.ToString(), System.Text.Encoding.UTF8), options);

        CSharpCompilation Compile()
        {
            var made = basis(Tree).AddSyntaxTrees(Tree);
            // Only when asked for, since it adds attributes that take time to find.
            return Tree.GetText().ToString().Contains("unsafe", StringComparison.Ordinal) ? made.WithOptions(made.Options.WithAllowUnsafe(true)) : made;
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
