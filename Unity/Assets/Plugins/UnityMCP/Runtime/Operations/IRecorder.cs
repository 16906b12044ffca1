#nullable enable

namespace UnityMCP
{
    /// <summary>What records an operation's changes in the editor.</summary>
    internal interface IRecorder
    {
        /// <summary>The operation is back on the main thread after an await.</summary>
        void Resume();

        /// <summary>The operation is leaving the main thread, so what happens next is someone else's.</summary>
        void Pause();

        /// <summary>Takes the changes back, and says how that went.</summary>
        string RollBack();
    }
}
