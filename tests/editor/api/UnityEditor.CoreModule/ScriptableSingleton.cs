using System.Diagnostics.CodeAnalysis;
using System.Linq;
using UnityEngine;

namespace UnityEditor
{
    public class ScriptableSingleton<T> : ScriptableObject where T : ScriptableObject
    {
        static T known;

        [SuppressMessage("Design", "CA1000", Justification = "Unity declares it so.")]
        public static T instance
        {
            get
            {
                if (!known) known = Resources.FindObjectsOfTypeAll<T>().FirstOrDefault() ?? CreateInstance<T>();
                known.hideFlags = HideFlags.HideAndDontSave;
                return known;
            }
        }
    }
}
