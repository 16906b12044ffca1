#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using Unity.Profiling;

namespace StandIn
{
    /// <summary>The profiler's counters. Times and allocations are measured, and each renderer counts as one draw call.</summary>
    internal static class Counters
    {
        public static readonly List<Counter> All = new();

        static readonly Counter MainThread = Named("Main Thread", ProfilerMarkerDataUnit.TimeNanoseconds);
        static readonly Counter Allocated = Named("GC Allocated In Frame", ProfilerMarkerDataUnit.Bytes);
        static readonly Counter Memory = Named("Total Used Memory", ProfilerMarkerDataUnit.Bytes);
        static readonly Counter Triangles = Named("Triangles Count", ProfilerMarkerDataUnit.Count);
        static readonly Counter Passes = Named("SetPass Calls Count", ProfilerMarkerDataUnit.Count);
#if UNITY_6000_4_OR_NEWER
        static readonly Counter[] DrawCalls =
        {
            Named("Standard Draw Calls Count", ProfilerMarkerDataUnit.Count), Named("SRP Batcher Draw Calls Count", ProfilerMarkerDataUnit.Count),
        };
#else
        static readonly Counter[] DrawCalls = { Named("Draw Calls Count", ProfilerMarkerDataUnit.Count) };
#endif

        /// <summary>How many have not been disposed.</summary>
        public static int Recorders { get; set; }

        public static Counter Named(string name, ProfilerMarkerDataUnit unit)
        {
            if (!All.Exists(counter => counter.Name == name)) All.Add(new Counter { Name = name, Unit = unit });
            return All.Find(counter => counter.Name == name)!;
        }

        public static void Measure(Action frame)
        {
            foreach (var counter in All) (counter.Last, counter.Current) = (counter.Current, 0);
            var (began, allocated) = (Clock.Real, GC.GetAllocatedBytesForCurrentThread());
            frame();
            if (Recorders == 0) return;
            (MainThread.Current, Allocated.Current) = ((Clock.Real - began) * 1e9, GC.GetAllocatedBytesForCurrentThread() - allocated);
            int drawn = Raster.Visible.Count();
            (Memory.Current, Triangles.Current, Passes.Current) = (GC.GetTotalMemory(false), drawn * 2, Math.Min(drawn, 1));
            for (int call = 0; call < drawn; call++) DrawCalls[call % DrawCalls.Length].Current++;
        }

        internal sealed class Counter
        {
            public string Name = "";
            public ProfilerMarkerDataUnit Unit;
            public double Current;
            public double Last;
        }
    }
}
