// Imports every texture under Assets/Art as a sprite. ModelImporter and AudioImporter work alike.
// `inspect` shows one asset's import settings, and `edit` sets them.
var paths = AssetDatabase.FindAssets("t:Texture2D", new[] { "Assets/Art" }).Select(guid => AssetDatabase.GUIDToAssetPath(guid));
var importers = paths.Select(AssetImporter.GetAtPath).OfType<TextureImporter>().ToList();
foreach (var importer in importers)
{
    importer.textureType = TextureImporterType.Sprite;
    importer.spriteImportMode = SpriteImportMode.Single;
    importer.spritePixelsPerUnit = 32;
    importer.mipmapEnabled = false;
    importer.SaveAndReimport();
}
return importers.Select(importer => importer.assetPath);
