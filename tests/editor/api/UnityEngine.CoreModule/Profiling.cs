using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Unity.Profiling.LowLevel.Unsafe;

namespace Unity.Profiling
{
    public enum ProfilerMarkerDataUnit : byte { Undefined, TimeNanoseconds, Bytes, Count }

    [Flags]
    public enum ProfilerRecorderOptions { None = 0, StartImmediately = 1, WrapAroundWhenCapacityReached = 8, SumAllSamplesInFrame = 16, Default = 24 }

    public struct ProfilerRecorder : IDisposable
    {
        readonly Counters.Counter counter;
        readonly int startedInFrame;

        public ProfilerRecorder(ProfilerRecorderHandle statHandle, int capacity = 1, ProfilerRecorderOptions options = ProfilerRecorderOptions.Default)
        {
            (counter, startedInFrame) = (statHandle.Counter, options.HasFlag(ProfilerRecorderOptions.StartImmediately) ? Clock.Frame : int.MaxValue);
            Counters.Recorders++;
        }

        /// <summary>Of the last complete frame, which is the one before <c>Time.frameCount</c>.</summary>
        public double LastValueAsDouble => Clock.Frame - 1 > startedInFrame ? counter.Last : 0;

        public void Dispose() => Counters.Recorders--;
    }

    public struct ProfilerMarker
    {
        readonly Counters.Counter counter;

        public ProfilerMarker(string name) => counter = Counters.Named(name, ProfilerMarkerDataUnit.TimeNanoseconds);

        public void Begin() => counter.Current -= Clock.Real * 1e9;

        public void End() => counter.Current += Clock.Real * 1e9;
    }
}

namespace Unity.Profiling.LowLevel.Unsafe
{
    public struct ProfilerRecorderDescription
    {
        internal Counters.Counter Counter;

        public string Name => Counter.Name;
        public ProfilerMarkerDataUnit UnitType => Counter.Unit;
    }

    public struct ProfilerRecorderHandle
    {
        internal Counters.Counter Counter;

        public static void GetAvailable(List<ProfilerRecorderHandle> outRecorderHandleList) =>
            outRecorderHandleList.AddRange(Counters.All.Select(counter => new ProfilerRecorderHandle { Counter = counter }));

        public static ProfilerRecorderDescription GetDescription(ProfilerRecorderHandle handle) => new() { Counter = handle.Counter };
    }
}
