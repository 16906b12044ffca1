using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public class YieldInstruction { }

    public sealed class WaitForEndOfFrame : YieldInstruction { }

    public sealed class WaitForFixedUpdate : YieldInstruction { }

    public sealed class WaitForSeconds : YieldInstruction
    {
        internal float m_Seconds;

        public WaitForSeconds(float seconds) => m_Seconds = seconds;
    }

    public abstract class CustomYieldInstruction : IEnumerator
    {
        public abstract bool keepWaiting { get; }
        public object Current => null;
        public bool MoveNext() => keepWaiting;
        public virtual void Reset() { }
    }

    public sealed class WaitUntil : CustomYieldInstruction
    {
        readonly Func<bool> m_Predicate;

        public WaitUntil(Func<bool> predicate) => m_Predicate = predicate;

        public override bool keepWaiting => !m_Predicate();
    }

    public sealed class WaitWhile : CustomYieldInstruction
    {
        readonly Func<bool> m_Predicate;

        public WaitWhile(Func<bool> predicate) => m_Predicate = predicate;

        public override bool keepWaiting => m_Predicate();
    }

    public sealed class Coroutine : YieldInstruction
    {
        static readonly List<Coroutine> Running = new();

        object awaited;
        float yieldedAt;
        int yieldedInFrame;

        Coroutine() { }

        internal MonoBehaviour Owner { get; private set; }
        internal IEnumerator Routine { get; private set; }
        /// <summary>The method that it calls, if it serves <c>Invoke</c>.</summary>
        internal string Invoking { get; private set; }

        internal static Coroutine Start(MonoBehaviour owner, IEnumerator routine, string invoking)
        {
            var started = new Coroutine { Owner = Engine.OnMain(owner, "StartCoroutine"), Routine = routine, Invoking = invoking };
            Running.Add(started);
            started.Step();
            return started;
        }

        internal static void Stop(Predicate<Coroutine> unwanted) => Running.RemoveAll(unwanted);

        internal static void ResumeAll(bool endOfFrame)
        {
            Stop(each => !each.Owner || !each.Owner.gameObject.activeInHierarchy);
            foreach (var each in Running.ToList().Where(each => Running.Contains(each) && each.IsDue(endOfFrame))) each.Step();
        }

        bool IsDue(bool endOfFrame) => awaited switch
        {
            WaitForEndOfFrame => endOfFrame,
            _ when endOfFrame || yieldedInFrame == Clock.Frame => false,
            WaitForSeconds wait => Clock.Time >= yieldedAt + wait.m_Seconds,
            Coroutine other => !Running.Contains(other),
            _ => true,
        };

        void Step()
        {
            bool goesOn = false;
            Engine.Call(() => goesOn = Routine.MoveNext());
            if (!goesOn) Running.Remove(this);
            else (awaited, yieldedAt, yieldedInFrame) = (Routine.Current is IEnumerator inner ? Start(Owner, inner, null) : Routine.Current, Clock.Time, Clock.Frame);
        }
    }
}
