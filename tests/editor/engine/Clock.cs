#nullable enable
using System;
using System.Diagnostics;

namespace StandIn
{
    /// <summary>Real time and the game's time.</summary>
    internal static class Clock
    {
        const float LongestFrame = 1f / 3;

        [Kept] public static int Frame;
        [Kept] public static float Time;
        [Kept] public static float UnscaledTime;
        [Kept] public static float FixedTime;
        [Kept] public static float UnscaledDelta = 0.02f;
        [Kept] public static float Scale = 1;
        [Kept] static long startedAt = Stopwatch.GetTimestamp();

        public static float FixedDelta { get => TimeManager.Instance.FixedDelta; set => TimeManager.Instance.FixedDelta = value; }

        public static double Real => (double)(Stopwatch.GetTimestamp() - startedAt) / Stopwatch.Frequency;

        public static void Reset() => (Frame, Time, UnscaledTime, FixedTime, Scale) = (0, 0, 0, 0, 1);

        public static void Advance(float seconds)
        {
            Frame++;
            UnscaledDelta = Math.Min(seconds, LongestFrame);
            UnscaledTime += UnscaledDelta;
            Time += UnscaledDelta * Scale;
        }

        public static bool TakeFixedStep()
        {
            if (FixedTime + FixedDelta > Time) return false;
            FixedTime += FixedDelta;
            return true;
        }
    }
}
