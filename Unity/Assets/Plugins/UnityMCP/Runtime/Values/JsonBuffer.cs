#nullable enable
using System;
using System.Globalization;
using System.Runtime.CompilerServices;

namespace UnityMCP
{
    /// <summary>JSON tokens as UTF-8, up to the size limit of a value.</summary>
    internal sealed unsafe class JsonBuffer
    {
        public const int MaxBytes = 32 << 20;
        const int NumberBytes = (int)Native.NUMBER_BYTES;
        const int TextChunk = 4096;
        const int FloatChunk = 3 * 256;
        const string HexDigits = "0123456789abcdef";

        byte[] bytes = new byte[1024];

        public int Length { get; set; }

        public ArraySegment<byte> Written => new ArraySegment<byte>(bytes, 0, Length);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Put(char ascii)
        {
            Reserve(1);
            bytes[Length++] = (byte)ascii;
        }

        public void Put(string ascii)
        {
            Reserve(ascii.Length);
            var (target, at) = (bytes, Length);
            foreach (var character in ascii)
                target[at++] = (byte)character;
            Length = at;
        }

        /// <summary>Ends a list or map in which a comma follows every item.</summary>
        public void Close(char bracket)
        {
            if (bytes[Length - 1] == ',')
                Length--;
            Put(bracket);
        }

        public void Key(string name)
        {
            Text(name);
            Put(':');
        }

        public void Integer(long value)
        {
            // JavaScript clients would round anything larger.
            if (value > 1L << 53 || value < -(1L << 53))
            {
                Text(value.ToString(CultureInfo.InvariantCulture));
                return;
            }
            Reserve(NumberBytes);
            fixed (byte* start = &bytes[Length])
            {
                var end = start;
                if (value < 0)
                    *end++ = (byte)'-';
                var rest = (ulong)(value < 0 ? -value : value);
                end++;
                for (ulong bound = 10; bound <= rest; bound *= 10)
                    end++;
                Length += (int)(end - start);
                do
                {
                    var tens = rest / 10;
                    *--end = (byte)('0' + (rest - (tens * 10)));
                    rest = tens;
                } while (rest != 0);
            }
        }

        public void Number(double value, bool single)
        {
            if (value > -1e7 && value < 1e7 && value == (int)value)
            {
                Integer((int)value);
            }
            else
            {
                Reserve(NumberBytes);
                Length += Bridge.FormatNumber(value, single, out bytes[Length]);
            }
        }

        /// <summary>A list of floats or of vectors, written many at a time, since a call for each would take most of the time.</summary>
        public void Floats(ReadOnlySpan<float> values, bool areVectors)
        {
            Put('[');
            for (int at = 0; at < values.Length; at += FloatChunk)
            {
                var chunk = values.Slice(at, Math.Min(FloatChunk, values.Length - at));
                Reserve(chunk.Length * NumberBytes);
                Length += Bridge.FormatFloats(chunk, areVectors, out bytes[Length]);
            }
            Close(']');
        }

        public void Text(string text)
        {
            Put('"');
            fixed (char* first = text)
            {
                char* next = first, end = first + text.Length;
                while (next < end)
                {
                    var count = (int)Math.Min(end - next, TextChunk);
                    Reserve(count * 6);
                    fixed (byte* start = bytes)
                    {
                        var output = start + Length;
                        for (var stop = next + count; next < stop;)
                        {
                            int code = *next++;
                            if (code >= ' ' && code < 0x80 && code != '"' && code != '\\')
                            {
                                *output++ = (byte)code;
                                continue;
                            }
                            if (code >= 0xD800 && code <= 0xDFFF)
                            {
                                var paired = code < 0xDC00 && next < end && char.IsLowSurrogate(*next);
                                code = paired ? char.ConvertToUtf32((char)code, *next++) : 0xFFFD;
                            }
                            output = code < 0x80 ? Escape(code, output) : Encode(code, output);
                        }
                        Length = (int)(output - start);
                    }
                }
            }
            Put('"');
        }

        public void CheckSize()
        {
            if (Length > MaxBytes)
            {
                throw new OperationException(ErrorKind.Exception,
                    $"The code ran, but its value is over the limit of {MaxBytes >> 20} MB of JSON. " +
                    "Return less of it, or write it to a file.");
            }
        }

        static byte* Escape(int code, byte* output)
        {
            *output++ = (byte)'\\';
            var letter = code switch { '\n' => 'n', '\r' => 'r', '\t' => 't', '"' => '"', '\\' => '\\', _ => 'u' };
            *output++ = (byte)letter;
            for (var shift = 12; letter == 'u' && shift >= 0; shift -= 4)
                *output++ = (byte)HexDigits[(code >> shift) & 15];
            return output;
        }

        static byte* Encode(int code, byte* output)
        {
            var trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
            *output++ = (byte)((0xFF80 >> trailing) | (code >> (6 * trailing)));
            while (trailing-- > 0)
                *output++ = (byte)(0x80 | ((code >> (6 * trailing)) & 0x3F));
            return output;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void Reserve(int count)
        {
            if (Length + count > bytes.Length)
                Grow(count);
        }

        void Grow(int count)
        {
            CheckSize();
            Array.Resize(ref bytes, Math.Min(bytes.Length * 4, MaxBytes) + count);
        }
    }
}
