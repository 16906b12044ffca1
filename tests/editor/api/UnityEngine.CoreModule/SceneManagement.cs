using System;
using System.Collections.Generic;
using StandIn;

namespace UnityEngine.SceneManagement
{
    public enum LoadSceneMode { Single, Additive }

    public partial struct Scene
    {
        [SerializeField] int m_Handle;

        internal Scene(SceneRoots roots) => m_Handle = roots ? roots.Stored.handle : 0;

        internal SceneRoots Roots => Hierarchy.SceneWith(m_Handle, "GetSceneInternal");

        public int handle => m_Handle;
        public string name { get => Roots?.name; set => Roots.name = value; }
        public string path => Roots?.Stored.path;
        public bool isLoaded => IsValid();
        public bool isDirty => IsValid() && Roots.Stored.dirty;
        public int buildIndex => -1;
        public int rootCount => Roots?.Stored.m_Roots.Count ?? 0;

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.m_Handle == rhs.m_Handle;

        public static bool operator !=(Scene lhs, Scene rhs) => !(lhs == rhs);

        public bool IsValid() => Roots;

        public GameObject[] GetRootGameObjects() =>
            (Roots ?? throw new ArgumentException("The scene is invalid.")).Stored.m_Roots.ConvertAll(root => root.gameObject).ToArray();

        public void GetRootGameObjects(List<GameObject> rootGameObjects)
        {
            rootGameObjects.Clear();
            rootGameObjects.AddRange(GetRootGameObjects());
        }

        public override bool Equals(object other) => other is Scene scene && this == scene;

        public override int GetHashCode() => m_Handle;
    }

    public partial class SceneManager
    {
        public static int sceneCount => Engine.OnMain(Hierarchy.Open.Count);

        public static Scene GetActiveScene() => new(Engine.OnMain(Hierarchy.Active));

        public static Scene GetSceneAt(int index) =>
            (uint)index < sceneCount ? new Scene(Hierarchy.Open[index]) : throw new IndexOutOfRangeException($"Scene index \"{index}\" is out of range.");

        public static Scene GetSceneByName(string name) => new(Hierarchy.Open.Find(scene => scene.name == name));

        public static Scene GetSceneByPath(string scenePath) => new(Hierarchy.Open.Find(scene => scene.Stored.path == scenePath));

        public static bool SetActiveScene(Scene scene) => Hierarchy.Active = scene.Roots ?? throw new ArgumentException("SceneManager.SetActiveScene failed; invalid scene");

        public static Scene CreateScene(string sceneName)
        {
            if (!Application.isPlaying) throw new InvalidOperationException("This can only be used during play mode, please use EditorSceneManager.NewScene() instead.");
            Hierarchy.Open.Add(Hierarchy.NewScene(sceneName));
            return GetSceneAt(sceneCount - 1);
        }

        public static void MoveGameObjectToScene(GameObject go, Scene scene)
        {
            if (go.transform.parent) throw new ArgumentException("Gameobject is not a root in a scene");
            Hierarchy.Move(go.transform, null, scene.Roots ?? throw new ArgumentException("Destination scene is not valid"));
        }
    }
}
