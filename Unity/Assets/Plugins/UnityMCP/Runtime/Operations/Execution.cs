#nullable enable
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace UnityMCP
{
    /// <summary>
    /// Runs one operation on the main thread, a slice at a time. It is the context that the operation's awaits
    /// resume through, which lets it wake the editor for them, and drop them once the operation is cancelled.
    /// </summary>
    internal sealed class Execution : SynchronizationContext
    {
        const int LongestError = 64 * 1024;

        enum Stage { Running, Finished, Abandoned }

        readonly SynchronizationContext? unity = Current;
        readonly int mainThread = Environment.CurrentManagedThreadId;
        Task<object?>? task;
        Stage stage;

        public Execution(Operation operation) => Operation = operation;

        public Operation Operation { get; }

        /// <summary>For a call that may compile scripts and wait for them, which Unity 6 ends the process for in any context but its own.</summary>
        public static void InUnityContext(Action call)
        {
            var outer = Current;
            SetSynchronizationContext(outer is Execution ours ? ours.unity : outer);
            try
            {
                call();
            }
            finally
            {
                SetSynchronizationContext(outer);
            }
        }

        public void Start() => RunSlice(static state => ((Execution)state!).CallHandler(), this);

        public void Resume(SendOrPostCallback callback, object? state)
        {
            if (stage == Stage.Running && !Bridge.Enter(Operation.Ticket)) End(Stage.Abandoned);
            if (stage == Stage.Running) RunSlice(callback, state);
            // What a finished operation left running, such as a component's async loop, is Unity's from here on.
            else if (stage == Stage.Finished) callback(state);
        }

        public override void Post(SendOrPostCallback d, object? state) => Pump.Post(this, d, state);

        public override void Send(SendOrPostCallback d, object? state)
        {
            if (unity == null || Environment.CurrentManagedThreadId == mainThread) d(state);
            else unity.Send(d, state);
        }

        public override SynchronizationContext CreateCopy() => this;

        void CallHandler()
        {
            try
            {
                task = Handlers.Run(Operation);
            }
            catch (Exception error)
            {
                task = Task.FromException<object?>(error);
            }
            // It may end on another thread, or in a callback of Unity's.
            if (!task.IsCompleted) task.ConfigureAwait(false).GetAwaiter().UnsafeOnCompleted(() => Post(static _ => { }, null));
        }

        void RunSlice(SendOrPostCallback callback, object? state)
        {
            var outer = Current;
            SetSynchronizationContext(this);
            Operation.Current = Operation;
            try
            {
                try
                {
                    callback(state);
                }
                catch (Exception error)
                {
                    // From an async void method, which Unity would log too.
                    UnityEngine.Debug.LogException(error);
                }
                if (task is { IsCompleted: true }) Finish(task);
                else Bridge.Leave(Operation.Ticket);
            }
            finally
            {
                Operation.Current = null;
                SetSynchronizationContext(outer);
            }
        }

        void Finish(Task<object?> ended)
        {
            try
            {
                // Still inside the slice, since writing a lazy sequence runs the caller's code.
                Deliver(ended.GetAwaiter().GetResult(), null);
            }
            catch (NeedsCompilerException)
            {
                Bridge.Notify(new { needsCompiler = new { ticket = Operation.Ticket } });
            }
            catch (Exception error)
            {
                Fail(error);
            }
            End(Operation.Cancellation.IsCancellationRequested ? Stage.Abandoned : Stage.Finished);
        }

        void Fail(Exception error)
        {
            try
            {
                var failure = Describe(error);
                Deliver(failure.Result, failure);
            }
            catch (Exception)
            {
                // Its message or its partial result cannot be read, and the operation must end all the same.
                Deliver(null, new OperationException(ErrorKind.Exception, error.GetType().Name + " was thrown, and its details could not be read."));
            }
        }

        OperationException Describe(Exception error) => SnippetRunner.Unwrap(error) switch
        {
            OperationException known => known,
            OperationCanceledException when Operation.Cancellation.IsCancellationRequested =>
                new OperationException(ErrorKind.Cancelled, "Cancelled while it was running. What it had already done stays."),
            _ => SnippetRunner.Describe(error, Operation),
        };

        void Deliver(object? result, OperationException? failure)
        {
            ReadOnlySpan<byte> json = ValueWriter.Write(result);
            if (failure == null && Operation.Message == null)
            {
                Bridge.Finish(Operation.Ticket, json, default);
                return;
            }
            // The writer is about to reuse its buffer.
            json = json.ToArray();
            Bridge.Finish(Operation.Ticket, json, ValueWriter.Write(new
            {
                success = failure == null,
                error = Shorten(failure?.Message),
                errorKind = failure?.Kind.ToString().ToLowerInvariant(),
                message = Shorten(Operation.Message),
                stackTrace = Shorten(failure?.UserStackTrace),
                diagnostics = (failure?.Diagnostics ?? Enumerable.Empty<Diagnostic>())
                    .Select(d => new { file = d.File, line = Math.Max(d.Line, 0), column = Math.Max(d.Column, 0), code = d.Code, message = Shorten(d.Message) })
                    .ToArray(),
            }));
        }

        void End(Stage last)
        {
            stage = last;
            task = null;
            Pump.Forget(this);
            Operation.End();
        }

        static string? Shorten(string? text) => text?.Length > LongestError ? text.Remove(LongestError) + "… (cut)" : text;
    }
}
