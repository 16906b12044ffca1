// Makes two clips and a controller that switches between them, and gives it to the object called Player.
// In play mode, animator.SetBool("Hopping", true) starts the second.
using UnityEditor.Animations;

AnimationClip Loop(string name, float height)
{
    var clip = new AnimationClip();
    var curve = new AnimationCurve(new Keyframe(0, 1), new Keyframe(0.5f, height), new Keyframe(1, 1));
    // The path leads from the Animator's object to a child. The property has its serialized name.
    AnimationUtility.SetEditorCurve(clip, EditorCurveBinding.FloatCurve("", typeof(Transform), "m_LocalPosition.y"), curve);
    var settings = AnimationUtility.GetAnimationClipSettings(clip);
    settings.loopTime = true;
    AnimationUtility.SetAnimationClipSettings(clip, settings);
    AssetDatabase.CreateAsset(clip, AssetDatabase.GenerateUniqueAssetPath($"Assets/{name}.anim"));
    return clip;
}

var controller = AnimatorController.CreateAnimatorControllerAtPath(AssetDatabase.GenerateUniqueAssetPath("Assets/Player.controller"));
controller.AddParameter("Hopping", AnimatorControllerParameterType.Bool);
// The first state is the default one.
var idle = controller.AddMotion(Loop("Idle", 1));
var hop = controller.AddMotion(Loop("Hop", 2));
idle.AddTransition(hop).AddCondition(AnimatorConditionMode.If, 0, "Hopping");
hop.AddTransition(idle).AddCondition(AnimatorConditionMode.IfNot, 0, "Hopping");
AssetDatabase.SaveAssetIfDirty(controller);

var player = GameObject.Find("Player");
if (!player.TryGetComponent(out Animator animator)) animator = Undo.AddComponent<Animator>(player);
Undo.RecordObject(animator, "Set controller");
animator.runtimeAnimatorController = controller;
return controller;
