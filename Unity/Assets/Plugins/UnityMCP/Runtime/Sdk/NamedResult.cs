#nullable enable
using System;

namespace UnityMCP
{
    /// <summary>A value that the assistant reads with <c>get_result</c>. A write that cannot be stored is logged as an error.</summary>
    public readonly struct NamedResult
    {
        readonly string? name;

        internal NamedResult(string? name) => this.name = name;

        /// <summary>Replaces the value.</summary>
        public void Write(object? value) => Send(Native.NAMED_WRITE, value);

        /// <summary>Adds an item to the value, which becomes a list.</summary>
        public void Append(object? value) => Send(Native.NAMED_APPEND, value);

        /// <summary>Removes the value.</summary>
        public void Clear() => Send(Native.NAMED_CLEAR, null);

        void Send(uint action, object? value)
        {
            if (!Bridge.Active) return;
            try
            {
                Bridge.WriteNamed(action, name ?? "", ValueWriter.Write(value));
            }
            catch (Exception error)
            {
                string cause = error is OperationException ? error.Message : $"reading the value threw {error.GetType().Name}.";
                AI.LogError($"AI.Result(\"{name}\") was not stored: {cause}");
            }
        }
    }
}
