#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityMCP
{
    /// <summary>Makes an operation's changes with Undo, one step for each stretch on the main thread, and journals them.</summary>
    internal sealed partial class Recorder : IRecorder
    {
        const int MostHeld = 256;
        const int LongestName = 48;

        readonly Operation operation;
        /// <summary>Made, and not yet known to Undo. One that is destroyed again meanwhile leaves no trace.</summary>
        readonly HashSet<Object> fresh = new();
        /// <summary>Undo compares these at its next flush, and then forgets them.</summary>
        readonly HashSet<Object> watched = new();
        /// <summary>Undo has the whole state of these, so it covers whatever else this step does to them.</summary>
        readonly HashSet<Object> covered = new();
        readonly HashSet<Object> held = new();
        UndoStep? step;
        string stepName = "";
        bool hasCreated;

        Recorder(Operation operation) => (this.operation, Journal) = (operation, new Journal(operation.Id));

        /// <summary>Null in play mode, on other threads, and in a callback that an operation has left behind.</summary>
        public static Recorder? Current
        {
            get
            {
                var running = Execution.Running;
                if ((running ?? Execution.OnThisThread?.Operation) is not { } operation || EditorApplication.isPlaying) return null;
                var recorder = (Recorder)(operation.Recorder ??= new Recorder(operation));
                if (running != null) return recorder;
                // Nothing tells when such code ends, so its step could swallow the user's next edit.
                recorder.Journal.Outside("code in a callback, or after awaiting something other than a Task");
                return null;
            }
        }

        public Journal Journal { get; }

        /// <summary>Call it before an object's properties may change.</summary>
        public void Touch(Object target)
        {
            if (target == null || covered.Contains(target) || fresh.Contains(target) || !(watched.Contains(target) || Journal.Touching(target))) return;
            Begin();
            // Each time, since the snippet's own calls may have made Undo flush.
            Undo.RecordObject(target, stepName);
            watched.Add(target);
        }

        /// <summary>For an object that may change without another <see cref="Touch"/>, even after an await.</summary>
        public void Hold(Object target)
        {
            Touch(target);
            held.Add(target);
        }

        /// <summary>Whatever that code records for Undo by itself joins the step.</summary>
        public void Outside(string what)
        {
            Journal.Outside(what);
            Begin();
        }

        /// <summary>Completes the record so far, for a call that saves, closes or undoes.</summary>
        public void Settle()
        {
            Commit();
            Resume();
        }

        public void Resume()
        {
            held.RemoveWhere(static target => target == null);
            if (held.Count > MostHeld) Journal.Outside("data that the code held across an await or a save");
            else held.ToList().ForEach(Touch);
        }

        public void Pause()
        {
            try
            {
                Commit();
            }
            finally
            {
                step?.Dispose();
                step = null;
            }
        }

        public string RollBack()
        {
            held.Clear();
            Commit();
            return new Reversal(operation.Id, isOwn: true).RollBack(this);
        }

        /// <summary>Takes back the current step, which holds nobody else's work.</summary>
        public void UndoChanges()
        {
            RegisterFresh();
            step?.Revert();
            Forget();
        }

        void Begin() => step ??= new UndoStep(stepName = StepName());

        string StepName()
        {
            var code = operation.Arguments["code"].Text + operation.Arguments["query"].Text;
            var line = code.Split('\n').Select(static each => each.Trim(' ', '\t', '\r', '`'))
                .FirstOrDefault(static each => each.Contains(' ') ? !each.StartsWith("using ", StringComparison.Ordinal) : each.Contains('(')) ?? operation.Kind;
            // In a menu a slash opens a submenu, and an ampersand marks a shortcut.
            line = string.Concat(line.Where(static letter => letter is not ('/' or '&') && !char.IsSurrogate(letter))).Trim();
            return "AI: " + (line.Length > LongestName ? line.Remove(LongestName) + "…" : line);
        }

        /// <summary>Brings Undo up to date, for a change to the hierarchy. Each such change makes Undo flush.</summary>
        void Prepare()
        {
            Begin();
            RegisterFresh();
            var alive = watched.Where(static target => target != null).ToArray();
            Undo.FlushUndoRecordObjects();
            Undo.RegisterCompleteObjectUndo(alive, stepName);
            covered.UnionWith(alive);
            watched.Clear();
        }

        void RegisterFresh()
        {
            foreach (var made in fresh.OfType<GameObject>().Where(made => made != null && !IsFresh(made.transform.parent) && !ObjectState.IsTemporary(made)))
            {
                Begin();
                Undo.RegisterCreatedObjectUndo(made, stepName);
                hasCreated = true;
            }
            fresh.Clear();
        }

        bool IsFresh(Object? target) => target != null && fresh.Contains(target);

        void Commit()
        {
            var touched = watched.Concat(covered).Concat(fresh).Where(static target => target != null).ToHashSet();
            foreach (var part in touched.Where(static target => ObjectState.SourceOf(target) != null)) PrefabUtility.RecordPrefabInstancePropertyModifications(part);
            RegisterFresh();
            if (step != null) Undo.FlushUndoRecordObjects();
            var changed = Journal.Commit().Where(touched.Contains).ToArray();
            // Or Redo would restore a reference before what it leads to.
            if (hasCreated) Undo.RegisterCompleteObjectUndo(changed, stepName);
            foreach (var target in changed) EditorUtility.SetDirty(target);
            Forget();
        }

        void Forget()
        {
            watched.Clear();
            covered.Clear();
            hasCreated = false;
        }
    }
}
