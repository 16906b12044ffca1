using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEditor.SceneManagement
{
    public abstract class Stage : ScriptableObject
    {
        public virtual string assetPath => "";
    }

    public abstract class PreviewSceneStage : Stage
    {
        internal SceneRoots Roots;

        public Scene scene => new(Roots);
    }

    /// <summary>An open prefab, with Auto Save off. <c>SceneManager</c> does not list its scene.</summary>
    public sealed partial class PrefabStage : PreviewSceneStage
    {
        List<Object> parts;
        List<Object> origins;

        public override string assetPath => AssetDatabase.GetAssetPath(origins[0]);
        public GameObject prefabContentsRoot => (GameObject)parts[0];

        public void ClearDirtiness() => scene.Roots.Stored.dirty = false;

        internal static PrefabStage Open(GameObject prefab)
        {
            var stage = CreateInstance<PrefabStage>();
            stage.Remember(Prefabs.Copy(prefab).ToDictionary(pair => pair.Value, pair => pair.Key));
            stage.Roots = Hierarchy.NewScene(prefab.name);
            Hierarchy.Move(stage.prefabContentsRoot.transform, null, stage.scene.Roots);
            if (stage.prefabContentsRoot.transform is RectTransform)
            {
                var environment = new GameObject("Canvas (Environment)") { hideFlags = HideFlags.DontSave | HideFlags.NotEditable };
                Hierarchy.Move(environment.transform, null, stage.scene.Roots);
                Hierarchy.Move(stage.prefabContentsRoot.transform, environment.transform, null);
            }
            return stage;
        }

        internal Object OriginOf(Object part) => origins.ElementAtOrDefault(parts.IndexOf(part));

        internal Dictionary<Object, Object> Remember(Dictionary<Object, Object> pairs)
        {
            (parts, origins) = (pairs.Keys.ToList(), pairs.Values.ToList());
            return pairs;
        }
    }

    public static partial class PrefabStageUtility
    {
        [Kept] internal static PrefabStage Current;

        public static PrefabStage GetCurrentPrefabStage() => Engine.OnMain(Current);

        public static PrefabStage OpenPrefab(string prefabAssetPath)
        {
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(prefabAssetPath) ?? throw new ArgumentException("Prefab not found at path " + prefabAssetPath);
            StageUtility.GoToMainStage();
            return Current = PrefabStage.Open(prefab);
        }
    }

    public static partial class StageUtility
    {
        public static void GoToMainStage()
        {
            if (PrefabStageUtility.GetCurrentPrefabStage() is not { } stage) return;
            if (stage.scene.isDirty) EditorUtility.DisplayDialog("Prefab Has Been Modified", "Do you want to save the changes you made in Prefab Mode?", "Discard Changes");
            Hierarchy.Close(stage.scene.Roots);
            Objects.Remove(stage);
            PrefabStageUtility.Current = null;
        }
    }

    public sealed partial class EditorSceneManager
    {
        public static bool IsPreviewScene(Scene scene) => PrefabStageUtility.GetCurrentPrefabStage()?.scene == scene;
    }
}
