using System.Linq;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public partial class EditorWindow : ScriptableObject
    {
        public static T GetWindow<T>(string title) where T : EditorWindow => Objects.All.OfType<T>().FirstOrDefault() ?? CreateInstance<T>();

        public void Repaint() => Engine.RequireMainThread();
    }
}
