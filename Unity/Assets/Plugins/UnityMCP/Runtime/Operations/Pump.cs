#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Threading;

namespace UnityMCP
{
    /// <summary>The editor or player that the pump runs in.</summary>
    internal interface IHost
    {
        /// <summary>The library's <c>STATE_</c> bits.</summary>
        uint State { get; }

        /// <summary>Asks for a tick soon. Called on the helper thread.</summary>
        void Wake();
    }

    /// <summary>Moves work from the library's queue onto the main thread. An idle tick allocates nothing.</summary>
    internal static class Pump
    {
        // Half a frame at 60 Hz. It bounds how much is started in a tick, not how long one call runs.
        static readonly long Budget = Stopwatch.Frequency / 120;

        static readonly Dictionary<ulong, Execution> Unfinished = new();
        static readonly ConcurrentQueue<(Execution Owner, Action Continuation)> Posted = new();
        static IHost? host;
        static Thread? helper;
        static bool ticking;

        public static void Start(IHost newHost, object identity)
        {
            Handlers.Register(typeof(Pump).Assembly);
            Handlers.Register(newHost.GetType().Assembly);
            Bridge.Notify(new { load = identity });
            host = newHost;
            uint domain = Bridge.Domain();
            helper = new Thread(() => Help(newHost, domain)) { Name = "Unity-MCP helper", IsBackground = true };
            helper.Start();
            DescribeEnvironment();
        }

        /// <summary>Tells the library why this domain is ending: <c>unload</c> or <c>quit</c>.</summary>
        public static void Stop(string reason)
        {
            if (host == null) return;
            host = null;
            Bridge.Notify(reason);
            SnippetEnvironment.Stop();
            // Bounded, since the helper may be inside someone's cancellation callback.
            helper?.Join(1000);
        }

        public static void Tick()
        {
            // Some of Unity's blocking calls tick the editor from inside the operation that made them.
            if (ticking || !ReportState()) return;
            ticking = true;
            try
            {
                long deadline = Stopwatch.GetTimestamp() + Budget;
                ResumeAwaits(deadline);
                // At least one, so that busy awaits cannot starve the queue.
                while (StartNext() && Stopwatch.GetTimestamp() < deadline && ReportState()) { }
                if (Stopwatch.GetTimestamp() >= deadline) Bridge.RequestTick();
            }
            catch (Exception error)
            {
                // Unity would skip the update handlers after ours.
                UnityEngine.Debug.LogException(error);
            }
            finally
            {
                ticking = false;
            }
        }

        /// <summary>False once the pump has stopped.</summary>
        public static bool ReportState()
        {
            if (host == null) return false;
            Bridge.Tick(host.State, UnityEngine.Time.frameCount);
            return true;
        }

        public static void Post(Execution owner, Action continuation, bool wakes)
        {
            Posted.Enqueue((owner, continuation));
            if (wakes) Bridge.RequestTick();
        }

        public static void Forget(Execution execution)
        {
            lock (Unfinished) Unfinished.Remove(execution.Operation.Ticket);
        }

        static void DescribeEnvironment() => Bridge.Notify(new { environment = SnippetEnvironment.Describe() });

        static void ResumeAwaits(long deadline)
        {
            // Only those already here: a loop around Task.Yield must let the editor run.
            for (int left = Posted.Count; left > 0 && Posted.TryDequeue(out var posted); left--)
            {
                posted.Owner.Resume(posted.Continuation);
                if (Stopwatch.GetTimestamp() >= deadline) return;
            }
        }

        static bool StartNext()
        {
            if (SnippetEnvironment.Changed) DescribeEnvironment();
            Execution execution;
            // Taken under the lock, so that the helper never hears of a cancellation before the operation is listed.
            lock (Unfinished)
            {
                var job = Bridge.Take();
                if (job.IsNull) return false;
                execution = new Execution(new Operation(job));
                Unfinished[execution.Operation.Ticket] = execution;
            }
            execution.Start();
            return true;
        }

        static void Help(IHost woken, uint domain)
        {
            while (true)
            {
                uint signal = Bridge.Wait(domain, out var cancelled);
                if (signal == Native.SIGNAL_STOP) return;
                for (int i = 0; i < cancelled.Items.Count; i++) Cancel((ulong)cancelled[i].Integer);
                if (signal == Native.SIGNAL_WAKE) woken.Wake();
            }
        }

        static void Cancel(ulong ticket)
        {
            Execution? execution;
            lock (Unfinished) Unfinished.TryGetValue(ticket, out execution);
            execution?.Operation.Cancel();
            // An empty slice, in which it finds out if the library has ended it.
            if (execution != null) Post(execution, static () => { }, true);
        }
    }
}
