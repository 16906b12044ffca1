using System;
using System.Collections.Generic;
using UnityEditor.TestTools.TestRunner.TestRun;
using UnityEngine;

namespace UnityEditor.TestTools.TestRunner.Api
{
    [Flags]
    public enum TestMode { EditMode = 1, PlayMode = 2 }

    public enum TestStatus { Inconclusive, Skipped, Passed, Failed }

    public interface ITestAdaptor
    {
        string Name { get; }
        string FullName { get; }
        bool IsSuite { get; }
        bool IsTestAssembly { get; }
        string[] Categories { get; }
        IEnumerable<ITestAdaptor> Children { get; }
    }

    public interface ITestResultAdaptor
    {
        ITestAdaptor Test { get; }
        string FullName { get; }
        TestStatus TestStatus { get; }
        double Duration { get; }
        string Message { get; }
        string StackTrace { get; }
        IEnumerable<ITestResultAdaptor> Children { get; }
    }

    public interface ICallbacks
    {
        void RunStarted(ITestAdaptor testsToRun);
        void RunFinished(ITestResultAdaptor result);
        void TestStarted(ITestAdaptor test);
        void TestFinished(ITestResultAdaptor result);
    }

    public interface IErrorCallbacks : ICallbacks
    {
        void OnError(string message);
    }

    [Serializable]
    public class Filter
    {
        public TestMode testMode;
        public string[] groupNames;
        public string[] categoryNames;
    }

    public class ExecutionSettings
    {
        public Filter[] filters;

        public ExecutionSettings(params Filter[] filtersToExecute) => filters = filtersToExecute;
    }

    public class TestRunnerApi : ScriptableObject
    {
        /// <summary>They hear of every run, and a reload drops them.</summary>
        internal static readonly List<ICallbacks> Callbacks = new();

        public string Execute(ExecutionSettings executionSettings)
        {
            var job = new TestJobData { guid = Guid.NewGuid().ToString(), filter = executionSettings.filters[0] };
            TestJobDataHolder.instance.TestRuns.Add(job);
            new TestJobRunner(job).Start();
            return job.guid;
        }

        public void RegisterCallbacks<T>(T testCallbacks, int priority = 0) where T : ICallbacks => Callbacks.Add(testCallbacks);

        public void RetrieveTestList(TestMode testMode, Action<ITestAdaptor> callback)
        {
            EditorApplication.update += Deliver;

            void Deliver()
            {
                callback(TestNode.Tree(new Filter { testMode = testMode }));
                EditorApplication.update -= Deliver;
            }
        }

#if UNITY_6000_0_OR_NEWER
        /// <summary>A cancelled run cleans up, and reports no end.</summary>
        public static bool CancelTestRun(string guid) => TestJobDataHolder.instance.TestRuns.Find(job => job.guid == guid) is { } found && (found.cancelled = true);
#endif
    }
}

namespace UnityEngine.TestTools
{
    public class WaitForDomainReload { }
}
