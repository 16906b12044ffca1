#nullable enable
using System.IO;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace StandIn
{
    internal static class SampleScene
    {
        const string Path = "Assets/Scenes/SampleScene.unity";

        /// <summary>Opens it as it was last saved, or else makes it.</summary>
        public static void Open()
        {
            Directory.CreateDirectory("Assets/Scenes");
            Assets.Scan();
            ProjectSettings.Open();
            if (AssetFile.IsOne(Path))
            {
                EditorSceneManager.OpenScene(Path);
                return;
            }
            Hierarchy.Open.Add(Hierarchy.Active = Hierarchy.NewScene("SampleScene", Path));
            AddCameraAndLight();
            new GameObject("Player", typeof(Rigidbody)).transform.position = Vector3.up;
            if (!File.Exists(Path)) EditorSceneManager.SaveOpenScenes();
        }

        public static void AddCameraAndLight()
        {
            var camera = new GameObject("Main Camera") { tag = "MainCamera" }.AddComponent<Camera>();
            (camera.transform.position, camera.depth) = (new Vector3(0, 1, -10), -1);

            var light = new GameObject("Directional Light").AddComponent<Light>();
            light.transform.SetPositionAndRotation(new Vector3(0, 3, 0), Quaternion.Euler(50, -30, 0));
            (light.type, light.color, light.shadows) = (LightType.Directional, new Color32(255, 244, 214, 255), LightShadows.Soft);
        }
    }
}
