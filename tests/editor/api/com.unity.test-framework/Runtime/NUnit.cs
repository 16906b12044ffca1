using System;

// Unity ships NUnit as a DLL of its own.
namespace NUnit.Framework
{
    [AttributeUsage(AttributeTargets.Method)]
    public class TestAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Class)]
    public class TestFixtureAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class SetUpAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class TearDownAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class OneTimeTearDownAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public class IgnoreAttribute : Attribute
    {
        public IgnoreAttribute(string reason) { }
    }

    [AttributeUsage(AttributeTargets.Method | AttributeTargets.Class, AllowMultiple = true)]
    public class CategoryAttribute : Attribute
    {
        public CategoryAttribute(string name) => Name = name;

        public string Name { get; }
    }

    public class AssertionException : Exception
    {
        public AssertionException(string message) : base(message) { }
    }

    public class Assert
    {
        public static void Fail(string message = "") => throw new AssertionException(message);

        public static void AreEqual(object expected, object actual, string message = "") => Check(Equals(expected, actual), expected, actual, message);

        public static void AreEqual(double expected, double actual, double delta) => Check(Math.Abs(expected - actual) <= delta, expected, actual, "");

        public static void AreNotEqual(object expected, object actual) => Check(!Equals(expected, actual), $"not equal to {expected}", actual, "");

        public static void That(bool condition, string message = "") => IsTrue(condition, message);

        public static void IsTrue(bool condition, string message = "") => AreEqual(true, condition, message);

        public static void IsFalse(bool condition, string message = "") => AreEqual(false, condition, message);

        public static void IsNull(object anObject) => AreEqual(null, anObject);

        public static void IsNotNull(object anObject) => Check(anObject != null, "not null", null, "");

        static void Check(bool holds, object expected, object actual, string message)
        {
            if (!holds) Fail($"{(message.Length > 0 ? $"  {message}\n" : "")}  Expected: {expected ?? "null"}\n  But was:  {actual ?? "null"}\n");
        }
    }
}

namespace UnityEngine.TestTools
{
    [AttributeUsage(AttributeTargets.Method)]
    public class UnityTestAttribute : Attribute { }
}
