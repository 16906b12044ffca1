#nullable enable
using System;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine.SceneManagement;

namespace UnityMCP
{
    /// <summary>
    /// Opens, saves and closes scenes and prefabs. Unity would drop unsaved work without a word, or ask about it in a dialog,
    /// so each of these refuses first.
    /// </summary>
    internal static class SceneChanges
    {
        public static Step Create(Batch batch, Change change)
        {
            change.Expect("creating a scene", "path type additive");
            RequireEditMode();
            var path = batch.NewFile(change.Path!, ".unity");
            RequireSaved(batch, change.IsAdditive ? Stage() : OpenScenes.All().ToArray());
            if (change.IsAdditive && OpenScenes.All().Any(IsUntitled)) throw Refusal.Of("Unity adds no new scene beside an untitled one. Save that first.");
            batch.Foresee(forecast => forecast.LosesSight());
            return new Step(Reach.Everything, () =>
            {
                AssetChanges.MakeFolder(AssetPaths.Parent(path));
                StageUtility.GoToMainStage();
                return Write(change.IsAdditive
                    ? EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, NewSceneMode.Additive)
                    : EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects, NewSceneMode.Single), path);
            });
        }

        public static Step Open(Batch batch, Change change)
        {
            var path = AssetDatabase.GetAssetPath(batch.Find(change.Target!));
            if (AssetPaths.Has(path, ".prefab"))
            {
                if (OpenScenes.Stage?.assetPath == path) return new Step(Reach.Objects, () => OpenScenes.Stage!.prefabContentsRoot);
                // In play mode Unity may first ask about scripts that run in the editor.
                RequireEditMode();
                AssetPaths.RequireWritable(path);
                RequireSaved(batch, Stage());
                return new Step(Reach.Everything, () => PrefabStageUtility.OpenPrefab(path) is { } stage && stage != null
                    ? stage.prefabContentsRoot
                    : throw Refusal.Of($"Unity did not open {path}; its reason is in the logs."));
            }
            if (!AssetPaths.Has(path, ".unity")) throw Refusal.Of($"'{change.Target}' is not the path of a scene or a prefab.");
            RequireEditMode();
            RequireSaved(batch, change.IsAdditive ? Stage() : OpenScenes.All().ToArray());
            return new Step(Reach.Everything, () =>
            {
                StageUtility.GoToMainStage();
                if (!change.IsAdditive || OpenScenes.Find(path) is not { isLoaded: true })
                    EditorSceneManager.OpenScene(path, change.IsAdditive ? OpenSceneMode.Additive : OpenSceneMode.Single);
                return path;
            });
        }

        public static Step Save(Batch batch, Change change)
        {
            RequireEditMode();
            batch.Foresee(forecast =>
            {
                forecast.HasSaved = true;
                forecast.RequireSight();
            });
            var scenes = change.Target != null ? new[] { Named(change.Target) }
                : change.Path != null ? new[] { OpenScenes.Stage?.scene ?? SceneManager.GetActiveScene() }
                : OpenScenes.Shown();
            var own = change.Path == null || OpenScenes.Label(scenes[0]).Equals(AssetPaths.Parse(change.Path), StringComparison.OrdinalIgnoreCase);
            if (!own && OpenScenes.IsStage(scenes[0])) throw Refusal.Of("An open prefab is saved to its own file. Save it, then duplicate the asset.");
            var path = own ? null : batch.NewFile(change.Path!, ".unity");
            if (own && scenes.Any(IsUntitled)) throw Refusal.Of("The scene is untitled. Give `path`, such as Assets/Scenes/Main.unity.");
            if (own) Array.ForEach(scenes, scene => AssetPaths.RequireWritable(OpenScenes.Label(scene)));
            else batch.Foresee(forecast => forecast.LosesSight());
            return new Step(Reach.Everything, () =>
            {
                if (path != null) AssetChanges.MakeFolder(AssetPaths.Parent(path));
                var written = scenes.Where(scene => scenes.Length == 1 || scene.isDirty).Select(scene => Write(scene, path ?? OpenScenes.Label(scene))).ToList();
                return written.Count == 1 ? written[0] : (object)new Row { ["paths"] = written };
            });
        }

        public static Step Close(Batch batch, Change change)
        {
            batch.Foresee(forecast => forecast.RequireSight());
            var scene = change.Target != null ? Named(change.Target)
                : OpenScenes.Stage?.scene ?? throw Refusal.Of("No prefab is open. To close a scene, give it as `target`.");
            var (label, isStage) = (OpenScenes.Label(scene), OpenScenes.IsStage(scene));
            if (!isStage) RequireEditMode();
            if (!isStage && !OpenScenes.All().Any(other => other != scene && other.isLoaded && !OpenScenes.IsStage(other)))
                throw Refusal.Of($"{label} is the only loaded scene. Open another in its place.");
            RequireSaved(batch, new[] { scene });
            return new Step(Reach.Everything, () =>
            {
                if (isStage) StageUtility.GoToMainStage();
                else EditorSceneManager.CloseScene(scene, true);
                return OpenScenes.Find(label) == null ? label : throw Refusal.Of($"Unity did not close {label}.");
            });
        }

        /// <summary>Writing a prefab's file under unsaved changes to it makes Unity ask which to keep.</summary>
        public static void RequireSavedIfOpen(string prefab)
        {
            if (OpenScenes.Stage is { } stage && stage.assetPath == prefab && stage.scene.isDirty)
                throw Refusal.Of($"{prefab} is open with unsaved changes. Save it first, or name the object in the open prefab.");
        }

        static string Write(Scene scene, string path)
        {
            bool written;
            if (OpenScenes.IsStage(scene))
            {
                var stage = OpenScenes.Stage!;
                PrefabChanges.RequireScripts(stage.prefabContentsRoot);
                PrefabUtility.SaveAsPrefabAsset(stage.prefabContentsRoot, path, out written);
                if (written) stage.ClearDirtiness();
            }
            else
            {
                written = EditorSceneManager.SaveScene(scene, path);
            }
            return written ? path : throw Refusal.Of($"Unity could not save {path}; its reason is in the logs.");
        }

        static Scene Named(string text) => OpenScenes.Find(text)
            ?? throw Refusal.Of($"'{text}' is not an open scene or prefab. Open are: {string.Join(", ", OpenScenes.All().Select(OpenScenes.Label))}. "
                + "Other assets are saved as they are changed.");

        static Scene[] Stage() => OpenScenes.All().Where(OpenScenes.IsStage).ToArray();

        static bool IsUntitled(Scene scene) => !OpenScenes.IsStage(scene) && string.IsNullOrEmpty(scene.path);

        static void RequireSaved(Batch batch, Scene[] scenes)
        {
            var unsaved = scenes.Where(scene => scene.isDirty).Select(OpenScenes.Label).ToList();
            batch.Foresee(forecast =>
            {
                if (forecast.HasSaved) unsaved.Clear();
            });
            if (unsaved.Count > 0)
                throw Refusal.Of($"Unsaved changes in {string.Join(", ", unsaved)} would be lost. Put a `save` before this, or ask the user.");
        }

        static void RequireEditMode()
        {
            if (EditorApplication.isPlayingOrWillChangePlaymode) throw Refusal.Of("Scenes and prefabs cannot be opened or saved in play mode. Stop it with `play`.");
        }
    }
}
