#nullable enable
#if UNITYMCP_TEST_FRAMEWORK
using System.Collections.Generic;
using System.Diagnostics;
using UnityEditor;
using UnityEditor.TestTools.TestRunner.Api;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>Starts a run of Unity's test framework and follows it through reloads. Its callbacks name no run, so only one may be under way.</summary>
    internal sealed class TestRunner : IErrorCallbacks
    {
        const string Key = "UnityMCP.Tests.";

        static readonly Stopwatch Silence = Stopwatch.StartNew();

        /// <summary>The run being followed; empty once it has ended or been given up.</summary>
        public static string Id { get => Text("Id"); private set => SessionState.SetString(Key + "Id", value); }

        /// <summary>The test that has started and not finished.</summary>
        public static string Current { get => Text("Current"); private set => SessionState.SetString(Key + "Current", value); }

        /// <summary>Why the framework gave up, if it did.</summary>
        public static string Error { get => Text("Error"); private set => SessionState.SetString(Key + "Error", value); }

        public static int Finished { get => SessionState.GetInt(Key + "Finished", 0); private set => SessionState.SetInt(Key + "Finished", value); }

        public static TestTally Tally { get => Session.Read<TestTally>(Key + "Tally") ?? new(); private set => Session.Write(Key + "Tally", value); }

        public static double SilentSeconds => Silence.Elapsed.TotalSeconds;

        /// <summary>The unfinished runs but for one that was written off; null if the framework does not tell.</summary>
        public static List<string>? Active => EditorInternals.TestRuns(typeof(TestRunnerApi).Assembly)?.FindAll(id => id != Text("WrittenOff"));

        public static void Reset() => (Id, Error, Finished, Tally) = ("", "", 0, new TestTally());

        public static void Start(Filter filter)
        {
            Silence.Restart();
            Current = "";
            WithApi(api => Id = api.Execute(new ExecutionSettings(filter)));
        }

        public static void List(TestMode mode, System.Action<ITestAdaptor> take) => WithApi(api => api.RetrieveTestList(mode, take));

        /// <summary>Stops following the run. False if the framework cannot stop it.</summary>
        public static bool Cancel()
        {
            string id = Id;
            Id = "";
            if (id.Length == 0 || EditorInternals.CancelTestRun(typeof(TestRunnerApi), id)) return true;
            // Old versions end a play mode run when play ends.
            bool plays = EditorApplication.isPlayingOrWillChangePlaymode;
            if (plays) EditorApplication.isPlaying = false;
            return plays;
        }

        /// <summary>Gives up a run that will never end, so that it does not stand in the way of the next.</summary>
        public static void WriteOff()
        {
            SessionState.SetString(Key + "WrittenOff", Id);
            Cancel();
        }

        public void RunStarted(ITestAdaptor testsToRun) => Silence.Restart();

        public void TestStarted(ITestAdaptor test)
        {
            if (Heard() && !test.IsSuite) Current = test.FullName;
        }

        public void TestFinished(ITestResultAdaptor result)
        {
            if (Heard() && !result.Test.IsSuite) (Current, Finished) = ("", Finished + 1);
        }

        public void RunFinished(ITestResultAdaptor result)
        {
            if (!Heard()) return;
            var tally = Tally;
            tally.Add(result);
            (Tally, Id) = (tally, "");
        }

        public void OnError(string message)
        {
            if (Heard()) (Error, Id) = (message, "");
        }

        // A reload drops the callbacks, and tests go on before the operation resumes.
        [InitializeOnLoadMethod]
        static void Listen()
        {
            if (Bridge.Active) WithApi(static api => api.RegisterCallbacks(new TestRunner()));
        }

        static bool Heard()
        {
            Silence.Restart();
            return Id.Length > 0;
        }

        static void WithApi(System.Action<TestRunnerApi> use)
        {
            var api = ScriptableObject.CreateInstance<TestRunnerApi>();
            try
            {
                use(api);
            }
            finally
            {
                Object.DestroyImmediate(api);
            }
        }

        static string Text(string name) => SessionState.GetString(Key + name, "");
    }
}
#endif
