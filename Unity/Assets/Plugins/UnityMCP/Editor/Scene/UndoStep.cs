#nullable enable
using System;
using UnityEditor;

namespace UnityMCP
{
    /// <summary>Gathers everything that is recorded during its life into one entry of the Undo history.</summary>
    internal sealed class UndoStep : IDisposable
    {
        readonly string name;
        int revertTo;

        public UndoStep(string name)
        {
            this.name = name;
            // Unity starts a group only on user input, so without this the step would join the user's last edit.
            Group = revertTo = NextGroup();
        }

        public int Group { get; }

        /// <summary>Puts what has been recorded so far beyond the reach of <see cref="Revert"/>.</summary>
        public void Keep() => revertTo = NextGroup();

        public void Revert()
        {
            Undo.FlushUndoRecordObjects();
            Undo.RevertAllDownToGroup(revertTo);
        }

        public void Dispose()
        {
            Undo.FlushUndoRecordObjects();
            Undo.SetCurrentGroupName(name);
            Undo.CollapseUndoOperations(Group);
            Undo.IncrementCurrentGroup();
        }

        int NextGroup()
        {
            Undo.FlushUndoRecordObjects();
            Undo.IncrementCurrentGroup();
            Undo.SetCurrentGroupName(name);
            return Undo.GetCurrentGroup();
        }
    }
}
