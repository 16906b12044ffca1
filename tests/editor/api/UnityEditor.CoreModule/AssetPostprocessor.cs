namespace UnityEditor
{
    /// <summary>The stand-in calls <c>OnPostprocessAllAssets</c> for open scenes only.</summary>
    public partial class AssetPostprocessor { }
}
