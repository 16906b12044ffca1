// Adds the tag Enemy and the layer Ground, unless the project has them.
// `edit` can set the same lists, `tags` and `layers`, on the same file.
using UnityEditorInternal;

using var manager = new SerializedObject(AssetDatabase.LoadAllAssetsAtPath("ProjectSettings/TagManager.asset")[0]);
if (!InternalEditorUtility.tags.Contains("Enemy"))
{
    var tags = manager.FindProperty("tags");
    tags.GetArrayElementAtIndex(tags.arraySize++).stringValue = "Enemy";
}
if (LayerMask.NameToLayer("Ground") < 0)
{
    // There are always 32 layers, and Unity names some of the first six.
    var free = Enumerable.Range(6, 26).First(layer => LayerMask.LayerToName(layer) == "");
    manager.FindProperty("layers").GetArrayElementAtIndex(free).stringValue = "Ground";
}
manager.ApplyModifiedProperties();
AssetDatabase.SaveAssets();
return new { InternalEditorUtility.tags, ground = LayerMask.NameToLayer("Ground") };
