using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public enum CameraClearFlags { Skybox = 1, Color = 2, SolidColor = 2, Depth = 3, Nothing = 4 }

    public enum LightType { Spot, Directional, Point, Rectangle, Disc }

    public enum LightShadows { None, Hard, Soft }

    [DisallowMultipleComponent]
    public sealed partial class Camera : Behaviour
    {
        internal new class Storage : Behaviour.Storage
        {
            public CameraClearFlags m_ClearFlags = CameraClearFlags.Skybox;
            public Color m_BackGroundColor = new(0.19215687f, 0.3019608f, 0.4745098f, 0);
            public Rect m_NormalizedViewPortRect = new(0, 0, 1, 1);
            public float m_NearClipPlane = 0.3f;
            public float m_FarClipPlane = 1000;
            public float m_FieldOfView = 60;
            public bool orthographic;
            public float m_OrthographicSize = 5;
            public float m_Depth;
            public LayerMask m_CullingMask = -1;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public static Camera main => allCameras.FirstOrDefault(camera => camera.CompareTag("MainCamera"));
        public static Camera[] allCameras => Objects.OfType(typeof(Camera)).Cast<Camera>().Where(camera => camera.isActiveAndEnabled).ToArray();
        public static int allCamerasCount => allCameras.Length;

        public CameraClearFlags clearFlags { get => Stored.m_ClearFlags; set => Stored.m_ClearFlags = value; }
        public Color backgroundColor { get => Stored.m_BackGroundColor; set => Stored.m_BackGroundColor = value; }
        public Rect rect { get => Stored.m_NormalizedViewPortRect; set => Stored.m_NormalizedViewPortRect = value; }
        public float nearClipPlane { get => Stored.m_NearClipPlane; set => Stored.m_NearClipPlane = value; }
        public float farClipPlane { get => Stored.m_FarClipPlane; set => Stored.m_FarClipPlane = value; }
        public float fieldOfView { get => Stored.m_FieldOfView; set => Stored.m_FieldOfView = value; }
        public bool orthographic { get => Stored.orthographic; set => Stored.orthographic = value; }
        public float orthographicSize { get => Stored.m_OrthographicSize; set => Stored.m_OrthographicSize = value; }
        public float depth { get => Stored.m_Depth; set => Stored.m_Depth = value; }
        public int cullingMask { get => Stored.m_CullingMask; set => Stored.m_CullingMask = value; }
        public int pixelWidth => (int)(Screen.width * rect.width);
        public int pixelHeight => (int)(Screen.height * rect.height);
        public float aspect => (float)pixelWidth / pixelHeight;
    }

    public sealed partial class Screen
    {
        public static int width => (int)Engine.OnMain(Engine.Settings).Number("screenWidth");
        public static int height => (int)Engine.OnMain(Engine.Settings).Number("screenHeight");
    }

    [DisallowMultipleComponent]
    public sealed partial class Light : Behaviour
    {
        internal new class Storage : Behaviour.Storage
        {
            public LightType m_Type = LightType.Point;
            public Color m_Color = Color.white;
            public float m_Intensity = 1;
            public float m_Range = 10;
            public float m_SpotAngle = 30;
            public ShadowSettings m_Shadows;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public LightType type { get => Stored.m_Type; set => Stored.m_Type = value; }
        public Color color { get => Stored.m_Color; set => Stored.m_Color = value; }
        public float intensity { get => Stored.m_Intensity; set => Stored.m_Intensity = value; }
        public float range { get => Stored.m_Range; set => Stored.m_Range = value; }
        public float spotAngle { get => Stored.m_SpotAngle; set => Stored.m_SpotAngle = value; }
        public LightShadows shadows { get => Stored.m_Shadows.m_Type; set => Stored.m_Shadows.m_Type = value; }

        internal struct ShadowSettings
        {
            public LightShadows m_Type;
        }
    }

    /// <summary>The assets that come with the engine, made when first asked for.</summary>
    internal static class BuiltIn
    {
        [Kept] internal static List<Object> Made = new();

        public static T Get<T>(string name) where T : Object
        {
            if (Made.OfType<T>().FirstOrDefault(made => made && made.name == name) is { } known) return known;
            var asset = Objects.Create<T>();
            (asset.name, asset.Stored.persistent) = (name, true);
            Made.Add(asset);
            return asset;
        }

        /// <summary>The copy that a getter such as <c>Renderer.material</c> makes at its first use.</summary>
        public static T InstanceOf<T>(T shared, string suffix, string getter) where T : Object
        {
            if (!shared || shared.name.EndsWith(suffix, StringComparison.Ordinal)) return shared;
            if (!Engine.Playing) Debug.LogError($"Instantiating {typeof(T).Name.ToLowerInvariant()} due to calling {getter} during edit mode. This will leak into the scene.");
            var copy = Object.Instantiate(shared);
            copy.name = shared.name + suffix;
            return copy;
        }
    }

    public sealed partial class Mesh : Object
    {
        internal new class Storage : Object.Storage
        {
            internal Vector3[] vertices = Array.Empty<Vector3>();
            internal int[] triangles = Array.Empty<int>();
        }

        public Mesh() => Objects.Register(this);

        internal new Storage Stored => (Storage)StorageFor();

        public Vector3[] vertices { get => Stored.vertices.ToArray(); set => Stored.vertices = value.ToArray(); }
        public int[] triangles { get => Stored.triangles.ToArray(); set => Stored.triangles = value.ToArray(); }
        public int vertexCount => Stored.vertices.Length;
    }

    [DisallowMultipleComponent]
    public sealed partial class MeshFilter : Component
    {
        internal new class Storage : Component.Storage
        {
            public Mesh m_Mesh;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public Mesh sharedMesh { get => Stored.m_Mesh; set => Stored.m_Mesh = value; }
        public Mesh mesh { get => sharedMesh = BuiltIn.InstanceOf(sharedMesh, " Instance", "MeshFilter.mesh"); set => sharedMesh = value; }
    }

    [DisallowMultipleComponent]
    public partial class Renderer : Component
    {
        internal new class Storage : Component.Storage
        {
            public bool m_Enabled = true;
            public Material[] m_Materials = new Material[1];
        }

        internal new Storage Stored => (Storage)StorageFor();

        public bool enabled { get => Stored.m_Enabled; set => Stored.m_Enabled = value; }
        public Bounds bounds => new(transform.position, transform.lossyScale);
        public Material[] sharedMaterials { get => Stored.m_Materials.ToArray(); set => Stored.m_Materials = value.ToArray(); }
        public Material sharedMaterial { get => sharedMaterials.FirstOrDefault(); set => sharedMaterials = sharedMaterials.Skip(1).Prepend(value).ToArray(); }
        public Material material { get => materials.FirstOrDefault(); set => sharedMaterial = value; }

        public Material[] materials
        {
            get => sharedMaterials = Array.ConvertAll(sharedMaterials, shared => BuiltIn.InstanceOf(shared, " (Instance)", "renderer.material"));
            set => sharedMaterials = value;
        }
    }

    public partial class MeshRenderer : Renderer { }

    public struct LayerMask
    {
        [SerializeField] int m_Mask;

        static string[] Names => TagManager.Instance.Stored.layers;

        public int value { get => m_Mask; set => m_Mask = value; }

        public static implicit operator int(LayerMask mask) => mask.m_Mask;
        public static implicit operator LayerMask(int intVal) => new() { m_Mask = intVal };

        public static string LayerToName(int layer) => Engine.OnMain(Names).ElementAtOrDefault(layer) ?? "";
        public static int NameToLayer(string layerName) => layerName.Length == 0 ? -1 : Array.IndexOf(Engine.OnMain(Names), layerName);
        public static int GetMask(params string[] layerNames) => layerNames.Select(NameToLayer).Where(layer => layer >= 0).Aggregate(0, (mask, layer) => mask | (1 << layer));
    }
}
