#nullable enable
using UnityEditor;

namespace UnityMCP
{
    /// <summary>The user's switch. It is kept for this user and project, and the library enforces it.</summary>
    internal static class AssistantAccess
    {
        const string Key = "UnityMCP.AccessPaused";

        public static bool Paused
        {
            get => EditorUserSettings.GetConfigValue(Key) == bool.TrueString;
            set
            {
                EditorUserSettings.SetConfigValue(Key, value.ToString());
                Announce();
            }
        }

        public static void Announce() => Bridge.Notify(new { pauseAccess = Paused });
    }
}
