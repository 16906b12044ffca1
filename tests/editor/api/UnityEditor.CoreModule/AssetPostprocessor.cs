namespace UnityEditor
{
    /// <summary>The stand-in calls <c>OnPostprocessAllAssets</c> for open scenes and new native plugins only.</summary>
    public partial class AssetPostprocessor { }
}
