#nullable enable
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace UnityMCP
{
    internal static class PrefabChanges
    {
        public static Step Instantiate(Batch batch, Change change)
        {
            var types = change.Components.Select(ComponentChanges.Addable).ToList();
            var prefab = batch.FindGameObject(change.Target!);
            if (!AssetDatabase.IsMainAsset(prefab))
                throw Refusal.Of($"'{change.Target}' is not a prefab or a model. Give its asset path, or `duplicate` an object in the scene.");
            var place = Place.Of(batch, change.Parent);
            if (OpenScenes.IsStage(place.Scene) && OpenScenes.Walk(new[] { prefab.transform }).Any(part => IsFrom(part.gameObject, OpenScenes.Stage!.assetPath)))
                throw Refusal.Of("A prefab cannot contain itself.");
            if (types.Count == 0) batch.Foresee(forecast => forecast.TryNames(prefab, change.Properties));
            return new Step(Reach.Objects, () =>
            {
                var made = (GameObject)PrefabUtility.InstantiatePrefab(prefab, place.Scene);
                if (change.Name != null) made.name = change.Name;
                place.Receive(made);
                PrefabUtility.RecordPrefabInstancePropertyModifications(made);
                return ObjectChanges.Finish(batch, change, made, types);
            });
        }

        public static Step Create(Batch batch, Change change)
        {
            var path = batch.NewFile(change.Path!, ".prefab");
            var root = batch.FindInScene(change.Target!);
            if (PrefabUtility.IsPartOfPrefabInstance(root) && !PrefabUtility.IsOutermostPrefabInstanceRoot(root))
                throw Refusal.Of($"'{root.name}' is inside a prefab instance. Open that prefab and make the new one there.");
            batch.Foresee(forecast => forecast.Alters(root));
            return new Step(Reach.Everything, () =>
            {
                RequireScripts(root);
                AssetChanges.MakeFolder(AssetPaths.Parent(path));
                PrefabUtility.SaveAsPrefabAssetAndConnect(root, path, InteractionMode.UserAction);
                return AssetChanges.Written(path);
            });
        }

        public static Step Apply(Batch batch, Change change)
        {
            var target = batch.FindInScene(change.Target!);
            batch.Foresee(forecast => forecast.RequireUnaltered(target));
            var root = PrefabUtility.GetOutermostPrefabInstanceRoot(target);
            if (root == null) throw Refusal.Of($"'{target.name}' is not a prefab instance. Make a prefab of it with create_prefab.");
            if (PrefabUtility.IsPrefabAssetMissing(root) || PrefabUtility.IsPartOfImmutablePrefab(root))
                throw Refusal.Of($"The prefab of '{root.name}' is missing, a model, or read-only. Make a variant with create_prefab.");
            var path = PrefabUtility.GetPrefabAssetPathOfNearestInstanceRoot(root);
            AssetPaths.RequireWritable(path);
            SceneChanges.RequireSavedIfOpen(path);
            return new Step(Reach.Everything, () =>
            {
                RequireScripts(root);
                PrefabUtility.ApplyPrefabInstance(root, InteractionMode.UserAction);
                return path;
            });
        }

        /// <summary>Unity does not save a prefab with a missing script.</summary>
        public static void RequireScripts(GameObject root)
        {
            if (OpenScenes.Walk(new[] { root.transform }).FirstOrDefault(part => part.GetComponents<Component>().Any(component => component == null)) is { } broken)
                throw Refusal.Of($"'{SceneLookup.PathOf(broken)}' has a missing script. Restore it, or use remove_component with component 'missing'.");
        }

        static bool IsFrom(GameObject part, string path) =>
            AssetDatabase.GetAssetPath(part) == path || PrefabUtility.GetCorrespondingObjectFromSourceAtPath(part, path) != null;
    }
}
