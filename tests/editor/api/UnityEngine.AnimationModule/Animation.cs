using StandIn;

namespace UnityEngine
{
    public enum AnimatorControllerParameterType { Float = 1, Int = 3, Bool = 4, Trigger = 9 }

    public class Motion : Object { }

    public sealed class AnimationClip : Motion
    {
        public AnimationClip() => throw Engine.OnlyDeclared();
    }

    public class RuntimeAnimatorController : Object { }

    public class Animator : Behaviour
    {
        public RuntimeAnimatorController runtimeAnimatorController { get => throw Engine.OnlyDeclared(); set => throw Engine.OnlyDeclared(); }
    }
}
