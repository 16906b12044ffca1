using StandIn;
using UnityEngine;

namespace UnityEditor
{
    public enum TextureImporterType { Default = 0, NormalMap = 1, GUI = 2, Cookie = 4, Lightmap = 6, Cursor = 7, Sprite = 8 }

    public enum SpriteImportMode { None, Single, Multiple, Polygon }

    /// <summary>Its settings are kept in the .meta file, but have no effect on what is imported.</summary>
    public partial class AssetImporter : Object
    {
        internal new class Storage : Object.Storage
        {
            public string m_UserData = "";
        }

        public string assetPath => Imported.Path;

        Asset Imported => Assets.All.Find(asset => asset.Importer == this);

        public static AssetImporter GetAtPath(string path)
        {
            if (Assets.At(path) is not { } asset) return null;
            if (asset.Importer) return asset.Importer;
            asset.Importer = asset.Is(".png") ? Objects.Create<TextureImporter>()
                : PluginImporter.IsPlugin(asset) ? Objects.Create<PluginImporter>()
                : Objects.Create<AssetImporter>();
            if (asset.MetaValue("settings") is { } saved) Serializer.Saved.Restore(asset.Importer, (Map)Json.Parse(saved));
            return asset.Importer;
        }

        public void SaveAndReimport()
        {
            _ = Imported.Guid;
            Imported.WriteMeta($"settings: {Json.Write(Serializer.Saved.Capture(this))}\n");
        }
    }

    public sealed partial class TextureImporter : AssetImporter
    {
        internal new class Storage : AssetImporter.Storage
        {
            public bool m_EnableMipMap = true;
            public bool m_IsReadable;
            public int m_MaxTextureSize = 2048;
            public SpriteImportMode m_SpriteMode;
            public float m_SpritePixelsToUnits = 100;
            public TextureImporterType m_TextureType;
        }

        internal new Storage Stored => (Storage)StorageFor();

        public bool mipmapEnabled { get => Stored.m_EnableMipMap; set => Stored.m_EnableMipMap = value; }
        public bool isReadable { get => Stored.m_IsReadable; set => Stored.m_IsReadable = value; }
        public int maxTextureSize { get => Stored.m_MaxTextureSize; set => Stored.m_MaxTextureSize = value; }
        public SpriteImportMode spriteImportMode { get => Stored.m_SpriteMode; set => Stored.m_SpriteMode = value; }
        public float spritePixelsPerUnit { get => Stored.m_SpritePixelsToUnits; set => Stored.m_SpritePixelsToUnits = value; }
        public TextureImporterType textureType { get => Stored.m_TextureType; set => Stored.m_TextureType = value; }
    }
}
