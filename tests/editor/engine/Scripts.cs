#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>Calls Awake, Update and the other messages of scripts.</summary>
    internal static class Scripts
    {
        const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static readonly Dictionary<(Type, string), MethodInfo?> Messages = new();

        /// <summary>What <c>Destroy</c> has condemned, and for when.</summary>
        public static readonly List<(Object Target, float Time)> Doomed = new();

        public static event Action? FrameBegan;

        public static MethodInfo? Receiver(Type? type, string message)
        {
            if (type == null || !Objects.IsScript(type)) return null;
            if (Messages.TryGetValue((type, message), out var known)) return known;
            return Messages[(type, message)] = type.GetMethods(Declared).FirstOrDefault(method => method.Name == message) ?? Receiver(type.BaseType, message);
        }

        public static void Send(Object script, string message, object? argument = null)
        {
            if (Receiver(script.GetType(), message) is not { } method) return;
            Engine.Call(() =>
            {
                object? returned = method.Invoke(script, method.GetParameters().Length == 0 ? null : new[] { argument });
                if (returned is System.Collections.IEnumerator routine) (script as MonoBehaviour)?.StartCoroutine(routine);
            });
        }

        /// <summary>Sends Awake, OnEnable and OnDisable where they are due.</summary>
        public static void Refresh(IEnumerable<Object> objects)
        {
            foreach (var script in objects.OfType<MonoBehaviour>().ToList().Where(script => script && Runs(script)))
            {
                var state = script.Stored;
                if (!state.awake && script.gameObject.activeInHierarchy)
                {
                    state.awake = true;
                    Send(script, "Awake");
                }
                if (script) SetRunning(script, script.isActiveAndEnabled);
            }
        }

        public static void Refresh(GameObject top) => Refresh(Hierarchy.Parts(top));

        /// <summary>Before a reload.</summary>
        public static void DisableAll() => Objects.All.ToList().ForEach(Disable);

        /// <summary>After a reload.</summary>
        public static void EnableAll()
        {
            foreach (var asset in Objects.All.OfType<ScriptableObject>().ToList()) Send(asset, "OnEnable");
            Refresh(Objects.All);
        }

        /// <summary>Before an object is destroyed.</summary>
        public static void End(Object target)
        {
            Disable(target);
            if (target && target is ScriptableObject or MonoBehaviour { Stored: { awake: true } }) Send(target, "OnDestroy");
        }

        /// <summary>One frame of the game.</summary>
        public static void Frame(float seconds) => Counters.Measure(() => RunFrame(seconds));

        static void RunFrame(float seconds)
        {
            Clock.Advance(seconds);
            FrameBegan?.Invoke();
            var scripts = Objects.All.OfType<MonoBehaviour>().ToList();
            var running = scripts.Where(script => script && script.Stored.running);
            foreach (var script in running.Where(script => !script.Stored.started))
            {
                script.Stored.started = true;
                Send(script, "Start");
            }
            while (Clock.TakeFixedStep()) SendAll("FixedUpdate");
            SendAll("Update");
            Coroutine.ResumeAll(endOfFrame: false);
            SendAll("LateUpdate");
            if (!Application.isBatchMode) Coroutine.ResumeAll(endOfFrame: true);

            var due = Doomed.FindAll(entry => entry.Time <= Clock.Time);
            Doomed.RemoveAll(entry => entry.Time <= Clock.Time);
            foreach (var (target, _) in due.Where(entry => entry.Target)) Hierarchy.Destroy(target);

            void SendAll(string message)
            {
                foreach (var script in running) Send(script, message);
            }
        }

        static bool Runs(MonoBehaviour script) =>
            script.gameObject.scene.IsValid()
            && (Engine.Playing || script.GetType().IsDefined(typeof(ExecuteAlways)) || script.GetType().IsDefined(typeof(ExecuteInEditMode)));

        static void Disable(Object target)
        {
            if (target && target is MonoBehaviour script) SetRunning(script, false);
            else if (target && target is ScriptableObject) Send(target, "OnDisable");
        }

        static void SetRunning(MonoBehaviour script, bool running)
        {
            if (script.Stored.running == running) return;
            script.Stored.running = running;
            Send(script, running ? "OnEnable" : "OnDisable");
        }
    }
}
