using System.Collections;
using System.Collections.Generic;
using StandIn;

namespace UnityEditor.PackageManager
{
    public enum StatusCode { InProgress, Success, Failure }

    public static class Client
    {
        public static Requests.ListRequest List(bool offlineMode) => throw Engine.OnlyDeclared();
    }

    public class Error
    {
        public string message => throw Engine.OnlyDeclared();
    }

    public sealed partial class PackageInfo
    {
        public string name => throw Engine.OnlyDeclared();
        public string version => throw Engine.OnlyDeclared();
    }

    public class PackageCollection : IEnumerable<PackageInfo>
    {
        IEnumerator<PackageInfo> IEnumerable<PackageInfo>.GetEnumerator() => throw Engine.OnlyDeclared();

        IEnumerator IEnumerable.GetEnumerator() => throw Engine.OnlyDeclared();
    }
}

namespace UnityEditor.PackageManager.Requests
{
    public abstract class Request
    {
        public bool IsCompleted => throw Engine.OnlyDeclared();
        public StatusCode Status => throw Engine.OnlyDeclared();
        public Error Error => throw Engine.OnlyDeclared();
    }

    public abstract class Request<T> : Request
    {
        public T Result => throw Engine.OnlyDeclared();
    }

    public sealed class ListRequest : Request<PackageCollection> { }
}
