using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public enum MessageType { None, Info, Warning, Error }

    public sealed partial class EditorStyles
    {
        public static GUIStyle boldLabel { get; } = new();
    }

    public sealed partial class EditorGUI
    {
        public struct DisabledScope : IDisposable
        {
            readonly bool outer;

            public DisabledScope(bool disabled) => (outer, Drawing.Disabled) = (Drawing.Disabled, Drawing.Disabled || disabled);

            public void Dispose() => Drawing.Disabled = outer;
        }
    }

    public sealed partial class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => Drawing.Show($"{type}: {message}");
        public static void LabelField(string label, GUIStyle style, params GUILayoutOption[] options) => Drawing.Show(label);
        public static void LabelField(string label, string label2, params GUILayoutOption[] options) => Drawing.Show($"{label} | {label2}");
        public static bool ToggleLeft(string label, bool value, params GUILayoutOption[] options) => value ^ Drawing.Control(value ? "[x]" : "[ ]", label);
        public static void Space() => Drawing.Show("");
        public static Vector2 BeginScrollView(Vector2 scrollPosition, params GUILayoutOption[] options) => scrollPosition;
        public static void EndScrollView() { }
    }

    public sealed partial class EditorUserSettings
    {
        const string Folder = "UserSettings/EditorUserSettings/";

        public static string GetConfigValue(string name) => System.IO.File.Exists(Engine.OnMain(Folder + name)) ? System.IO.File.ReadAllText(Folder + name) : null;

        public static void SetConfigValue(string name, string value) =>
            System.IO.File.WriteAllText(System.IO.Directory.CreateDirectory(Engine.OnMain(Folder)).FullName + "/" + name, value);
    }
}

namespace UnityEngine
{
    public sealed partial class GUIStyle { }

    public sealed class GUILayoutOption { }

    public partial class GUILayout
    {
        public static bool Button(string text, params GUILayoutOption[] options) => Drawing.Control("[>]", text);
    }
}
