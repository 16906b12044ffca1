#nullable enable
using System;
using System.Diagnostics;
using System.Diagnostics.CodeAnalysis;
using System.Threading;
using System.Threading.Tasks;

namespace UnityMCP
{
    /// <summary>One request, as its handler sees it.</summary>
    [SuppressMessage("Design", "CA1001", Justification = "Work that it started may use the token after it has ended.")]
    internal sealed class Operation
    {
        static readonly AsyncLocal<Operation?> Flowing = new();

        readonly CancellationTokenSource cancellation = new();
        Action? deferred;

        public Operation(Value job)
        {
            Id = job[0].Text;
            Kind = job[1].Text;
            Arguments = job[2];
            Prepared = job[3];
            Saved = job[4];
            Ticket = (ulong)job[5].Integer;
            Cancellation = cancellation.Token;
        }

        /// <summary>Whose code is running. It flows through <c>await</c> and into the tasks that the code starts.</summary>
        public static Operation? Current
        {
            get => Flowing.Value;
            set => Flowing.Value = value;
        }

        public string Id { get; }

        /// <summary>The library's name for this run of the handler. The steps of a list share an <see cref="Id"/>.</summary>
        public ulong Ticket { get; }

        public string Kind { get; }
        public Value Arguments { get; }

        /// <summary>What the library made of the request: <c>{snippet}</c>, <c>{tree}</c> or null.</summary>
        public Value Prepared { get; }

        /// <summary>The progress that was saved before the last reload, or null on a first run.</summary>
        public Value Saved { get; }

        /// <summary>Fired from the helper thread, so also while the main thread is busy.</summary>
        public CancellationToken Cancellation { get; }

        public Execution? Execution { get; set; }

        /// <summary>Set by the editor, once there is something to record.</summary>
        public IRecorder? Recorder { get; set; }

        public bool IsAtomic => Kind == "execute" && Arguments["atomic"].Boolean;

        public string? Message { get; private set; }

        /// <summary>The compiled snippet.</summary>
        public byte[] ReadImage() => Bridge.ReadImage(Ticket);

        /// <summary>From now on a reload does not interrupt this: its handler is called again, with <see cref="Saved"/>.</summary>
        public void Save(object progress) => Bridge.Notify(new { save = new { ticket = Ticket, progress } });

        /// <summary>Says how far it is, such as "12 of 40 tests".</summary>
        public void Report(string detail) => Bridge.Notify(new { report = new { ticket = Ticket, detail } });

        /// <summary>Adds something that the caller should know besides the result.</summary>
        public void Note(string message) => Message = Message == null ? message : Message + " " + message;

        [SuppressMessage("Performance", "CA1822", Justification = "Only an unfinished operation keeps an idle editor ticking.")]
        public Snippets.Resumed NextTick() => Snippets.Resumed.NextTick;

        public async Task NextTickOrCancel()
        {
            await NextTick();
            Cancellation.ThrowIfCancellationRequested();
        }

        /// <summary>Checks a condition now and at each tick. False if it has not held in that time.</summary>
        public async Task<bool> Until(Func<bool> condition, double seconds)
        {
            // One long tick, such as a scene load, must not use up the whole wait.
            const double LongestTick = 1;
            var tick = Stopwatch.StartNew();
            for (double waited = 0; !condition(); waited += Math.Min(tick.Elapsed.TotalSeconds, LongestTick))
            {
                if (waited >= seconds) return false;
                tick.Restart();
                await NextTickOrCancel();
            }
            return true;
        }

        /// <summary>Cleans up after it. Unlike a <c>finally</c> block, this also runs if it is abandoned at an await.</summary>
        public void Defer(Action cleanUp) => deferred += cleanUp;

        public void End() => Interlocked.Exchange(ref deferred, null)?.Invoke();

        public void Cancel()
        {
            try
            {
                cancellation.Cancel();
            }
            catch (AggregateException error)
            {
                Bridge.Log(LogLevel.Error, "A cancellation callback threw: " + error.InnerException, "", Id);
            }
        }
    }
}
