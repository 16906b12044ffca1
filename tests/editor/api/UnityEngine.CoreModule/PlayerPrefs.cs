using StandIn;

namespace UnityEngine
{
    public class PlayerPrefs
    {
        [Kept] static Map values = new();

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
        public static void Save() => Engine.RequireMainThread();
    }
}
