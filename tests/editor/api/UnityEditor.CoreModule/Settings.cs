using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    [Flags]
    public enum EnterPlayModeOptions { None = 0, DisableDomainReload = 1, DisableSceneReload = 2 }

    public sealed partial class EditorSettings
    {
        [Kept] static bool optionsEnabled = !Engine.Is("reloadOnPlay");
        [Kept] static EnterPlayModeOptions options = EnterPlayModeOptions.DisableDomainReload;

        public static bool enterPlayModeOptionsEnabled { get => Engine.OnMain(optionsEnabled); set => optionsEnabled = Engine.OnMain(value); }
        public static EnterPlayModeOptions enterPlayModeOptions { get => Engine.OnMain(options); set => options = Engine.OnMain(value); }
    }

    public partial class EditorUserBuildSettings
    {
        public static string[] activeScriptCompilationDefines => Engine.OnMain(Engine.Settings).Items<string>("defines").ToArray();
    }

    public sealed partial class PlayerSettings
    {
        public static string companyName => Application.companyName;
        public static string productName => Application.productName;
        public static bool runInBackground { get => Application.runInBackground; set => Application.runInBackground = value; }
    }

    public class SessionState
    {
        [Kept] static Map values = new();

        public static void SetBool(string key, bool value) => Engine.OnMain(values)[key] = value;
        public static bool GetBool(string key, bool defaultValue) => Engine.OnMain(values).Get(key, defaultValue);
        public static void EraseBool(string key) => Engine.OnMain(values).Remove(key);
        public static void SetInt(string key, int value) => Engine.OnMain(values)[key] = value;
        public static int GetInt(string key, int defaultValue) => Engine.OnMain(values).Get(key, defaultValue);
        public static void EraseInt(string key) => Engine.OnMain(values).Remove(key);
        public static void SetFloat(string key, float value) => Engine.OnMain(values)[key] = value;
        public static float GetFloat(string key, float defaultValue) => Engine.OnMain(values).Get(key, defaultValue);
        public static void EraseFloat(string key) => Engine.OnMain(values).Remove(key);
        public static void SetString(string key, string value) => Engine.OnMain(values)[key] = value;
        public static string GetString(string key, string defaultValue) => Engine.OnMain(values).Get(key, defaultValue);
        public static void EraseString(string key) => Engine.OnMain(values).Remove(key);
    }

    public sealed class EditorPrefs
    {
        [Kept] static Map values = new();

        public static void SetBool(string key, bool value) => Engine.OnMain(values)[key] = value;
        public static bool GetBool(string key, bool defaultValue) => Engine.OnMain(values).Get(key, defaultValue);
        public static bool GetBool(string key) => GetBool(key, false);
        public static void SetInt(string key, int value) => Engine.OnMain(values)[key] = value;
        public static int GetInt(string key, int defaultValue) => Engine.OnMain(values).Get(key, defaultValue);
        public static int GetInt(string key) => GetInt(key, 0);
        public static void SetFloat(string key, float value) => Engine.OnMain(values)[key] = value;
        public static float GetFloat(string key, float defaultValue) => Engine.OnMain(values).Get(key, defaultValue);
        public static float GetFloat(string key) => GetFloat(key, 0);
        public static void SetString(string key, string value) => Engine.OnMain(values)[key] = value;
        public static string GetString(string key, string defaultValue) => Engine.OnMain(values).Get(key, defaultValue);
        public static string GetString(string key) => GetString(key, "");
        public static bool HasKey(string key) => Engine.OnMain(values).ContainsKey(key);
        public static void DeleteKey(string key) => Engine.OnMain(values).Remove(key);
        public static void DeleteAll() => Engine.OnMain(values).Clear();
    }
}
