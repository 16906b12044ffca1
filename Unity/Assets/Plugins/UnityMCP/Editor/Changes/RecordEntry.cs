#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace UnityMCP
{
    /// <summary>One object of a record.</summary>
    internal sealed class RecordEntry
    {
        public RecordEntry(Value entry)
        {
            (Id, Label) = (entry["id"].Text, entry["label"].Text);
            (IsCreated, IsDestroyed) = (entry["before"].IsNull, !entry["exists"].Boolean);
            foreach (var (name, value) in entry["before"].Members) Before[name] = value.Text;
        }

        public string Id { get; }
        public string Label { get; }
        public bool IsCreated { get; }
        public bool IsDestroyed { get; }

        /// <summary>What is to be restored.</summary>
        public ObjectState Before { get; } = new();

        public IEnumerable<KeyValuePair<string, string>> Properties => Before.Where(property => property.Key[0] != '$');

        public string? Referent(string name) => Before.TryGetValue(name, out var text) ? Bridge.ParseJson(text)["$ref"].Text : null;

        public bool IsRestored() => ObjectState.Of(Id) is { } now && Properties.All(old => !now.TryGetValue(old.Key, out var value) || value == old.Value);
    }
}
