#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityMCP
{
    /// <summary>What a change touches, which decides what becomes of it when a later one fails.</summary>
    internal enum Reach
    {
        /// <summary>Loaded objects only. It is undone.</summary>
        Objects,
        /// <summary>Files. It stands.</summary>
        Files,
        /// <summary>It writes loaded objects to files, or unloads them, so it stands together with every change before it.</summary>
        Everything,
    }

    /// <summary>A change that has passed its checks. Running it gives the object or the path that it made or changed.</summary>
    internal readonly struct Step
    {
        public Step(Reach reach, Func<object?> run) => (Reach, Run) = (reach, run);

        public Reach Reach { get; }
        public Func<object?> Run { get; }
    }

    /// <summary>One entry of <c>changes</c>.</summary>
    internal sealed class Change
    {
        // The arguments of each action; those with a star are required.
        static readonly Dictionary<string, (string Arguments, Func<Batch, Change, Step> Prepare)> Actions = new()
        {
            ["create"] = ("name type parent index components properties path additive", Create),
            ["instantiate"] = ("target* name parent index components properties", PrefabChanges.Instantiate),
            ["duplicate"] = ("target* name parent index properties path", ObjectChanges.Duplicate),
            ["delete"] = ("target*", ObjectChanges.Delete),
            ["move"] = ("target* parent index path", ObjectChanges.Move),
            ["rename"] = ("target* name*", ObjectChanges.Rename),
            ["set"] = ("target* component properties*", ComponentChanges.Set),
            ["add_component"] = ("target* component* properties", ComponentChanges.Add),
            ["remove_component"] = ("target* component", ComponentChanges.Remove),
            ["create_prefab"] = ("target* path*", PrefabChanges.Create),
            ["apply_prefab"] = ("target*", PrefabChanges.Apply),
            ["open"] = ("target* additive", SceneChanges.Open),
            ["save"] = ("target path", SceneChanges.Save),
            ["close"] = ("target", SceneChanges.Close),
            ["select"] = ("target targets", EditorChanges.Select),
            ["menu"] = ("target*", EditorChanges.RunMenuItem),
        };

        readonly Value given;

        public Change(Value given) => this.given = given;

        public string Action => given["action"].Text;

        /// <summary>Where there is nothing to write to, <c>path</c> can only mean the target.</summary>
        public string? Target => Text("target") ?? (Action is "open" or "menu" or "instantiate" or "delete" ? Text("path") : null);

        public string? Name => Text("name");
        public string? Type => Text("type");
        public string? Parent => Action == "move" && !given["parent"].IsNull ? given["parent"].Text : Text("parent");
        public string? Path => Text("path");
        public string? Component => Text("component");
        public int? Index => given["index"].IsNull ? null : (int)Math.Min(given["index"].Integer, int.MaxValue);
        public bool IsAdditive => given["additive"].Boolean;
        public Value Properties => given["properties"];
        public IEnumerable<string> Components => given["components"].Items.Select(item => item.Text);
        public IEnumerable<string> Targets => given["targets"].Items.Select(item => item.Text);

        public Step Prepare(Batch batch)
        {
            var (arguments, prepare) = Actions[Action];
            Expect(Action, arguments);
            return prepare(batch, this);
        }

        /// <summary>Refuses an argument that would be ignored, and the lack of one that is needed.</summary>
        public void Expect(string what, string arguments)
        {
            var taken = arguments.Replace("*", "").Split(' ');
            var names = given.Members.Where(member => !IsBlank(member.Value))
                .Select(member => member.Key == "path" && Text("target") == null && Target != null ? "target" : member.Key).ToList();
            if (names.Find(name => name != "action" && !taken.Contains(name)) is { } extra)
                throw Refusal.Of($"`{extra}` does not go with {what}, which takes: {string.Join(", ", taken)}.");
            if (Array.Find(taken, name => arguments.Split(' ').Contains(name + "*") && !names.Contains(name)) is { } absent)
                throw Refusal.Of($"`{absent}` is missing.");
        }

        static Step Create(Batch batch, Change change) =>
            change.Path == null ? ObjectChanges.Create(batch, change)
            : AssetPaths.Has(change.Path.Trim().Trim('"', '\''), ".unity") ? SceneChanges.Create(batch, change)
            : AssetChanges.Create(batch, change);

        // Some models fill every argument, with "", [], {}, 0 or false for those that they do not need.
        static bool IsBlank(Value value) => value is { Text: "", Items: { Count: 0 }, Members: { Count: 0 }, Integer: 0, Boolean: false };

        string? Text(string name) => IsBlank(given[name]) ? null : given[name].Text;
    }
}
