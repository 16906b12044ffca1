using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEditor.Compilation;
using UnityEditor.TestTools.TestRunner.Api;
using UnityEngine;
using UnityEngine.TestTools;

namespace UnityEditor.TestTools.TestRunner.TestRun
{
    /// <summary>The project, an assembly, a fixture or a test.</summary>
    internal sealed class TestNode : ITestAdaptor
    {
        public string Name { get; private set; }
        public string FullName { get; private set; }
        public bool IsSuite => Method == null;
        public bool IsTestAssembly { get; private set; }
        public string[] Categories { get; private set; } = Array.Empty<string>();
        public IEnumerable<ITestAdaptor> Children => Nodes;
        public List<TestNode> Nodes { get; private set; } = new();
        public MethodInfo Method { get; private set; }
        public IEnumerable<TestNode> Tests => IsSuite ? Nodes.SelectMany(node => node.Tests) : new[] { this };

        /// <summary>If nothing matches, this is a root with no children.</summary>
        public static TestNode Tree(Filter filter)
        {
            var names = CompilationPipeline.GetAssemblies()
                .Where(planned => planned.flags.HasFlag(AssemblyFlags.EditorAssembly) == (filter.testMode == TestMode.EditMode)).Select(planned => planned.name).ToList();
            var assemblies = AppDomain.CurrentDomain.GetAssemblies()
                .Where(loaded => names.Contains(loaded.GetName().Name) && loaded.GetReferencedAssemblies().Any(used => used.Name == "UnityEngine.TestRunner"));
            return Suite(Application.productName, Application.productName, assemblies.Select(assembly =>
            {
                string file = assembly.GetName().Name + ".dll";
                var node = Suite(file, assembly.Location, assembly.GetTypes().Select(type => Suite(type.Name, type.FullName, TestsOf(type).Where(test =>
                    Matches(filter.groupNames, file, type.FullName, test.FullName) && Matches(filter.categoryNames, test.Categories)))));
                node.IsTestAssembly = true;
                return node;
            }));
        }

        static TestNode Suite(string name, string fullName, IEnumerable<TestNode> nodes) =>
            new() { Name = name, FullName = fullName, Nodes = nodes.Where(node => node.Tests.Any()).OrderBy(node => node.Name, StringComparer.Ordinal).ToList() };

        static IEnumerable<TestNode> TestsOf(Type type) =>
            from method in type.GetMethods()
            where method.IsDefined(typeof(TestAttribute)) || method.IsDefined(typeof(UnityTestAttribute))
            let categories = method.GetCustomAttributes<CategoryAttribute>().Concat(type.GetCustomAttributes<CategoryAttribute>()).Select(category => category.Name)
            select new TestNode { Name = method.Name, FullName = $"{type.FullName}.{method.Name}", Method = method, Categories = categories.DefaultIfEmpty("Uncategorized").ToArray() };

        static bool Matches(string[] patterns, params string[] names) =>
            patterns is not { Length: > 0 } || patterns.Any(pattern => names.Any(name => Regex.IsMatch(name, pattern)));
    }

    [Serializable]
    internal sealed class TestRecord
    {
        public string name;
        public TestStatus status;
        public string message;
        public string stackTrace;
        public double seconds;
    }

    internal sealed class TestResult : ITestResultAdaptor
    {
        readonly TestRecord own;

        public TestResult(TestNode test, List<TestRecord> records)
        {
            (Test, own) = (test, records.Find(record => record.name == test.FullName));
            Children = test.Nodes.ConvertAll(node => new TestResult(node, records));
        }

        public ITestAdaptor Test { get; }
        public IEnumerable<ITestResultAdaptor> Children { get; }
        public string FullName => Test.FullName;
        public TestStatus TestStatus => own?.status ?? (Children.Any(child => child.TestStatus == TestStatus.Failed) ? TestStatus.Failed : TestStatus.Passed);
        public double Duration => own?.seconds ?? Children.Sum(child => child.Duration);
        public string Message => own?.message ?? (TestStatus == TestStatus.Failed ? "One or more child tests had errors" : null);
        public string StackTrace => own?.stackTrace;
    }
}
