#nullable enable
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Text;

namespace UnityMCP
{
    /// <summary>The numbers are the tags that the native library writes.</summary>
    internal enum ValueKind { Null, Boolean, Integer, Number, Text, List, Map }

    /// <summary>JSON that the native library has parsed. A member of another kind reads as false, zero or empty.</summary>
    internal sealed class Value
    {
        public static readonly Value Null = new Value(ValueKind.Null);
        public static readonly Value EmptyMap = new Value(ValueKind.Map);

        readonly object? content;

        Value(ValueKind kind, object? content = null, long integer = 0, double number = 0)
        {
            Kind = kind;
            this.content = content;
            Integer = integer;
            Number = number;
        }

        public ValueKind Kind { get; }
        public long Integer { get; }
        public double Number { get; }
        public bool IsNull => Kind == ValueKind.Null;
        public bool Boolean => content is true;
        public string Text => content as string ?? "";
        public IReadOnlyList<Value> Items => content as Value[] ?? Array.Empty<Value>();

        public IReadOnlyList<KeyValuePair<string, Value>> Members =>
            content as KeyValuePair<string, Value>[] ?? Array.Empty<KeyValuePair<string, Value>>();

        public Value this[int index] => content is Value[] items && (uint)index < items.Length ? items[index] : Null;

        public Value this[string name]
        {
            get
            {
                if (content is KeyValuePair<string, Value>[] members)
                {
                    foreach (var member in members)
                    {
                        if (member.Key == name) return member.Value;
                    }
                }
                return Null;
            }
        }

        /// <summary>Reads one value in the layout of the library's <c>packed</c> module, and moves past it.</summary>
        public static Value Unpack(ref ReadOnlySpan<byte> bytes)
        {
            var kind = (ValueKind)Take(ref bytes, 1)[0];
            switch (kind)
            {
                case ValueKind.Boolean:
                    return new Value(kind, Take(ref bytes, 1)[0] != 0);
                case ValueKind.Integer:
                    long integer = TakeLong(ref bytes);
                    return new Value(kind, integer: integer, number: integer);
                case ValueKind.Number:
                    return new Value(kind, number: BitConverter.Int64BitsToDouble(TakeLong(ref bytes)));
                case ValueKind.Text:
                    return new Value(kind, TakeText(ref bytes));
                case ValueKind.List:
                    var items = new Value[TakeLength(ref bytes)];
                    for (int i = 0; i < items.Length; i++) items[i] = Unpack(ref bytes);
                    return new Value(kind, items);
                case ValueKind.Map:
                    var members = new KeyValuePair<string, Value>[TakeLength(ref bytes)];
                    for (int i = 0; i < members.Length; i++)
                    {
                        members[i] = new KeyValuePair<string, Value>(TakeText(ref bytes), Unpack(ref bytes));
                    }
                    return new Value(kind, members);
                default:
                    return Null;
            }
        }

        static long TakeLong(ref ReadOnlySpan<byte> bytes) => BinaryPrimitives.ReadInt64LittleEndian(Take(ref bytes, 8));

        static int TakeLength(ref ReadOnlySpan<byte> bytes) => BinaryPrimitives.ReadInt32LittleEndian(Take(ref bytes, 4));

        static string TakeText(ref ReadOnlySpan<byte> bytes)
        {
            int length = TakeLength(ref bytes);
            return length == 0 ? "" : Encoding.UTF8.GetString(Take(ref bytes, length));
        }

        static ReadOnlySpan<byte> Take(ref ReadOnlySpan<byte> bytes, int count)
        {
            var taken = bytes.Slice(0, count);
            bytes = bytes.Slice(count);
            return taken;
        }
    }
}
