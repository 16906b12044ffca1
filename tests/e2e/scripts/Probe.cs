using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;

[Flags]
public enum Mood { None = 0, Calm = 1, Bold = 2 }

public interface INamed { string Label { get; } }

public interface IPet : INamed { int Legs { get; } }

public struct Counter
{
    public int count;

    public int Next() => ++count;
}

public class Animal : IPet
{
    public Animal friend;
    public float weight = 2.5f;
    int m_Secret = 42;

    public string Label => "animal " + m_Secret;
    public int Legs => 4;
    public string this[int index] => "int " + index;
    public string this[string key, int fallback = 7] => key + fallback;

    public virtual string Speak(int times) => "animal int";
    public string Eat(int amount) => "animal int";
}

public class Dog : Animal
{
    public new string Label => "dog";

    public override string Speak(int times) => "dog int";
    public string Speak(double times) => "dog double";
    public string Eat(long amount) => "dog long";
}

/// <summary>Values and overloads on which a query's evaluator could differ from the compiler.</summary>
public static class Probe
{
    public const int Three = 3;
    public static sbyte sb = -3;
    public static byte b = 200;
    public static short s = -300;
    public static ushort us = 60000;
    public static int zero, least = int.MinValue;
    public static uint u = 4000000000;
    public static long l = -5000000000;
    public static ulong ul = 7;
    public static float f = 0.1f;
    public static decimal money = 1.5m;
    public static int? some = 4, none;
    public static string nothing;
    public static object boxed = 1;
    public static Mood mood = Mood.Bold;
    public static Counter counter;
    public static Dog dog = new Dog { friend = new Animal() };
    public static Animal animal = dog, stray;
    public static IPet pet = dog;
    public static int[] numbers = { 1, 2, 3 };
    public static int[,] grid = { { 1, 2 }, { 3, 4 } };
    public static List<string> words = new List<string> { "a", "bc" };
    public static Dictionary<string, float> scores = new Dictionary<string, float> { ["a"] = 1.25f };
    public static GameObject destroyed;
    public static int calls;

    static readonly List<int> Steps = new List<int>();

    public static int Count() => ++calls;
    public static int Throw() => throw new InvalidOperationException("as asked");

    public static T Step<T>(int step, T value)
    {
        Steps.Add(step);
        return value;
    }

    public static bool Reset()
    {
        Steps.Clear();
        return true;
    }

    /// <summary>A value with its static type, the order of its steps, and who evaluated it.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static object Show<T>(bool reset, T value) => new
    {
        seen = new { reset, type = typeof(T).ToString(), value, steps = Steps.ToArray() },
        reflected = new StackTrace().GetFrames().Any(frame => frame.GetMethod()?.DeclaringType?.Name == "Query"),
    };

    public static string Pick(byte value) => "byte " + value;
    public static string Pick(uint value) => "uint " + value;
    public static string Pick(long value) => "long " + value;
    public static string Pick(float value) => "float " + value;
    public static string Pick(Mood value) => "mood " + value;
    public static string Pick(string value) => "string " + value;
    public static string Pick(Animal value) => "animal " + (value == null);
    public static string Pick(object value) => "object " + value;

    public static string Pair(int first, double second) => $"int {first} double {second}";
    public static string Pair(double first, int second) => $"double {first} int {second}";
    public static string Pair(bool first, Vector2 second) => $"bool {first} vector {second.y}";
    public static string Pair<T>(T first, T second) => $"{typeof(T)} {first} {second}";

    public static string Rest(int first, Mood mood = Mood.Calm, int? limit = 5, Vector3 at = default) => $"optional {first} {mood} {limit} {at.x}";
    public static string Rest(params long[] values) => "longs " + values?.Sum();
    public static string Rest(string first, params object[] values) => $"objects {first} {values?.Length}";
    public static string Rest(in Vector3 value) => "in " + value.y;

    public static string Kind<T>() where T : class => typeof(T).ToString();
    public static T First<T>(IEnumerable<T> items) => items.First();
}
