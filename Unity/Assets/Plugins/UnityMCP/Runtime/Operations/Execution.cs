#nullable enable
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace UnityMCP
{
    /// <summary>
    /// Runs one operation on the main thread, a slice at a time. Its awaits resume through here, which lets it wake the
    /// editor for them, and drop them once the operation is cancelled.
    /// </summary>
    internal sealed class Execution
    {
        const int LongestError = 64 * 1024;

        enum Stage { Running, Finished, Abandoned }

        [ThreadStatic] static Execution? sliced;

        readonly int mainThread = Environment.CurrentManagedThreadId;
        Task<object?>? task;
        Stage stage;

        public Execution(Operation operation) => (Operation = operation).Execution = this;

        /// <summary>That of the running code, if this is the main thread and its operation has not ended.</summary>
        public static Execution? OnThisThread =>
            Operation.Current?.Execution is { stage: Stage.Running } execution && execution.mainThread == Environment.CurrentManagedThreadId ? execution : null;

        /// <summary>The operation whose slice this thread is in.</summary>
        public static Operation? Running => sliced?.Operation;

        public Operation Operation { get; }

        public void Start() => RunSlice(CallHandler);

        public void Resume(Action continuation)
        {
            if (stage == Stage.Running && !Bridge.Enter(Operation.Ticket)) End(Stage.Abandoned);
            if (stage == Stage.Running) RunSlice(continuation);
            // What a finished operation left running, such as an async loop, is Unity's from here on.
            else if (stage == Stage.Finished) continuation();
        }

        public void ContinueAfter(Task awaited, Action continuation) => awaited.ContinueWith(
            _ =>
            {
                if (sliced == this) continuation();
                else Pump.Post(this, continuation, true);
            },
            CancellationToken.None, TaskContinuationOptions.ExecuteSynchronously, TaskScheduler.Default);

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
            if (!task.IsCompleted) ContinueAfter(task, static () => { });
        }

        void RunSlice(Action slice)
        {
            sliced = this;
            Operation.Current = Operation;
            try
            {
                try
                {
                    Operation.Recorder?.Resume();
                    slice();
                }
                catch (Exception error)
                {
                    // From an async void method, which Unity would log too.
                    UnityEngine.Debug.LogException(error);
                }
                if (task is { IsCompleted: true }) Finish(task);
                // Or the library would end it at this await, with its changes in place.
                else if (Operation.IsAtomic && Operation.Cancellation.IsCancellationRequested) Finish(Task.FromCanceled<object?>(Operation.Cancellation));
                else Leave();
            }
            finally
            {
                Operation.Current = null;
                sliced = null;
            }
        }

        void Leave()
        {
            Record(static recorder => recorder.Pause());
            Bridge.Leave(Operation.Ticket);
        }

        /// <summary>Recording runs the project's serialization callbacks, and the operation must go on whatever they do.</summary>
        void Record(Action<IRecorder> work)
        {
            try
            {
                if (Operation.Recorder is { } recorder) work(recorder);
            }
            catch (Exception error) when (error is not ThreadAbortException)
            {
                UnityEngine.Debug.LogException(error);
                Operation.Note("Recording failed, so `changes` may be incomplete. The cause is in the logs.");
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
            if (Operation.IsAtomic) Record(recorder => Operation.Note(recorder.RollBack()));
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
                new OperationException(ErrorKind.Cancelled, Operation.IsAtomic ? "Cancelled while it was running." : "Cancelled while it was running. What it had already done stays."),
            _ => SnippetRunner.Describe(error, Operation),
        };

        void Deliver(object? result, OperationException? failure)
        {
            ReadOnlySpan<byte> json = ValueWriter.Write(result);
            // Recording needs the writer's buffer.
            if (Operation.Recorder != null) json = json.ToArray();
            Record(static recorder => recorder.Pause());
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
