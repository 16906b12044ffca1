using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using NUnit.Framework;
using UnityEditor.SceneManagement;
using UnityEditor.TestTools.TestRunner.Api;
using UnityEngine;
using UnityEngine.TestTools;

namespace UnityEditor.TestTools.TestRunner.TestRun
{
    internal enum TestStage { Prepare, Enter, Run, Leave, End }

    [Serializable]
    internal sealed class TestJobData
    {
        public string guid;
        public bool isRunning = true;
        public bool cancelled;
        public Filter filter;
        public TestStage stage;
        public bool ranInBackground;
        public int finished;
        /// <summary>Where the present test's iterator stands.</summary>
        public int position;
        public List<TestRecord> records = new();
    }

    internal sealed class TestJobDataHolder : ScriptableSingleton<TestJobDataHolder>
    {
        public List<TestJobData> TestRuns = new();

        [InitializeOnLoadMethod]
        static void ResumeRunningJobs()
        {
            if (StandIn.Engine.Is("reloadLosesTestRuns")) instance.TestRuns.Clear();
            instance.TestRuns.ForEach(job => new TestJobRunner(job).Start());
        }
    }

    /// <summary>Takes a run one step further at each tick.</summary>
    internal sealed class TestJobRunner
    {
        readonly TestJobData job;
        readonly TestNode tree;
        readonly List<TestNode> tests;
        IEnumerator running;

        public TestJobRunner(TestJobData job)
        {
            (this.job, tree) = (job, TestNode.Tree(job.filter));
            tests = tree.Tests.ToList();
        }

        bool Plays => job.filter.testMode == TestMode.PlayMode;

        public void Start() => EditorApplication.update += Step;

        static void Tell(Action<ICallbacks> call) => TestRunnerApi.Callbacks.ForEach(callbacks => StandIn.Engine.Call(() => call(callbacks)));

        static void CallAll<T>(object fixture) where T : Attribute
        {
            foreach (var method in fixture.GetType().GetMethods().Where(method => method.IsDefined(typeof(T)))) method.Invoke(fixture, null);
        }

        static TestRecord Failure(string name, Exception error)
        {
            error = error is TargetInvocationException ? error.InnerException : error;
            var frames = error.StackTrace.Split('\n').Select(frame => frame.Trim()).Where(frame => !frame.Contains("NUnit.") && !frame.Contains("TestJobRunner"));
            string message = error is AssertionException ? error.Message : $"{error.GetType()} : {error.Message}";
            return new TestRecord { name = name, status = TestStatus.Failed, message = message, stackTrace = string.Join("\n", frames) };
        }

        void Step()
        {
            switch (job.stage)
            {
                case TestStage.Prepare:
                    EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo();
                    (job.ranInBackground, Application.runInBackground) = (Application.runInBackground, true);
                    if (Plays) EditorApplication.isPlaying = true;
                    break;
                case TestStage.Enter:
                    if (EditorApplication.isPlayingOrWillChangePlaymode && !EditorApplication.isPlaying) return;
                    Tell(callbacks => callbacks.RunStarted(tree));
                    break;
                case TestStage.Run when job.cancelled:
                    break;
                case TestStage.Run when Plays && !EditorApplication.isPlaying:
                    Debug.LogException(new InvalidOperationException("Playmode tests were aborted because the player was stopped."));
                    Tell(callbacks => (callbacks as IErrorCallbacks)?.OnError("An unexpected error happened while running tests."));
                    break;
                case TestStage.Run when job.finished < tests.Count:
                    Advance(tests[job.finished]);
                    return;
                case TestStage.Run:
                    Tell(callbacks => callbacks.RunFinished(new TestResult(tree, job.records)));
                    break;
                case TestStage.Leave:
                    if (Plays) EditorApplication.isPlaying = false;
                    if (Plays && EditorApplication.isPlaying) return;
                    break;
                default:
                    (Application.runInBackground, job.isRunning) = (job.ranInBackground, false);
                    EditorApplication.update -= Step;
                    TestJobDataHolder.instance.TestRuns.Remove(job);
                    return;
            }
            job.stage++;
        }

        void Advance(TestNode test)
        {
            if (running == null && job.position == 0) Tell(callbacks => callbacks.TestStarted(test));
            bool ignored = test.Method.IsDefined(typeof(IgnoreAttribute));
            var record = new TestRecord { name = test.FullName, status = ignored ? TestStatus.Skipped : TestStatus.Passed };
            double began = EditorApplication.timeSinceStartup;
            try
            {
                if (!ignored && (running ??= Body(test)).MoveNext()) return;
            }
            catch (Exception error)
            {
                record = Failure(test.FullName, error);
            }
            record.seconds = EditorApplication.timeSinceStartup - began;
            job.records.Add(record);
            (running, job.position) = (null, 0);
            Tell(callbacks => callbacks.TestFinished(new TestResult(test, job.records)));
            var fixture = test.Method.ReflectedType;
            if (tests.ElementAtOrDefault(++job.finished)?.Method.ReflectedType == fixture) return;
            try
            {
                CallAll<OneTimeTearDownAttribute>(Activator.CreateInstance(fixture));
            }
            catch (TargetInvocationException error)
            {
                job.records.Add(Failure(fixture.FullName, error));
            }
        }

        /// <summary>As in Unity, an iterator goes on after a reload from where it stood, without its local variables.</summary>
        IEnumerator Body(TestNode test)
        {
            object fixture = Activator.CreateInstance(test.Method.ReflectedType);
            CallAll<SetUpAttribute>(fixture);
            try
            {
                if (test.Method.Invoke(fixture, null) is not IEnumerator steps) yield break;
                var position = steps.GetType().GetField("<>1__state", BindingFlags.Instance | BindingFlags.NonPublic);
                position.SetValue(steps, job.position);
                while (steps.MoveNext())
                {
                    job.position = (int)position.GetValue(steps);
                    float until = Time.time + ((steps.Current as WaitForSeconds)?.m_Seconds ?? 0);
                    do yield return null;
                    while (steps.Current is WaitForDomainReload || (Plays && Time.time < until));
                }
            }
            finally
            {
                CallAll<TearDownAttribute>(fixture);
            }
        }
    }
}
