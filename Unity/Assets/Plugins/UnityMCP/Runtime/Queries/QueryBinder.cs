#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace UnityMCP
{
    /// <summary>
    /// Gives each node of a parsed query its meaning by static types, as the compiler would. Nothing runs meanwhile,
    /// so the query can still be handed over. The library's <c>query/tree.rs</c> describes the nodes.
    /// </summary>
    internal sealed class QueryBinder
    {
        Term? tested;

        /// <summary>The last path that <c>Scene[...]</c> did not find.</summary>
        public string? MissingPath { get; set; }

        /// <summary>The methods and getters that have been bound.</summary>
        public List<MethodBase> Calls { get; } = new();

        /// <exception cref="BeyondEvaluatorException">It takes the compiler.</exception>
        public Term Bind(Value node)
        {
            var (operands, text) = (node["operands"], node["text"].Text);
            Term[] From(int first) => operands.Items.Skip(first).Select(Bind).ToArray();
            return node["kind"].Text switch
            {
                "literal" => Literal(node["type"].Text, node["value"]),
                "group" => Bind(operands[0]),
                "typeOf" => Term.Constant(TypeOf(operands[0]), typeof(Type)),
                "name" => Member(node),
                "call" => Call(operands[0], From(1), text),
                "index" => Index(operands[0], From(1), text),
                "new" => New(TypeOf(operands[0]), From(1), text),
                "ifNotNull" => IfNotNull(Bind(operands[0]), operands[1]),
                "receiver" => tested!,
                "operator" => Operators.Apply(node["symbol"].Text, From(0), text),
                "conditional" => Operators.Conditional(Bind(operands[0]), Bind(operands[1]), Bind(operands[2]), text),
                _ => throw Beyond(node),
            };
        }

        static BeyondEvaluatorException Beyond(Value node) => new($"`{node["text"].Text}`");

        static Term Literal(string type, Value value)
        {
            object? constant = type switch
            {
                "Boolean" => value.Boolean,
                "Char" => (char)value.Integer,
                "Int32" => (int)value.Integer,
                "UInt32" => (uint)value.Integer,
                "Int64" => value.Integer,
                "Single" => (float)value.Number,
                "Double" => value.Number,
                "String" => value.Text,
                _ => null,
            };
            return Term.Constant(constant, constant?.GetType());
        }

        static Type TypeOf(Value node) => AsType(node) ?? throw new BeyondEvaluatorException($"`{node["text"].Text}`, which is no known type");

        static Type[] TypeArguments(Value name) => name["types"].Items.Select(TypeOf).ToArray();

        static Type? AsType(Value node) => Resolve(node).Type;

        // A name that is no type may still be a namespace, which is given as the prefix of its types.
        static (Type? Type, string? Prefix) Resolve(Value node)
        {
            var owner = node["operands"][0];
            if (node["kind"].Text == "array") return (TypeOf(owner).MakeArrayType(), null);
            if (node["kind"].Text != "name") return default;
            int arity = node["types"].Items.Count;
            var name = node["name"].Text + (arity == 0 ? "" : "`" + arity.ToString(CultureInfo.InvariantCulture));
            var (outer, prefix) = owner.IsNull ? (null, "") : Resolve(owner);
            var type = outer != null ? Members.Named(outer, name).FirstOrDefault() as Type : prefix == null ? null : TypeLookup.InScope(prefix + name);
            if (type == null) return (null, prefix == null ? null : prefix + name + ".");
            Members.RefuseIfRemoved(type);
            return (type.IsGenericTypeDefinition ? Inference.Close(() => type.MakeGenericType(TypeArguments(node))) ?? throw Beyond(node) : type, null);
        }

        // The type that a name is looked up in, and the value of that type unless the member is static.
        (Type Type, Receiver? Receiver) Owner(Value name)
        {
            var node = name["operands"][0];
            if (name["kind"].Text != "name") throw Beyond(name);
            if (node.IsNull) throw new BeyondEvaluatorException($"`{name["text"].Text}`, which is no known type or value");
            if (AsType(node) is { } type) return (type, null);
            var receiver = new Receiver(Bind(node), node);
            return (receiver.Type, receiver);
        }

        Term Member(Value node)
        {
            var (type, receiver) = Owner(node);
            var member = Members.Named(type, node["name"].Text).FirstOrDefault() ?? throw Unknown(node, type, receiver == null, true);
            if (Members.IsStatic(member) != (receiver == null) || node["types"].Items.Count > 0) throw Beyond(node);
            Members.RefuseIfRemoved(member);
            return member switch
            {
                FieldInfo field => Members.Read(field, receiver),
                PropertyInfo { GetMethod: { } getter } when getter.GetParameters().Length == 0 => Invoke(getter, receiver, Array.Empty<Term>()),
                _ => throw Beyond(node),
            };
        }

        static Exception Unknown(Value node, Type type, bool isStatic, bool certain)
        {
            var name = node["name"].Text;
            var near = Suggestions.For(name, Members.Names(type, isStatic));
            // An object may be dynamic, and a name like no other may be an extension method's.
            if (!certain || near.Length == 0 || type == typeof(object))
                return new BeyondEvaluatorException($"'{name}', which is no member of {TypeNames.Of(type)} itself.{near}".TrimEnd('.'));
            var (code, message) = (isStatic ? "CS0117" : "CS1061", $"'{TypeNames.Of(type)}' does not contain a definition for '{name}'.{near}");
            return new OperationException(ErrorKind.Compile, message)
            {
                Diagnostics = { new Diagnostic { Line = (int)node["line"].Integer, Column = (int)node["column"].Integer, Code = code, Message = message } },
            };
        }

        Term Call(Value name, Term[] arguments, string text)
        {
            var (type, receiver) = Owner(name);
            var named = Members.Named(type, name["name"].Text);
            if (named.Count == 0) throw Unknown(name, type, receiver == null, receiver == null);
            // A method that is not public must not take the call from an extension method.
            bool hidden = receiver != null && DataMember.IsLibrary(type) && !named.Exists(member => member is MethodInfo { IsPublic: true });
            if (hidden || !named.TrueForAll(member => member is MethodInfo) || (receiver is { Term: { IsVariable: true } } && type.IsValueType && !type.IsPrimitive && !type.IsEnum))
                throw new BeyondEvaluatorException($"`{text}`");
            var methods = Members.Callable(named.Cast<MethodInfo>()).Where(method => method.IsStatic == (receiver == null) && !method.IsSpecialName);
            return Best(methods, receiver, arguments, TypeArguments(name), text);
        }

        Term Invoke(MethodBase method, Receiver? receiver, Term[] arguments)
        {
            Calls.Add(method);
            return Members.Invoke(method, receiver, arguments);
        }

        Term Best(IEnumerable<MethodBase> methods, Receiver? receiver, Term[] arguments, Type[] types, string text)
        {
            var best = Overload.Best(Overload.Applicable(methods, arguments, types), text);
            return Invoke(best.Method!, receiver, best.Arguments());
        }

        Term New(Type type, Term[] arguments, string text)
        {
            // Making an object is a change, which the compiler records.
            if (!type.IsValueType || Nullable.GetUnderlyingType(type) != null) throw new BeyondEvaluatorException($"`{text}`");
            return arguments.Length == 0
                ? new Term(type, () => Activator.CreateInstance(type))
                : Best(type.GetConstructors(), null, arguments, Type.EmptyTypes, text);
        }

        Term Index(Value target, Term[] arguments, string text)
        {
            if (target["text"].Text == "Scene" && target["kind"].Text == "name" && arguments.Length == 1)
                return SceneObject(Conversions.Decided(Conversions.Implicit(arguments[0], typeof(string))));
            var receiver = new Receiver(Bind(target), target);
            if (!receiver.Type.IsArray) return Best(Members.Indexers(receiver.Type), receiver, arguments, Type.EmptyTypes, text);
            if (receiver.Type.GetArrayRank() != arguments.Length) throw new BeyondEvaluatorException($"`{text}`");
            var indices = Array.ConvertAll(arguments, index => Conversions.Decided(Conversions.Implicit(index, typeof(int))));
            return new Term(receiver.Type.GetElementType(), () =>
            {
                var array = receiver.Term.Evaluate();
                var at = Array.ConvertAll(indices, static index => (int)index.Evaluate()!);
                return ((Array)receiver.Present(array)).GetValue(at);
            })
            { IsVariable = true };
        }

        // A watch asks every frame, and keeps its object for as long as that has the path.
        Term SceneObject(Term path)
        {
            GameObject? found = null;
            return new Term(typeof(GameObject), () =>
            {
                var wanted = (string?)path.Evaluate() ?? "";
                if (found == null || !SceneLookup.IsAt(found.transform, wanted)) found = SceneLookup.Find(wanted);
                if (found is null) MissingPath = wanted;
                return found;
            });
        }

        Term IfNotNull(Term target, Value rest)
        {
            if (target.Type == null || (target.Type.IsValueType && !target.IsNullable)) throw Beyond(rest);
            object? value = null;
            var outer = tested;
            tested = new Term(target.Unwrapped().Type, () => value);
            var then = Bind(rest).Wrapped();
            tested = outer;
            return new Term(then.Type, () => (value = target.Evaluate()) == null ? null : then.Evaluate());
        }
    }
}
