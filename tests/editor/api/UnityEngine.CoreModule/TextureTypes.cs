namespace UnityEngine
{
    public partial class Texture : Object { }

    public sealed partial class Texture2D : Texture { }
}
