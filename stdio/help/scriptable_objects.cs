// Makes an asset of the project's ScriptableObject class Weapon, then changes every asset of that class.
// The class must be in Weapon.cs, and `compile` must have loaded it. For a single asset, `edit` is shorter.
var made = ScriptableObject.CreateInstance("Weapon");
if (made == null) throw new InvalidOperationException("The project has no ScriptableObject called Weapon.");
AssetDatabase.CreateAsset(made, AssetDatabase.GenerateUniqueAssetPath("Assets/Sword.asset"));

var paths = AssetDatabase.FindAssets("t:Weapon").Select(guid => AssetDatabase.GUIDToAssetPath(guid)).ToList();
foreach (var asset in paths.Select(path => AssetDatabase.LoadMainAssetAtPath(path)))
{
    // This reaches private fields too, records Undo, and marks the asset as changed.
    using var serialized = new SerializedObject(asset);
    serialized.FindProperty("damage").intValue += 5;
    serialized.ApplyModifiedProperties();
    AssetDatabase.SaveAssetIfDirty(asset);
}
return paths;
