using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class MenuItem : Attribute
    {
        public string menuItem;
        public bool validate;
        public int priority;

        public MenuItem(string itemName) : this(itemName, false) { }

        public MenuItem(string itemName, bool isValidateFunction) : this(itemName, isValidateFunction, 1000) { }

        public MenuItem(string itemName, bool isValidateFunction, int priority) => (menuItem, validate, this.priority) = (itemName, isValidateFunction, priority);
    }

    /// <summary>The scripts' items, and GameObject/3D Object.</summary>
    public sealed partial class Menu
    {
        internal static IEnumerable<(string Path, bool Validates, Func<object> Run)> Items =>
            Enum.GetValues(typeof(PrimitiveType)).Cast<PrimitiveType>().Select(shape => ($"GameObject/3D Object/{shape}", false, new Func<object>(() => Create(shape)))).Concat(
                from type in Engine.OnMain(Assemblies.ScriptTypes)
                from method in type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly)
                from item in method.GetCustomAttributes<MenuItem>()
                select (Regex.Replace(item.menuItem, @" [%#&_]\S+$", ""), item.validate, new Func<object>(() => method.Invoke(null, null))));

        public static bool GetEnabled(string menuPath) =>
            Items.Where(item => item.Path == menuPath).ToList() is { Count: > 0 } items && items.TrueForAll(item => !item.Validates || item.Run() is true);

        static object Create(PrimitiveType shape)
        {
            Undo.RegisterCreatedObjectUndo(Selection.activeGameObject = GameObject.CreatePrimitive(shape), "Create " + shape);
            return null;
        }
    }

    public sealed partial class EditorApplication
    {
        /// <summary>As in Unity, what the item throws is logged, and it counts as run.</summary>
        public static bool ExecuteMenuItem(string menuItemPath)
        {
            var run = Menu.Items.FirstOrDefault(item => item.Path == menuItemPath && !item.Validates).Run;
            if (run == null) Debug.LogError($"ExecuteMenuItem failed because there is no menu named '{menuItemPath}'");
            if (run == null || !Menu.GetEnabled(menuItemPath)) return false;
            Engine.Call(() => run());
            return true;
        }
    }

    public static partial class Unsupported
    {
        public static string[] GetSubmenus(string menuPath) =>
            Menu.Items.Select(item => item.Path).Where(path => path.StartsWith(menuPath + "/", StringComparison.Ordinal)).Distinct().ToArray();
    }
}
