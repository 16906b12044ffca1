#nullable enable
using System;
using System.Reflection;
using System.Reflection.Emit;

namespace UnityMCP
{
    internal sealed partial class ValueWriter
    {
        // Generating a method costs about as much as this many objects do by reflection.
        const int UsesBeforeEmitting = 1000;

        static Action<ValueWriter, object> MembersForm(Type type)
        {
            var members = DataMember.Of(type);
            Action<ValueWriter, object>? emitted = null;
            int uses = 0;
            return (writer, value) =>
            {
                writer.json.Put('{');
                if (emitted != null)
                {
                    emitted(writer, value);
                }
                else
                {
                    if (++uses == UsesBeforeEmitting) emitted = Emit(type, members);
                    foreach (var member in members) writer.Member(member.Name, member.Get(value));
                }
                writer.json.Close('}');
            };
        }

        /// <summary>A method that passes each field to <c>Member</c>, with no reflection and few boxes.</summary>
        static Action<ValueWriter, object>? Emit(Type type, DataMember[] members)
        {
#if ENABLE_IL2CPP
            return null;
#else
            if (Array.Exists(members, member => member.Storage == null || member.Type.IsPointer)) return null;
            var method = new DynamicMethod("Write", null, new[] { typeof(ValueWriter), typeof(object) }, typeof(ValueWriter), true);
            var code = method.GetILGenerator();
            foreach (var member in members)
            {
                var passed = member.Type == typeof(int) || member.Type == typeof(float) ? member.Type : typeof(object);
                code.Emit(OpCodes.Ldarg_0);
                code.Emit(OpCodes.Ldstr, member.Name);
                code.Emit(OpCodes.Ldarg_1);
                code.Emit(type.IsValueType ? OpCodes.Unbox : OpCodes.Castclass, type);
                code.Emit(OpCodes.Ldfld, member.Storage);
                if (passed != member.Type && member.Type.IsValueType) code.Emit(OpCodes.Box, member.Type);
                code.Emit(OpCodes.Call, typeof(ValueWriter).GetMethod(nameof(Member), BindingFlags.Instance | BindingFlags.NonPublic, null, new[] { typeof(string), passed }, null));
            }
            code.Emit(OpCodes.Ret);
            return (Action<ValueWriter, object>)method.CreateDelegate(typeof(Action<ValueWriter, object>));
#endif
        }

        void Member(string name, int value)
        {
            json.Key(name);
            json.Integer(value);
            json.Put(',');
        }

        void Member(string name, float value)
        {
            json.Key(name);
            json.Number(value, true);
            json.Put(',');
        }
    }
}
