#nullable enable
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace UnityMCP.Compiler
{
    /// <summary>Adds calls of the package's <c>Guard</c> wherever code can repeat: loops, jumps and function entries. Awaits go through <c>Resumed</c>.</summary>
    internal sealed class Guards
    {
        const string Guard = "global::UnityMCP.Snippets.Guard.";
        const string Check = Guard + "Check();";
        const string Enter = Guard + "Enter();";

        /// <summary>Methods that call a lambda for each item, and hand it to nobody else.</summary>
        static readonly HashSet<string> CollectionMethods = typeof(Enumerable).GetMethods().Concat(typeof(List<>).GetMethods())
            .Where(method => method.GetParameters().Any(parameter => parameter.ParameterType.IsSubclassOf(typeof(System.Delegate))))
            .Select(method => method.Name).ToHashSet();

        readonly Draft draft;
        readonly Edits edits = new();
        HashSet<string>? variables;

        Guards(Draft draft) => this.draft = draft;

        public static Draft Inject(Draft draft)
        {
            var guards = new Guards(draft);
            var wrapper = Wrapper.MethodIn(draft);
            foreach (var node in draft.Root.DescendantNodes(node => node is not UsingDirectiveSyntax))
            {
                if (node != wrapper) guards.Visit(node);
            }
            return draft.With(guards.edits);
        }

        void Visit(SyntaxNode node)
        {
            switch (node)
            {
                case WhileStatementSyntax loop: Begin(loop.Statement, CheckFor(node)); break;
                case DoStatementSyntax loop: Begin(loop.Statement, CheckFor(node)); break;
                case ForStatementSyntax loop: Begin(loop.Statement, CheckFor(node)); break;
                case CommonForEachStatementSyntax loop: Begin(loop.Statement, CheckFor(node)); break;
                case GotoStatementSyntax jump: Begin(jump, CheckFor(node)); break;
                // Or the snippet would catch its own cancellation and go on.
                case CatchClauseSyntax clause: Begin(clause.Block, CheckFor(node)); break;
                case BaseMethodDeclarationSyntax { Body: { } body }: Begin(body, Enter); break;
                case AccessorDeclarationSyntax { Body: { } body }: Begin(body, Enter); break;
                case LocalFunctionStatementSyntax { Body: { } body }: Begin(body, Enter); break;
                case AnonymousFunctionExpressionSyntax { Block: { } body }: Begin(body, Enter); break;
                case ArrowExpressionClauseSyntax { Expression: not ThrowExpressionSyntax } arrow: ToBlock(arrow); break;
                case LambdaExpressionSyntax { ExpressionBody: { } body and not ThrowExpressionSyntax } lambda when MayRecurse(lambda): ToBlock(lambda, body); break;
                case AwaitExpressionSyntax waiting: edits.Surround(waiting.Expression, " global::UnityMCP.Snippets.Resumed.After(", ")"); break;
                case BaseObjectCreationExpressionSyntax when RunsBeforeConstructor(node.Parent!):
                    edits.Surround(node, $"{Guard}Enter()?", ":throw null");
                    break;
            }
        }

        /// <summary>Clean-up gets the short grace that functions do.</summary>
        static string CheckFor(SyntaxNode node) => node.FirstAncestorOrSelf<FinallyClauseSyntax>() == null ? Check : Enter;

        static bool RunsBeforeConstructor(SyntaxNode parent) => parent switch
        {
            EqualsValueClauseSyntax { Parent: PropertyDeclarationSyntax } => true,
            EqualsValueClauseSyntax { Parent: { Parent: { Parent: FieldDeclarationSyntax field } } } => !field.Modifiers.Any(SyntaxKind.ConstKeyword),
            ArgumentSyntax { Parent: { Parent: ConstructorInitializerSyntax } } argument => argument.Expression is ObjectCreationExpressionSyntax,
            _ => false,
        };

        void Begin(StatementSyntax statement, string call)
        {
            if (statement is BlockSyntax block) edits.Insert(block.OpenBraceToken.Span.End, call);
            else edits.Surround(statement, "{" + call, "}");
        }

        void ToBlock(ArrowExpressionClauseSyntax arrow)
        {
            var owner = arrow.Parent!;
            bool hasValue = owner switch
            {
                MethodDeclarationSyntax method => HasValue(method.ReturnType, method.Modifiers),
                LocalFunctionStatementSyntax function => HasValue(function.ReturnType, function.Modifiers),
                AccessorDeclarationSyntax => owner.IsKind(SyntaxKind.GetAccessorDeclaration),
                _ => owner is not (ConstructorDeclarationSyntax or DestructorDeclarationSyntax),
            };
            bool isProperty = owner is BasePropertyDeclarationSyntax;
            edits.Surround(owner, "", isProperty ? "}}" : "}");
            edits.Replace(arrow.ArrowToken.Span, (isProperty ? "{get{" : "{") + Enter);
            // Where the expression starts, so that an exception in it has its line.
            if (hasValue) edits.Insert(arrow.Expression.SpanStart, "return ");
        }

        static bool HasValue(TypeSyntax result, SyntaxTokenList modifiers) => modifiers.Any(SyntaxKind.AsyncKeyword)
            ? result.GetLastToken().IsKind(SyntaxKind.GreaterThanToken)
            : !result.GetLastToken().IsKind(SyntaxKind.VoidKeyword);

        /// <summary>Only the lambda's type tells whether it has a value, or is an expression tree and must stay as written.</summary>
        void ToBlock(LambdaExpressionSyntax lambda, ExpressionSyntax body)
        {
            if (draft.Model.GetTypeInfo(lambda).ConvertedType is not INamedTypeSymbol { DelegateInvokeMethod: { } invoke }) return;
            if (lambda.Ancestors().Any(IsExpressionTree)) return;
            bool hasValue = lambda.AsyncKeyword == default ? !invoke.ReturnsVoid : invoke.ReturnType is INamedTypeSymbol { Arity: 1 };
            edits.Surround(body, "{" + Enter + (hasValue ? "return " : ""), ";}");
        }

        bool IsExpressionTree(SyntaxNode node) => node switch
        {
            LambdaExpressionSyntax => draft.Model.GetTypeInfo(node).ConvertedType?.TypeKind != TypeKind.Delegate,
            QueryExpressionSyntax => draft.Model.GetTypeInfo(node).Type?.Name.EndsWith("Queryable", System.StringComparison.Ordinal) ?? false,
            _ => false,
        };

        /// <summary>
        /// Spares the commonest lambdas the second binding: one that is given straight to LINQ or a list cannot call
        /// itself, unless it calls a delegate or uses the variable that the query is assigned to.
        /// </summary>
        bool MayRecurse(LambdaExpressionSyntax lambda)
        {
            if (lambda.Parent is not ArgumentSyntax { Parent: { Parent: InvocationExpressionSyntax call } } || !CollectionMethods.Contains(NameOf(call.Expression) ?? "")) return true;
            variables ??= draft.Root.DescendantTokens()
                .Where(token => token.Parent is VariableDeclaratorSyntax or ParameterSyntax or PropertyDeclarationSyntax or ForEachStatementSyntax or SingleVariableDesignationSyntax)
                .Select(token => token.ValueText).ToHashSet();
            string? assigned = lambda.FirstAncestorOrSelf<AssignmentExpressionSyntax>() is { } assignment ? NameOf(assignment.Left) : null;
            return lambda.Body.DescendantNodesAndSelf().Any(node => node switch
            {
                InvocationExpressionSyntax inner => NameOf(inner.Expression) is not { } name || name is "Invoke" or "DynamicInvoke" || variables.Contains(name),
                IdentifierNameSyntax used => used.Identifier.ValueText == assigned,
                _ => false,
            });
        }

        static string? NameOf(ExpressionSyntax expression) => expression switch
        {
            SimpleNameSyntax name => name.Identifier.ValueText,
            MemberAccessExpressionSyntax access => NameOf(access.Name),
            MemberBindingExpressionSyntax binding => NameOf(binding.Name),
            _ => null,
        };
    }
}
