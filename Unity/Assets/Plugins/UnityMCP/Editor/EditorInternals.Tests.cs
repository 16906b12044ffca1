#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityMCP
{
    internal static partial class EditorInternals
    {
        /// <summary>The ids of the test framework's unfinished runs, whoever started them. Null if this version hides them.</summary>
        public static List<string>? TestRuns(Assembly framework)
        {
            var type = framework.GetType("UnityEditor.TestTools.TestRunner.TestRun.TestJobDataHolder");
            object? holder = type?.GetProperty("instance", Any | BindingFlags.FlattenHierarchy)?.GetValue(null);
            return (FieldOf(holder, "TestRuns") as IEnumerable)?.Cast<object>()
                .Where(run => FieldOf(run, "isRunning") is true).Select(run => FieldOf(run, "guid") as string ?? "").ToList();
        }

        /// <summary>False before test framework 1.3, which cannot cancel. The method is public from 1.4.</summary>
        public static bool CancelTestRun(Type api, string id) =>
            api.GetMethod("CancelTestRun", Any, null, new[] { typeof(string) }, null) is { IsStatic: true } cancel && cancel.Invoke(null, new object[] { id }) is not false;

        static object? FieldOf(object? owner, string name) => owner?.GetType().GetField(name, Any)?.GetValue(owner);
    }
}
