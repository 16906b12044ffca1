#nullable enable
using UnityEngine;

namespace StandIn
{
    internal static class SampleScene
    {
        public static void Open()
        {
            Hierarchy.Open.Add(Hierarchy.Active = Hierarchy.NewScene("SampleScene", "Assets/Scenes/SampleScene.unity"));

            var camera = new GameObject("Main Camera") { tag = "MainCamera" }.AddComponent<Camera>();
            (camera.transform.position, camera.depth) = (new Vector3(0, 1, -10), -1);

            var light = new GameObject("Directional Light").AddComponent<Light>();
            light.transform.SetPositionAndRotation(new Vector3(0, 3, 0), Quaternion.Euler(50, -30, 0));
            (light.type, light.color, light.shadows) = (LightType.Directional, new Color32(255, 244, 214, 255), LightShadows.Soft);

            new GameObject("Player", typeof(Rigidbody)).transform.position = Vector3.up;
        }
    }
}
