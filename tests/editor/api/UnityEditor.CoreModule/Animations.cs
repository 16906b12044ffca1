using System;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public struct EditorCurveBinding
    {
        public static EditorCurveBinding FloatCurve(string inPath, Type inType, string inPropertyName) => throw Engine.OnlyDeclared();
    }

    public class AnimationClipSettings
    {
        public bool loopTime;
    }

    public class AnimationUtility
    {
        public static void SetEditorCurve(AnimationClip clip, EditorCurveBinding binding, AnimationCurve curve) => throw Engine.OnlyDeclared();
        public static AnimationClipSettings GetAnimationClipSettings(AnimationClip clip) => throw Engine.OnlyDeclared();
        public static void SetAnimationClipSettings(AnimationClip clip, AnimationClipSettings srcClipInfo) => throw Engine.OnlyDeclared();
    }
}

namespace UnityEditor.Animations
{
    public enum AnimatorConditionMode { If = 1, IfNot = 2, Greater = 3, Less = 4 }

    public sealed class AnimatorController : RuntimeAnimatorController
    {
        public static AnimatorController CreateAnimatorControllerAtPath(string path) => throw Engine.OnlyDeclared();

        public void AddParameter(string name, AnimatorControllerParameterType type) => throw Engine.OnlyDeclared();
        public AnimatorState AddMotion(Motion motion) => throw Engine.OnlyDeclared();
    }

    public sealed class AnimatorState : UnityEngine.Object
    {
        public AnimatorStateTransition AddTransition(AnimatorState destinationState) => throw Engine.OnlyDeclared();
    }

    public class AnimatorTransitionBase : UnityEngine.Object
    {
        public void AddCondition(AnimatorConditionMode mode, float threshold, string parameter) => throw Engine.OnlyDeclared();
    }

    public class AnimatorStateTransition : AnimatorTransitionBase { }
}
