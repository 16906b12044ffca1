#nullable enable
#if UNITYMCP_TEST_FRAMEWORK
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor.TestTools.TestRunner.Api;

namespace UnityMCP
{
    /// <summary>The result of <c>run_tests</c>. Its fields are named as the answer shows them.</summary>
    internal sealed class TestTally
    {
        const int MostFailures = 200;
        const int LongestText = 2000;

        public int total;
        public int passed;
        public int failed;
        public int skipped;
        public double seconds;
        public List<Failure> failures = new();

        public void Add(ITestResultAdaptor root)
        {
            seconds = Math.Round(seconds + root.Duration, 3);
            Visit(root);
        }

        void Visit(ITestResultAdaptor result)
        {
            var status = result.TestStatus;
            var children = result.Children?.ToList() ?? new();
            children.ForEach(Visit);
            // A fixture fails by itself when its OneTimeTearDown throws.
            if (result.Test.IsSuite && (status != TestStatus.Failed || children.Exists(child => child.TestStatus == status))) return;
            total++;
            if (status == TestStatus.Passed) passed++;
            else if (status == TestStatus.Skipped) skipped++;
            else if (++failed <= MostFailures) failures.Add(Describe(result));
        }

        static Failure Describe(ITestResultAdaptor result)
        {
            string trace = result.StackTrace ?? "";
            // Mono writes "in FILE:LINE", and Unity's log "(at FILE:LINE)".
            var place = Regex.Matches(trace.Replace('\\', '/'), @"(?: in |\(at )(.+\.cs):(?:line )?(\d+)").Cast<Match>().FirstOrDefault(frame => !IsUnitys(frame.Groups[1].Value));
            return new Failure
            {
                test = result.FullName,
                message = Cut((result.TestStatus == TestStatus.Inconclusive ? "Inconclusive. " : "") + result.Message?.Trim()),
                file = place == null ? null : Relative(place.Groups[1].Value),
                line = place == null ? null : (int?)int.Parse(place.Groups[2].Value, CultureInfo.InvariantCulture),
                // The frames through which the framework calls a test are long, and the same each time.
                stackTrace = Cut(Regex.Replace(trace, @"(?m)^ *at (\(wrapper [^)]*\) )?System\.Reflection\..*\n?", "").Trim()),
            };
        }

        static bool IsUnitys(string file) => Relative(file) is var path && (Path.IsPathRooted(path) || path.Contains("/com.unity."));

        static string Relative(string file)
        {
            string project = Directory.GetCurrentDirectory().Replace('\\', '/') + "/";
            return Regex.Replace(file, $@"^(?:{Regex.Escape(project)})?(?:\./)?", "");
        }

        static string Cut(string text) => text.Length > LongestText ? text.Remove(LongestText) + "… (cut)" : text;

        internal sealed class Failure
        {
            public string test = "";
            public string message = "";
            public string? file;
            public int? line;
            public string stackTrace = "";
        }
    }
}
#endif
