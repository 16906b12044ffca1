using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIn;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEditor.SceneManagement
{
    public enum OpenSceneMode { Single, Additive, AdditiveWithoutLoading }

    public enum NewSceneMode { Single, Additive }

    public enum NewSceneSetup { EmptyScene, DefaultGameObjects }

    /// <summary>As in Unity, opening and closing discard unsaved changes without asking.</summary>
    public sealed partial class EditorSceneManager : SceneManager
    {
        public delegate void SceneOpenedCallback(Scene scene, OpenSceneMode mode);

        public delegate void SceneSavedCallback(Scene scene);

        public static event SceneOpenedCallback sceneOpened;
        public static event SceneSavedCallback sceneSaved;

        public static Scene NewScene(NewSceneSetup setup) => NewScene(setup, NewSceneMode.Single);

        public static Scene NewScene(NewSceneSetup setup, NewSceneMode mode)
        {
            RequireEditMode();
            if (mode == NewSceneMode.Single) CloseAll();
            if (Hierarchy.Open.Exists(open => open.Stored.path == "")) throw new InvalidOperationException("Cannot create a new scene additively with an untitled scene unsaved.");
            Hierarchy.Open.Add(Hierarchy.Active = Hierarchy.NewScene(""));
            if (setup == NewSceneSetup.DefaultGameObjects) SampleScene.AddCameraAndLight();
            return GetActiveScene();
        }

        public static Scene OpenScene(string scenePath) => OpenScene(scenePath, OpenSceneMode.Single);

        public static Scene OpenScene(string scenePath, OpenSceneMode mode)
        {
            RequireEditMode();
            if (!AssetFile.IsOne(Assets.OnDisk(scenePath))) throw new ArgumentException($"Scene file not found: '{scenePath}'.");
            if (mode == OpenSceneMode.Single) CloseAll();
            if (GetSceneByPath(scenePath) is var open && open.IsValid()) return open;
            var scene = Hierarchy.NewScene(Path.GetFileNameWithoutExtension(scenePath), scenePath);
            var parts = new List<Object>();
            AssetFile.Read(Assets.OnDisk(scenePath), parts);
            foreach (var root in parts.OfType<Transform>().Where(part => !part.parent)) Hierarchy.Move(root, null, scene);
            foreach (var instance in parts.OfType<GameObject>().Where(PrefabUtility.IsOutermostPrefabInstanceRoot)) Prefabs.Inherit(instance, new List<Object>());
            Hierarchy.Open.Add(scene);
            if (!Hierarchy.Active) Hierarchy.Active = scene;
            Scripts.Refresh(parts);
            OpenSceneFiles.Remember(scenePath);
            Engine.Call(() => sceneOpened?.Invoke(new Scene(scene), mode));
            return new Scene(scene);
        }

        public static bool CloseScene(Scene scene, bool removeScene)
        {
            RequireEditMode();
            if (sceneCount == 1 || !Hierarchy.Open.Contains(scene.Roots)) return false;
            Hierarchy.Close(scene.Roots);
            return true;
        }

        public static bool SaveScene(Scene scene) => SaveScene(scene, "");

        public static bool SaveScene(Scene scene, string dstScenePath)
        {
            RequireEditMode();
            string path = dstScenePath.Length > 0 ? dstScenePath : scene.path;
            if (path.Length == 0) EditorUtility.DisplayDialog("Save Scene", "Choose a file.", "Cancel");
            if (path.Length == 0 || !AssetDatabase.IsValidFolder(Path.GetDirectoryName(path))) return false;
            var saved = scene.GetRootGameObjects().Where(root => !root.hideFlags.HasFlag(HideFlags.DontSaveInEditor));
            AssetFile.Write(Assets.Import(path).OnDisk, saved.SelectMany(Hierarchy.Parts).ToList());
            (scene.Roots.Stored.path, scene.Roots.Stored.dirty, scene.name) = (path, false, Path.GetFileNameWithoutExtension(path));
            OpenSceneFiles.Remember(path);
            Engine.Call(() => sceneSaved?.Invoke(scene));
            return true;
        }

        public static bool SaveOpenScenes() => Hierarchy.Open.ToList().TrueForAll(scene => SaveScene(new Scene(scene)));

        public static bool SaveCurrentModifiedScenesIfUserWantsTo() => !Hierarchy.Open.Exists(scene => scene.Stored.dirty)
            || (EditorUtility.DisplayDialog("Scene(s) Have Been Modified", "Do you want to save the changes you made?", "Save") && SaveOpenScenes());

        public static bool MarkSceneDirty(Scene scene)
        {
            RequireEditMode();
            return scene.IsValid() && (scene.Roots.Stored.dirty = true);
        }

        internal static Scene GetDontDestroyOnLoadScene() => new(Hierarchy.Undying);

        static void CloseAll()
        {
            StageUtility.GoToMainStage();
            Hierarchy.Open.ToList().ForEach(Hierarchy.Close);
        }

        static void RequireEditMode()
        {
            if (Engine.OnMain(Engine.Playing)) throw new InvalidOperationException("This cannot be used during play mode.");
        }
    }
}
