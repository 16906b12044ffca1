using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube, Plane, Quad }

    public enum SendMessageOptions { RequireReceiver, DontRequireReceiver }

    public sealed partial class GameObject : Object
    {
        internal new class Storage : Object.Storage
        {
            public List<Component> m_Component = new();
            public int m_Layer;
            public string m_TagString = "Untagged";
#pragma warning disable CS0649 // Only serialization sets it.
            public Texture2D m_Icon;
#pragma warning restore CS0649
            public int m_StaticEditorFlags;
            public bool m_IsActive = true;
        }

        public GameObject() : this(null) { }

        public GameObject(string name)
        {
            Objects.Register(this).name = name ?? "New Game Object";
            Hierarchy.Move((Transform)Hierarchy.Attach(this, typeof(Transform)), null, Hierarchy.Active);
        }

        public GameObject(string name, params Type[] components) : this(name)
        {
            foreach (var type in components) AddComponent(type);
        }

        internal new Storage Stored => (Storage)StorageFor();

        public GameObject gameObject => this;
        public Transform transform => (Transform)((Storage)StorageFor()).m_Component[0];
        public Scene scene => new(transform.root.Stored.scene);
        public int layer { get => Stored.m_Layer; set => Stored.m_Layer = value; }
        public bool isStatic { get => Stored.m_StaticEditorFlags != 0; set => Stored.m_StaticEditorFlags = value ? int.MaxValue : 0; }
        public bool activeSelf => Stored.m_IsActive;
        public bool activeInHierarchy => transform.Ancestry().All(each => each.gameObject.activeSelf) && scene.IsValid();
        public string tag { get => Stored.m_TagString; set => Stored.m_TagString = Defined(value); }

        public static GameObject CreatePrimitive(PrimitiveType type)
        {
            var made = new GameObject(type.ToString());
            made.AddComponent<MeshFilter>().sharedMesh = BuiltIn.Get<Mesh>(type.ToString());
            made.AddComponent<MeshRenderer>().sharedMaterial = Material.Default;
            string shape = type switch
            {
                PrimitiveType.Cube => "Box",
                PrimitiveType.Sphere => "Sphere",
                PrimitiveType.Capsule or PrimitiveType.Cylinder => "Capsule",
                _ => "Mesh",
            };
            made.AddComponent(Snapshot.TypeNamed($"UnityEngine.{shape}Collider, UnityEngine.PhysicsModule"));
            return made;
        }

        /// <summary>Only active objects. A path may start anywhere, unless it starts with a slash.</summary>
        public static GameObject Find(string name)
        {
            Engine.RequireMainThread();
            string[] steps = name.TrimStart('/').Split('/', 2);
            return Objects.All.OfType<GameObject>()
                .Where(start => start.name == steps[0] && !(name[0] == '/' && start.transform.parent))
                .Select(start => steps.Length == 1 ? start : start.transform.Find(steps[1])?.gameObject)
                .FirstOrDefault(found => found && found.activeInHierarchy);
        }

        public static GameObject FindWithTag(string tag) => FindGameObjectWithTag(tag);

        public static GameObject FindGameObjectWithTag(string tag) => FindGameObjectsWithTag(tag).FirstOrDefault();

        public static GameObject[] FindGameObjectsWithTag(string tag)
        {
            Defined(Engine.OnMain(tag));
            return Objects.All.OfType<GameObject>().Where(each => each.tag == tag && each.activeInHierarchy).ToArray();
        }

        public bool CompareTag(string tag) => this.tag == tag;

        public void SetActive(bool value)
        {
            Stored.m_IsActive = value;
            Scripts.Refresh(this);
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            if (componentType == null || !componentType.IsSubclassOf(typeof(Component)) || componentType.IsAbstract)
            {
                Debug.LogError($"AddComponent asking for invalid type {componentType}");
                return null;
            }
            if (componentType.IsDefined(typeof(DisallowMultipleComponent)) && GetComponent(componentType))
            {
                Debug.Log($"Can't add component '{componentType.Name}' to {name} because such a component is already added to the game object!");
                return null;
            }
            if (componentType == typeof(RectTransform)) return transform is RectTransform ? null : RectTransform.Replace(transform);
            foreach (var required in Component.Requirements(componentType).Where(required => !GetComponent(required))) AddComponent(required);
            var added = Hierarchy.Attach(this, componentType);
            if (!Engine.Playing) Scripts.Send(added, "Reset");
            Scripts.Refresh(new[] { added });
            return added;
        }

        public int GetComponentCount() => Stored.m_Component.Count;

        public Component GetComponent(Type type) => Own(type).FirstOrDefault(found => found);
        public Component GetComponent(string type) => Own(typeof(Component)).FirstOrDefault(found => found?.GetType().Name == type);
        public T GetComponent<T>() => (T)(object)GetComponent(typeof(T));
        public bool TryGetComponent(Type type, out Component component) => component = GetComponent(type);
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public Component[] GetComponents(Type type) => Own(type).ToArray();
        public T[] GetComponents<T>() => Own(typeof(T)).Cast<T>().ToArray();
        public void GetComponents<T>(List<T> results) => Refill(results, GetComponents<T>());
        public void GetComponents(Type type, List<Component> results) => Refill(results, Own(type));

        public Component GetComponentInChildren(Type type) => GetComponentInChildren(type, false);
        public Component GetComponentInChildren(Type type, bool includeInactive) => Among(Hierarchy.Below(transform), type, includeInactive).FirstOrDefault();
        public T GetComponentInChildren<T>() => GetComponentInChildren<T>(false);
        public T GetComponentInChildren<T>(bool includeInactive) => (T)(object)GetComponentInChildren(typeof(T), includeInactive);
        public Component[] GetComponentsInChildren(Type type) => GetComponentsInChildren(type, false);
        public Component[] GetComponentsInChildren(Type type, bool includeInactive) => Among(Hierarchy.Below(transform), type, includeInactive).ToArray();
        public T[] GetComponentsInChildren<T>() => GetComponentsInChildren<T>(false);
        public T[] GetComponentsInChildren<T>(bool includeInactive) => GetComponentsInChildren(typeof(T), includeInactive).Cast<T>().ToArray();
        public void GetComponentsInChildren<T>(List<T> results) => GetComponentsInChildren(false, results);
        public void GetComponentsInChildren<T>(bool includeInactive, List<T> results) => Refill(results, GetComponentsInChildren<T>(includeInactive));

        public Component GetComponentInParent(Type type) => GetComponentInParent(type, false);
        public Component GetComponentInParent(Type type, bool includeInactive) => Among(transform.Ancestry(), type, includeInactive).FirstOrDefault();
        public T GetComponentInParent<T>() => GetComponentInParent<T>(false);
        public T GetComponentInParent<T>(bool includeInactive) => (T)(object)GetComponentInParent(typeof(T), includeInactive);
        public T[] GetComponentsInParent<T>() => GetComponentsInParent<T>(false);
        public T[] GetComponentsInParent<T>(bool includeInactive) => Among(transform.Ancestry(), typeof(T), includeInactive).Cast<T>().ToArray();

        public void SendMessage(string methodName) => SendMessage(methodName, null, SendMessageOptions.RequireReceiver);
        public void SendMessage(string methodName, object value) => SendMessage(methodName, value, SendMessageOptions.RequireReceiver);
        public void SendMessage(string methodName, SendMessageOptions options) => SendMessage(methodName, null, options);

        public void SendMessage(string methodName, object value, SendMessageOptions options)
        {
            var receivers = Stored.m_Component.FindAll(part => Scripts.Receiver(part.GetType(), methodName) != null);
            receivers.ForEach(part => Scripts.Send(part, methodName, value));
            if (receivers.Count == 0 && options == SendMessageOptions.RequireReceiver) Debug.LogError($"SendMessage {methodName} has no receiver!");
        }

        static string Defined(string tag) => TagManager.Tags.Contains(tag) ? tag : throw new UnityException($"Tag: {tag} is not defined.");

        static void Refill<T>(List<T> results, IEnumerable<T> items)
        {
            results.Clear();
            results.AddRange(items);
        }

        /// <summary>A missing script shows as null.</summary>
        IEnumerable<Component> Own(Type type) =>
            ((Storage)StorageFor("GetComponent")).m_Component.Where(type.IsInstanceOfType).Select(part => Objects.IsMissingScript(part) ? null : part);

        IEnumerable<Component> Among(IEnumerable<Transform> places, Type type, bool includeInactive) =>
            places.Where(place => includeInactive || place == transform || place.gameObject.activeInHierarchy).SelectMany(place => place.gameObject.Own(type));
    }
}
