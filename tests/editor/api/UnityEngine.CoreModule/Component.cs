using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;

namespace UnityEngine
{
    public partial class Component : Object
    {
        internal new class Storage : Object.Storage
        {
            public GameObject m_GameObject;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public GameObject gameObject => ((Storage)StorageFor()).m_GameObject;
        public Transform transform => ((Storage)StorageFor()).m_GameObject.transform;
        public string tag { get => gameObject.tag; set => gameObject.tag = value; }

        public bool CompareTag(string tag) => gameObject.CompareTag(tag);
        public Component GetComponent(Type type) => gameObject.GetComponent(type);
        public Component GetComponent(string type) => gameObject.GetComponent(type);
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent(Type type, out Component component) => gameObject.TryGetComponent(type, out component);
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
        public Component[] GetComponents(Type type) => gameObject.GetComponents(type);
        public T[] GetComponents<T>() => gameObject.GetComponents<T>();
        public void GetComponents<T>(List<T> results) => gameObject.GetComponents(results);
        public Component GetComponentInChildren(Type t) => gameObject.GetComponentInChildren(t);
        public Component GetComponentInChildren(Type t, bool includeInactive) => gameObject.GetComponentInChildren(t, includeInactive);
        public T GetComponentInChildren<T>() => gameObject.GetComponentInChildren<T>();
        public T GetComponentInChildren<T>(bool includeInactive) => gameObject.GetComponentInChildren<T>(includeInactive);
        public Component[] GetComponentsInChildren(Type t) => gameObject.GetComponentsInChildren(t);
        public Component[] GetComponentsInChildren(Type t, bool includeInactive) => gameObject.GetComponentsInChildren(t, includeInactive);
        public T[] GetComponentsInChildren<T>() => gameObject.GetComponentsInChildren<T>();
        public T[] GetComponentsInChildren<T>(bool includeInactive) => gameObject.GetComponentsInChildren<T>(includeInactive);
        public void GetComponentsInChildren<T>(List<T> results) => gameObject.GetComponentsInChildren(results);
        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) => gameObject.GetComponentsInChildren(includeInactive, result);
        public Component GetComponentInParent(Type t) => gameObject.GetComponentInParent(t);
        public T GetComponentInParent<T>() => gameObject.GetComponentInParent<T>();
        public T GetComponentInParent<T>(bool includeInactive) => gameObject.GetComponentInParent<T>(includeInactive);
        public T[] GetComponentsInParent<T>() => gameObject.GetComponentsInParent<T>();
        public T[] GetComponentsInParent<T>(bool includeInactive) => gameObject.GetComponentsInParent<T>(includeInactive);
        public void SendMessage(string methodName) => gameObject.SendMessage(methodName);
        public void SendMessage(string methodName, object value) => gameObject.SendMessage(methodName, value);
        public void SendMessage(string methodName, SendMessageOptions options) => gameObject.SendMessage(methodName, options);
        public void SendMessage(string methodName, object value, SendMessageOptions options) => gameObject.SendMessage(methodName, value, options);

        internal static IEnumerable<Type> Requirements(Type type) =>
            type.GetCustomAttributes<RequireComponent>().SelectMany(each => new[] { each.m_Type0, each.m_Type1, each.m_Type2 }).Where(each => each != null);

        /// <summary>A component that cannot do without this one.</summary>
        internal Component Dependent() =>
            gameObject.Stored.m_Component.Find(other => Requirements(other.GetType()).Any(type => type.IsInstanceOfType(this) && GetComponents(type).Length == 1));
    }

    public partial class Behaviour : Component
    {
        internal new class Storage : Component.Storage
        {
            public bool m_Enabled = true;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public bool enabled
        {
            get => Stored.m_Enabled;
            set
            {
                Stored.m_Enabled = value;
                Scripts.Refresh(new[] { this });
            }
        }

        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;
    }

    public partial class MonoBehaviour : Behaviour
    {
        internal new class Storage : Behaviour.Storage
        {
            internal bool awake;
            internal bool running;
            internal bool started;
            /// <summary>The snapshot record of a script that no longer exists.</summary>
            [NonSerialized] internal Map missingScript;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public static void print(object message) => Debug.Log(message);

        public Coroutine StartCoroutine(IEnumerator routine) => Coroutine.Start(this, routine, null);
        public void StopCoroutine(IEnumerator routine) => Coroutine.Stop(running => running.Routine == routine);
        public void StopCoroutine(Coroutine routine) => Coroutine.Stop(running => running == routine);
        public void StopAllCoroutines() => Coroutine.Stop(running => running.Owner == this && running.Invoking == null);
        public void Invoke(string methodName, float time) => InvokeRepeating(methodName, time, 0);
        public void InvokeRepeating(string methodName, float time, float repeatRate) => Coroutine.Start(this, Invocations(methodName, time, repeatRate), methodName);
        public void CancelInvoke() => Coroutine.Stop(running => running.Owner == this && running.Invoking != null);
        public void CancelInvoke(string methodName) => Coroutine.Stop(running => running.Owner == this && running.Invoking == methodName);

        IEnumerator Invocations(string methodName, float wait, float repeatRate)
        {
            do
            {
                yield return new WaitForSeconds(wait);
                Scripts.Send(this, methodName);
                wait = repeatRate;
            }
            while (repeatRate > 0);
        }
    }

    public partial class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => (T)CreateInstance(typeof(T));

        public static ScriptableObject CreateInstance(string className) => AppDomain.CurrentDomain.GetAssemblies()
            .Select(assembly => assembly.GetType(className)).FirstOrDefault(typeof(ScriptableObject).IsAssignableFrom) is { } type ? CreateInstance(type) : null;

        public static ScriptableObject CreateInstance(Type type)
        {
            var made = (ScriptableObject)Objects.Create(type);
            Scripts.Send(made, "Awake");
            Scripts.Send(made, "OnEnable");
            return made;
        }
    }
}
