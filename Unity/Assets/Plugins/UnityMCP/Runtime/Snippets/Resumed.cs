#nullable enable
using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace UnityMCP.Snippets
{
    /// <summary>
    /// An await that goes on in a slice of its operation. A synchronization context of our own would need no help from
    /// the compiler, but Unity 6 ends the process if it builds or compiles in any context but its own.
    /// </summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public readonly struct Resumed : INotifyCompletion
    {
        /// <summary>Null to wait only for a tick.</summary>
        readonly Task? task;
        readonly bool wakes;

        Resumed(Task? task, bool wakes) => (this.task, this.wakes) = (task, wakes);

        public bool IsCompleted => task is { IsCompleted: true };

        /// <summary>Does not ask for the tick, or a handler that polls would spin the editor.</summary>
        internal static Resumed NextTick => default;

        public static Resumed After(Task task)
        {
            // Throws for null, as a plain await does.
            _ = task.GetAwaiter();
            return new(task, true);
        }

        public static Resumed<T> After<T>(Task<T> task) => new(task);

        public static Resumed After(ValueTask task) => After(task.AsTask());

        public static Resumed<T> After<T>(ValueTask<T> task) => new(task.AsTask());

        public static Resumed After(YieldAwaitable _) => new(null, true);

        /// <summary>Any other awaitable decides for itself where it goes on.</summary>
        public static T After<T>(T other) => other;

        public Resumed GetAwaiter() => this;

        public void GetResult() => task?.GetAwaiter().GetResult();

        public void OnCompleted(Action continuation)
        {
            if (Execution.OnThisThread is not { } execution)
            {
                if (task == null) Task.Yield().GetAwaiter().OnCompleted(continuation);
                else task.GetAwaiter().OnCompleted(continuation);
            }
            else if (task == null) Pump.Post(execution, continuation, wakes);
            else execution.ContinueAfter(task, continuation);
        }
    }

    [EditorBrowsable(EditorBrowsableState.Never)]
    public readonly struct Resumed<T> : INotifyCompletion
    {
        readonly Task<T> task;

        internal Resumed(Task<T> task) => this.task = task;

        public bool IsCompleted => task.IsCompleted;

        public Resumed<T> GetAwaiter() => this;

        public T GetResult() => task.GetAwaiter().GetResult();

        public void OnCompleted(Action continuation) => Resumed.After((Task)task).OnCompleted(continuation);
    }
}
