#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;

namespace StandIn
{
    /// <summary>A window's <c>OnGUI</c>, drawn as lines of text.</summary>
    internal static class Drawing
    {
        static List<object?> lines = new();
        static string? clicked;

        public static bool Disabled { get; set; }

        public static void Show(string line) => lines.Add(line);

        /// <summary>Whether the user clicks it.</summary>
        public static bool Control(string look, string label)
        {
            Show($"{look} {label}{(Disabled ? " (disabled)" : "")}");
            return label == clicked && !Disabled;
        }

        public static List<object?> Draw(EditorWindow window, string? click)
        {
            (lines, clicked) = (new(), click);
            Scripts.Send(window, "OnInspectorUpdate");
            Scripts.Send(window, "OnGUI");
            return lines;
        }
    }

    internal static partial class User
    {
        /// <summary>Opens a script's window by its menu item, clicks the control with that label if any, and gives what it then shows.</summary>
        public static object? Window(string menuItem, string? click)
        {
            EditorApplication.ExecuteMenuItem(menuItem);
            var window = Objects.All.OfType<EditorWindow>().Single(open => Objects.IsScript(open.GetType()));
            Drawing.Draw(window, click);
            return Drawing.Draw(window, null);
        }
    }
}
