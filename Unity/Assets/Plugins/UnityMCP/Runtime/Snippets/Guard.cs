#nullable enable
using System;
using System.ComponentModel;
using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace UnityMCP.Snippets
{
    /// <summary>
    /// The checks that the compiler adds to a snippet. They stop only code that runs for a cancelled operation, so a
    /// callback that a snippet leaves behind goes on working.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public static class Guard
    {
        // What the engine, the JIT and the unwinding may need below the deepest frame.
        const long StackReserve = 256 << 10;
        const long AssumedStack = 512 << 10;
        const long MostStack = 8 << 20;

        static readonly long Grace = Stopwatch.Frequency / 4;
        static readonly ConditionalWeakTable<Operation, StrongBox<long>> CancelledAt = new();

        // Spares loops the search for their operation.
        static volatile bool anyCancelled;

        [ThreadStatic] static long stackFloor;

        /// <summary>In loops, jumps and catch blocks.</summary>
        public static void Check()
        {
            if (anyCancelled) Operation.Current?.Cancellation.ThrowIfCancellationRequested();
        }

        /// <summary>In functions and finally blocks. These get a moment after cancelling, so that clean-up can finish.</summary>
        /// <returns>True, for use in an expression.</returns>
        public static unsafe bool Enter()
        {
            byte here;
            if (stackFloor == 0) stackFloor = (long)&here - UsableStack();
            if ((long)&here < stackFloor) throw new InsufficientExecutionStackException("The recursion is endless or too deep, and was stopped before the stack overflowed.");
            if (anyCancelled && Operation.Current is { Cancellation: { IsCancellationRequested: true } } operation)
            {
                long since = CancelledAt.GetValue(operation, static _ => new StrongBox<long>(Stopwatch.GetTimestamp())).Value;
                if (Stopwatch.GetTimestamp() - since > Grace) throw new OperationCanceledException(operation.Cancellation);
            }
            return true;
        }

        internal static void Watch(Operation operation) => operation.Cancellation.Register(static () => anyCancelled = true);

        static long UsableStack()
        {
            long room = Native.umcp_stack_room() is var known and not 0 ? (long)Math.Min(known, MostStack) : AssumedStack;
            return room - Math.Min(StackReserve, room / 2);
        }
    }
}
