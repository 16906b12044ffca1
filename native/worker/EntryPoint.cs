#nullable enable
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityMCP.Compiler
{
    /// <summary>Finds and calls the method to run in a snippet that has no statements.</summary>
    internal static class EntryPoint
    {
        public const string Missing =
            "The snippet declares things but runs nothing. Add statements that use them, or one static method named Main, Run or Execute. "
            + "To add a script to the project, write it to a file under Assets and compile.";

        public static Draft? Call(Draft draft)
        {
            // Its syntax errors say more than a missing entry would.
            if (draft.Tree.GetDiagnostics().Any(Errors.IsError) || Wrapper.MethodIn(draft) is not { Body: { } body } wrapper) return draft;
            var callable = draft.Root.DescendantNodes(node => node is not MethodDeclarationSyntax).OfType<MethodDeclarationSyntax>()
                .Where(method => method != wrapper)
                .Select(method => draft.Model.GetDeclaredSymbol(method)!)
                .Where(IsCallable).ToList();
            var entry = new[]
            {
                callable.Where(method => method.Name is "Main" or "Run" or "Execute").ToList(),
                callable.Where(method => method.IsStatic && method.DeclaredAccessibility == Accessibility.Public).ToList(),
                callable.Where(method => method.IsStatic).ToList(),
            }.FirstOrDefault(found => found.Count > 0);
            if (entry?.Count != 1) return null;

            var edits = new Edits();
            var chosen = entry[0];
            var declared = (MethodDeclarationSyntax)chosen.DeclaringSyntaxReferences[0].GetSyntax();
            if (chosen.DeclaredAccessibility == Accessibility.Private)
            {
                var written = declared.Modifiers.FirstOrDefault(modifier => modifier.IsKind(SyntaxKind.PrivateKeyword));
                if (written == default) edits.Insert(declared.ReturnType.SpanStart, "internal ");
                else edits.Replace(written.Span, "internal");
            }
            string type = chosen.ContainingType.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);
            string call = $"{(chosen.IsStatic ? type : $"new {type}()")}.@{chosen.Name}({(chosen.Parameters.Any(IsArguments) ? "new string[0]" : "")});";
            // The runner awaits a task that is returned.
            Wrapper.SetResult(edits, wrapper, "object");
            edits.Insert(body.OpenBraceToken.Span.End, chosen.ReturnsVoid ? call : "return " + call);
            return draft.With(edits);
        }

        static bool IsCallable(IMethodSymbol method) =>
            !method.IsGenericMethod && !method.ContainingType.IsGenericType
            && (method.IsStatic || method.ContainingType is { IsAbstract: false, BaseType: { SpecialType: SpecialType.System_Object } })
            && (method.Parameters.All(parameter => parameter.IsOptional) || (method.Name == "Main" && method.Parameters.Length == 1 && IsArguments(method.Parameters[0])));

        static bool IsArguments(IParameterSymbol parameter) =>
            !parameter.IsOptional && parameter.Type is IArrayTypeSymbol { ElementType: { SpecialType: SpecialType.System_String } };
    }
}
