#nullable enable
using System;
using System.Threading.Tasks;

namespace UnityMCP
{
    public static partial class AI
    {
        /// <summary>
        /// Handles the assistant's <c>send_event</c> of this name, on the main thread, in place of any earlier
        /// handler. What the handler returns is the reply.
        /// </summary>
        /// <returns>Dispose of it to remove the handler.</returns>
        public static IDisposable On<T>(string name, Func<T, object?> handler) => Events.Add(name, handler, handler);

        /// <summary>For an <c>async</c> handler with a reply.</summary>
        public static IDisposable On<T>(string name, Func<T, Task<object?>> handler) => Events.Add(name, handler, handler);

        /// <summary>For an <c>async</c> handler without a reply.</summary>
        public static IDisposable On<T>(string name, Func<T, Task> handler) => Events.Add(name, handler, handler);

        /// <summary>For a handler without a reply.</summary>
        public static IDisposable On<T>(string name, Action<T> handler) => Events.Add<T>(name, handler, data =>
        {
            handler(data);
            return null;
        });
    }
}
