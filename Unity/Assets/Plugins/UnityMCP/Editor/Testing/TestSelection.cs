#nullable enable
#if UNITYMCP_TEST_FRAMEWORK
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using UnityEditor.TestTools.TestRunner.Api;

namespace UnityMCP
{
    /// <summary>The tests that a request names.</summary>
    internal sealed class TestSelection
    {
        const double PatienceSeconds = 120;

        readonly Operation operation;
        readonly string mode;
        readonly string filter;
        readonly string category;

        public TestSelection(Operation operation)
        {
            this.operation = operation;
            (mode, filter, category) = (operation.Arguments["mode"].Text, operation.Arguments["filter"].Text.Trim(), operation.Arguments["category"].Text.Trim());
        }

        /// <summary>Such as " matching the filter 'Jump'", with its leading space.</summary>
        public string Phrase => (mode.Length > 0 ? $" in {mode} mode" : "") + (filter.Length > 0 ? $" matching the filter '{filter}'" : "")
            + (category.Length > 0 ? $" in the category '{category}'" : "");

        /// <summary>The same choice as <see cref="Names"/>, in the framework's terms, which are regular expressions.</summary>
        public Filter For(TestMode wanted) => new()
        {
            testMode = wanted,
            groupNames = filter.Length > 0 ? new[] { $"(?i){Regex.Escape(filter)}" } : null,
            categoryNames = category.Length > 0 ? new[] { $"(?i)^{Regex.Escape(category)}$" } : null,
        };

        public async Task<List<string>> Names(TestMode wanted)
        {
            if (mode == (wanted == TestMode.EditMode ? "play" : "edit")) return new();
            ITestAdaptor? root = null;
            TestRunner.List(wanted, found => root = found);
            if (!await operation.Until(() => root != null, PatienceSeconds))
                throw new OperationException(ErrorKind.Exception, "The test framework did not list its tests. `get_logs` may have the cause.");
            return Matching(root!, false).ToList();
        }

        IEnumerable<string> Matching(ITestAdaptor node, bool inAssembly)
        {
            if (node.IsSuite) return node.Children.SelectMany(child => Matching(child, inAssembly || (node.IsTestAssembly && Fits(node.Name))));
            bool matches = (inAssembly || Fits(node.FullName)) && (category.Length == 0 || node.Categories.Contains(category, StringComparer.OrdinalIgnoreCase));
            return matches ? new[] { node.FullName } : Array.Empty<string>();
        }

        bool Fits(string name) => name.Contains(filter, StringComparison.OrdinalIgnoreCase);
    }
}
#endif
