// Makes a material for the project's render pipeline, puts it on a new cube, and lists its shader's properties.
// `edit` can also create a .mat and set those properties. Assign sharedMaterial: reading `material` makes a copy.
using UnityEngine.Rendering;

var pipeline = GraphicsSettings.currentRenderPipeline;
var shader = pipeline != null ? pipeline.defaultShader : Shader.Find("Standard");
var material = new Material(shader) { color = Color.red };
material.SetFloat(material.HasProperty("_Smoothness") ? "_Smoothness" : "_Glossiness", 0.8f);
// Features such as emission and normal maps also need their keyword: material.EnableKeyword("_EMISSION").
AssetDatabase.CreateAsset(material, AssetDatabase.GenerateUniqueAssetPath("Assets/Red.mat"));

var cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
cube.GetComponent<Renderer>().sharedMaterial = material;
Undo.RegisterCreatedObjectUndo(cube, "Create cube");

// For a shader of your own, write the .shader file, call `compile`, and read its errors with get_logs.
return new
{
    path = AssetDatabase.GetAssetPath(material),
    properties = Enumerable.Range(0, shader.GetPropertyCount()).ToDictionary(shader.GetPropertyName, shader.GetPropertyType),
};
