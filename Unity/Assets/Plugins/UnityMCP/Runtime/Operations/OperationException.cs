#nullable enable
using System;
using System.Collections.Generic;

namespace UnityMCP
{
    internal enum ErrorKind { Compile, Exception, Cancelled, Interrupted, Expired, Rejected }

    /// <summary>A compiler error, or the place where an exception was thrown. Lines and columns count from 1.</summary>
    internal sealed class Diagnostic
    {
        /// <summary>Null for the snippet itself.</summary>
        public string? File { get; set; }
        public int Line { get; set; }
        public int Column { get; set; }
        public string Code { get; set; } = "";
        public string Message { get; set; } = "";
    }

    /// <summary>Ends an operation with exactly this error.</summary>
    internal sealed class OperationException : Exception
    {
        public OperationException(ErrorKind kind, string message) : base(message) => Kind = kind;

        public ErrorKind Kind { get; }
        public List<Diagnostic> Diagnostics { get; set; } = new List<Diagnostic>();
        public string? UserStackTrace { get; set; }

        /// <summary>What was achieved before the failure.</summary>
        public object? Result { get; set; }
    }

    /// <summary>Sends a query that has had no effect yet back to the head of the queue, to be compiled.</summary>
    internal sealed class NeedsCompilerException : Exception
    {
    }
}
