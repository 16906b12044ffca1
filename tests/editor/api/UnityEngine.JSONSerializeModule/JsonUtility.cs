using System;
using StandIn;

namespace UnityEngine
{
    public static class JsonUtility
    {
        public static string ToJson(object obj) => ToJson(obj, false);

        public static string ToJson(object obj, bool prettyPrint)
        {
            if (obj is Object && !Objects.IsScript(obj.GetType())) throw new ArgumentException("JsonUtility.ToJson does not support engine types.");
            return obj == null ? "" : Json.Write(Serializer.Saved.WriteFields(obj, new Map()), prettyPrint);
        }

        public static T FromJson<T>(string json) => (T)FromJson(json, typeof(T));

        public static object FromJson(string json, Type type)
        {
            if (type.IsAbstract || type.IsSubclassOf(typeof(Object))) throw new ArgumentException($"Cannot deserialize JSON to new instances of type '{type.Name}.'");
            return string.IsNullOrEmpty(json) ? null : Fill(Serializer.Blank(type), json);
        }

        public static void FromJsonOverwrite(string json, object objectToOverwrite) => Fill(objectToOverwrite, json);

        static object Fill(object target, string json) =>
            Serializer.Saved.ReadFields(target, Json.Parse(json) as Map ?? throw new ArgumentException("JSON must represent an object type."));
    }
}
