#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace StandIn
{
    /// <summary>An object in a tree of plain data, whose other nodes are lists, texts, numbers, booleans and null.</summary>
    internal sealed class Map : Dictionary<string, object?>
    {
        public object? Get(string key) => TryGetValue(key, out var value) ? value : null;

        public T Get<T>(string key, T otherwise) => Get(key) is { } value ? (T)Convert.ChangeType(value, typeof(T), CultureInfo.InvariantCulture) : otherwise;

        public string Text(string key) => Get(key) as string ?? "";

        public long Number(string key) => Convert.ToInt64(Get(key), CultureInfo.InvariantCulture);

        public List<T> Items<T>(string key) => (Get(key) as List<object?>)?.OfType<T>().ToList() ?? new List<T>();
    }

    /// <summary>Such trees as text. As in Unity, NaN and Infinity are written bare.</summary>
    internal static class Json
    {
        public static string Write(object? tree, bool pretty = false) => Append(new StringBuilder(), tree, pretty ? "\n" : null).ToString();

        public static object? Parse(string text)
        {
            var parser = new Parser(text);
            object? tree = parser.Value();
            return parser.Peek() == '\0' ? tree : throw parser.Error();
        }

        static StringBuilder Append(StringBuilder text, object? tree, string? indent)
        {
            string? deeper = indent == null ? null : indent + "    ";
            switch (tree)
            {
                case null: return text.Append("null");
                case bool flag: return text.Append(flag ? "true" : "false");
                case string words: return Quote(text, words);
                case float or double:
                    string number = ((IFormattable)tree).ToString("R", CultureInfo.InvariantCulture);
                    return text.Append(number).Append(number.All(c => c == '-' || char.IsDigit(c)) ? ".0" : "");
                case Map map:
                    text.Append('{');
                    foreach (var (key, value) in map) Append(Quote(text.Append(deeper), key).Append(indent == null ? ":" : ": "), value, deeper).Append(',');
                    return Close(map.Count, '}');
                case List<object?> list:
                    text.Append('[');
                    foreach (object? item in list) Append(text.Append(deeper), item, deeper).Append(',');
                    return Close(list.Count, ']');
                default: return text.Append(Convert.ToString(tree, CultureInfo.InvariantCulture));
            }

            StringBuilder Close(int count, char bracket)
            {
                if (count == 0) return text.Append(bracket);
                text.Length--;
                return text.Append(indent).Append(bracket);
            }
        }

        static StringBuilder Quote(StringBuilder text, string words)
        {
            text.Append('"');
            foreach (char c in words)
            {
                if (c is '"' or '\\') text.Append('\\').Append(c);
                else if (c == '\n') text.Append("\\n");
                else if (c < ' ') text.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
                else text.Append(c);
            }
            return text.Append('"');
        }

        sealed class Parser
        {
            readonly string text;
            int at;

            public Parser(string text) => this.text = text;

            public ArgumentException Error() => new($"JSON parse error: Invalid value at character {at}.");

            public char Peek()
            {
                while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
                return at < text.Length ? text[at] : '\0';
            }

            public object? Value()
            {
                if (Peek() == '"') return Quoted();
                if (Take('{'))
                {
                    var map = new Map();
                    while (HasMore(map.Count, '}')) map[Quoted()] = Take(':') ? Value() : throw Error();
                    return map;
                }
                if (!Take('[')) return Word();
                var list = new List<object?>();
                while (HasMore(list.Count, ']')) list.Add(Value());
                return list;
            }

            bool HasMore(int count, char bracket) => !Take(bracket) && (count == 0 || Take(',') ? true : throw Error());

            bool Take(char wanted)
            {
                if (Peek() != wanted) return false;
                at++;
                return true;
            }

            object? Word()
            {
                int start = at;
                while (at < text.Length && (char.IsLetterOrDigit(text[at]) || text[at] is '-' or '+' or '.')) at++;
                string word = text[start..at];
                if (word == "null") return null;
                if (word is "true" or "false") return word == "true";
                if (long.TryParse(word, NumberStyles.Integer, CultureInfo.InvariantCulture, out long whole)) return whole;
                return double.TryParse(word, NumberStyles.Float, CultureInfo.InvariantCulture, out double real) ? real : throw Error();
            }

            string Quoted()
            {
                if (!Take('"')) throw Error();
                var words = new StringBuilder();
                for (char c = Next(); c != '"'; c = Next())
                {
                    words.Append(c != '\\' ? c : Next() switch
                    {
                        'n' => '\n',
                        'r' => '\r',
                        't' => '\t',
                        'b' => '\b',
                        'f' => '\f',
                        'u' => (char)Convert.ToInt32($"{Next()}{Next()}{Next()}{Next()}", 16),
                        var other => other,
                    });
                }
                return words.ToString();
            }

            char Next() => at < text.Length ? text[at++] : throw Error();
        }
    }
}
