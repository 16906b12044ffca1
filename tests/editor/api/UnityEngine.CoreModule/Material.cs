using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using UnityEngine.Rendering;
using Property = System.ValueTuple<string, UnityEngine.Rendering.ShaderPropertyType>;

namespace UnityEngine
{
    public sealed partial class Shader : Object
    {
        static readonly Property Tint = ("_Color", ShaderPropertyType.Color);
        static readonly Property Picture = ("_MainTex", ShaderPropertyType.Texture);

        static readonly Dictionary<string, Property[]> Known = new()
        {
            ["Standard"] = new[] { Tint, Picture, ("_Glossiness", ShaderPropertyType.Range), ("_Metallic", ShaderPropertyType.Range), ("_Mode", ShaderPropertyType.Float) },
            ["Unlit/Color"] = new[] { Tint },
            ["Unlit/Texture"] = new[] { Picture },
            ["Sprites/Default"] = new[] { Picture, Tint },
        };

        Shader() { }

        public static Shader Find(string name) => Known.ContainsKey(name) ? BuiltIn.Get<Shader>(name) : null;

        public int GetPropertyCount() => Known[name].Length;
        public string GetPropertyName(int propertyIndex) => Known[name][propertyIndex].Item1;
        public ShaderPropertyType GetPropertyType(int propertyIndex) => Known[name][propertyIndex].Item2;
        public ShaderPropertyFlags GetPropertyFlags(int propertyIndex) => GetPropertyName(propertyIndex) == "_Mode" ? ShaderPropertyFlags.HideInInspector : default;
        public int FindPropertyIndex(string propertyName) => Array.FindIndex(Known[name], property => property.Item1 == propertyName);
    }

    public partial class Material : Object
    {
        internal new class Storage : Object.Storage
        {
            public Shader m_Shader;
            public List<string> m_ValidKeywords = new();
            public PropertySheet m_SavedProperties = new();
        }

        public Material(Shader shader) => (Objects.Register(this).name, this.shader) = (shader.name, shader);

        public Material(Material source) => Serializer.Saved.Restore(Objects.Register(this), Serializer.Saved.Capture(source));

        internal static Material Default
        {
            get
            {
                var material = BuiltIn.Get<Material>("Default-Material");
                material.shader = Shader.Find("Standard");
                return material;
            }
        }

        internal new Storage Stored => (Storage)StorageFor();

        public Shader shader { get => Stored.m_Shader; set => Stored.m_Shader = value; }
        public Color color { get => GetColor("_Color"); set => SetColor("_Color", value); }
        public Texture mainTexture { get => GetTexture("_MainTex"); set => SetTexture("_MainTex", value); }

        public bool HasProperty(string name) => shader.FindPropertyIndex(name) >= 0;
        public Color GetColor(string name) => Get(Stored.m_SavedProperties.m_Colors, name, Color.white);
        public void SetColor(string name, Color value) => Set(Stored.m_SavedProperties.m_Colors, name, value);
        public Vector4 GetVector(string name) => GetColor(name) is var color ? new Vector4(color.r, color.g, color.b, color.a) : default;
        public void SetVector(string name, Vector4 value) => SetColor(name, new Color(value.x, value.y, value.z, value.w));
        public float GetFloat(string name) => Get(Stored.m_SavedProperties.m_Floats, name, 0);
        public void SetFloat(string name, float value) => Set(Stored.m_SavedProperties.m_Floats, name, value);
        public int GetInteger(string name) => Get(Stored.m_SavedProperties.m_Ints, name, 0);
        public void SetInteger(string name, int value) => Set(Stored.m_SavedProperties.m_Ints, name, value);
        public Texture GetTexture(string name) => Get(Stored.m_SavedProperties.m_TexEnvs, name, null);
        public void SetTexture(string name, Texture value) => Set(Stored.m_SavedProperties.m_TexEnvs, name, value);
        public void EnableKeyword(string keyword) => Stored.m_ValidKeywords = Stored.m_ValidKeywords.Append(keyword).Distinct().ToList();

        static T Get<T>(List<Named<T>> values, string name, T otherwise) => values.Find(each => each.first == name) is { } found ? found.second : otherwise;

        static void Set<T>(List<Named<T>> values, string name, T value)
        {
            if (values.Find(each => each.first == name) is { } found) found.second = value;
            else values.Add(new Named<T> { first = name, second = value });
        }
    }
}

namespace UnityEngine.Rendering
{
    public enum ShaderPropertyType { Color, Vector, Float, Range, Texture, Int }

    [Flags]
    public enum ShaderPropertyFlags { None = 0, HideInInspector = 1, MainTexture = 128, MainColor = 256 }

    public abstract partial class RenderPipelineAsset : ScriptableObject
    {
        public virtual Shader defaultShader => null;
    }

    public sealed partial class GraphicsSettings
    {
        public static RenderPipelineAsset currentRenderPipeline => Engine.OnMain<RenderPipelineAsset>(null);
    }
}

namespace StandIn
{
    internal sealed class Named<T>
    {
        public string first;
        public T second;
    }

    internal sealed class PropertySheet
    {
        public List<Named<UnityEngine.Texture>> m_TexEnvs = new();
        public List<Named<int>> m_Ints = new();
        public List<Named<float>> m_Floats = new();
        public List<Named<UnityEngine.Color>> m_Colors = new();
    }
}
