#nullable enable
using System;

namespace UnityMCP
{
    /// <summary>The segment of a chain whose member is used, which an error names if it is null.</summary>
    internal sealed class Receiver
    {
        readonly Value node;

        public Receiver(Term term, Value node)
        {
            if (term.Type == null || term.IsNullable) throw new BeyondEvaluatorException($"a member of `{node["text"].Text}`, which has a nullable type");
            (Term, this.node) = (term, node);
        }

        public Term Term { get; }

        public Type Type => Term.Type!;

        public object Present(object? value) => value ?? throw Absent(typeof(NullReferenceException), "is null");

        public OperationException Absent(Type error, string state) =>
            new(ErrorKind.Exception, $"{error.Name}: `{node["text"].Text}` {state}.");
    }
}
