using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using StandIn;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum InteractionMode { AutomatedAction, UserAction }

    public sealed partial class PrefabUtility
    {
        public static bool IsPartOfPrefabInstance(Object componentOrGameObject) => componentOrGameObject.Stored.prefabSource is not null;
        public static bool IsPrefabAssetMissing(Object instanceComponentOrGameObject) => instanceComponentOrGameObject.Stored.prefabSource is { } source && !source;
        public static bool IsPartOfImmutablePrefab(Object componentOrGameObject) => Assets.Holding(componentOrGameObject.Stored.prefabSource) is { IsWritable: false };
        public static bool IsOutermostPrefabInstanceRoot(GameObject gameObject) => Prefabs.InstanceRoot(gameObject) == gameObject;
        public static bool IsAnyPrefabInstanceRoot(GameObject gameObject) => IsOutermostPrefabInstanceRoot(gameObject) || Sources(gameObject).Any(IsRoot);
        public static GameObject GetOutermostPrefabInstanceRoot(Object componentOrGameObject) => Prefabs.InstanceRoot(componentOrGameObject);

        public static string GetPrefabAssetPathOfNearestInstanceRoot(Object instanceComponentOrGameObject) =>
            AssetDatabase.GetAssetPath(Hierarchy.OwnerOf(instanceComponentOrGameObject).transform.Ancestry().SelectMany(Sources).FirstOrDefault(IsRoot));

        public static TObject GetCorrespondingObjectFromSourceAtPath<TObject>(TObject componentOrGameObject, string assetPath) where TObject : Object =>
            (TObject)Sources(componentOrGameObject).FirstOrDefault(source => AssetDatabase.GetAssetPath(source) == assetPath);

        public static TObject GetCorrespondingObjectFromSource<TObject>(TObject componentOrGameObject) where TObject : Object =>
            (TObject)Sources(componentOrGameObject).FirstOrDefault();

        /// <summary>For a top-level property that holds no reference.</summary>
        public static void RevertPropertyOverride(SerializedProperty instanceProperty, InteractionMode action)
        {
            if (!instanceProperty.prefabOverride) return;
            var (part, name) = (instanceProperty.serializedObject.targetObject, instanceProperty.name);
            if (action == InteractionMode.UserAction) Undo.RegisterCompleteObjectUndo(part, "Revert Prefab Override");
            Serializer.Saved.Restore(part, new Map { [name] = Serializer.Saved.Capture(part.Stored.prefabSource)[name] });
            Prefabs.RecordOverrides(part);
        }

        public static void RecordPrefabInstancePropertyModifications(Object targetObject) => Prefabs.RecordOverrides(targetObject);

        public static Object InstantiatePrefab(Object assetComponentOrGameObject) => InstantiatePrefab(assetComponentOrGameObject, SceneManager.GetActiveScene());

        public static Object InstantiatePrefab(Object assetComponentOrGameObject, Scene destinationScene)
        {
            if (!AssetDatabase.Contains(assetComponentOrGameObject)) return null;
            var copies = Hierarchy.Copy(assetComponentOrGameObject);
            foreach (var (source, copy) in copies) Prefabs.Link(copy, source);
            Hierarchy.Move(Hierarchy.OwnerOf(copies[assetComponentOrGameObject]).transform, null, destinationScene.Roots);
            Scripts.Refresh(copies.Values);
            return copies[assetComponentOrGameObject];
        }

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath) => SaveAsPrefabAsset(instanceRoot, assetPath, out _);

        public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success)
        {
            var written = Write(instanceRoot, assetPath);
            success = written != null;
            return (GameObject)written?[instanceRoot];
        }

        public static GameObject SaveAsPrefabAssetAndConnect(GameObject instanceRoot, string assetPath, InteractionMode action)
        {
            if (action == InteractionMode.UserAction) Undo.RegisterFullObjectHierarchyUndo(instanceRoot, "Connect to Prefab");
            if (Write(instanceRoot, assetPath) is not { } written) return null;
            foreach (var (part, source) in written) Prefabs.Link(part, source);
            return (GameObject)written[instanceRoot];
        }

        public static void ApplyPrefabInstance(GameObject instanceRoot, InteractionMode action)
        {
            var root = Prefabs.InstanceRoot(instanceRoot) ?? throw new ArgumentException("Provided GameObject is not a Prefab instance");
            SaveAsPrefabAssetAndConnect(root, AssetDatabase.GetAssetPath(root.Stored.prefabSource), action);
        }

        public static GameObject SavePrefabAsset(GameObject asset)
        {
            if (!AssetDatabase.IsMainAsset(asset)) throw new ArgumentException("GameObject to save Prefab from must be a Prefab root");
            Prefabs.Save(Assets.Holding(asset), new List<Object>(), null);
            return asset;
        }

        static Dictionary<Object, Object> Write(GameObject root, string path)
        {
            if (!AssetDatabase.IsValidFolder(Path.GetDirectoryName(path))) throw new ArgumentException($"Given path does not exist: '{path}'");
            if (Prefabs.InstanceRoot(root) is { } outer && outer != root) throw new ArgumentException("Can't save part of a Prefab instance as a Prefab");
            if (Hierarchy.Parts(root).Any(Objects.IsMissingScript))
            {
                Debug.LogError("Error while saving Prefab: You are trying to save a Prefab with a missing script. This is not allowed.");
                return null;
            }
            if (PrefabStageUtility.GetCurrentPrefabStage() is not { } stage || stage.prefabContentsRoot != root) return Prefabs.Write(root, path, part => part.Stored.prefabSource);
            return stage.Remember(Prefabs.Write(root, path, stage.OriginOf));
        }

        static bool IsRoot(Object part) => !Hierarchy.OwnerOf(part).transform.parent;

        static IEnumerable<Object> Sources(Object part)
        {
            for (var source = part.Stored.prefabSource; source; source = source.Stored.prefabSource) yield return source;
        }
    }
}
