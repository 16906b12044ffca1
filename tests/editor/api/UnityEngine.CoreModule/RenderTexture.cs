using System;
using System.Linq;
using StandIn;

namespace UnityEngine
{
    public enum TextureFormat { RGB24 = 3, RGBA32 = 4, ARGB32 = 5 }

    public partial class Texture
    {
        /// <summary>Null until it is created, and again after a reload.</summary>
        [NonSerialized] internal Surface Pixels;

        public virtual int width { get; set; }
        public virtual int height { get; set; }
    }

    public partial class RenderTexture : Texture
    {
        static RenderTexture current;

        public RenderTexture(int width, int height, int depth)
        {
            Objects.Register(this);
            (this.width, this.height) = (width, height);
        }

        public static RenderTexture active { get => Engine.OnMain(current); set => current = Engine.OnMain(value); }

        public override int width { get; set; }
        public override int height { get; set; }

        internal Surface Created => Pixels ??= new Surface(width, height);

        public static RenderTexture GetTemporary(int width, int height, int depthBuffer) => new(width, height, depthBuffer);

        public static void ReleaseTemporary(RenderTexture temp) => DestroyImmediate(temp);

        public bool IsCreated() => Engine.OnMain(Pixels) != null;

        public void Release() => Pixels = Engine.OnMain<Surface>(null);
    }

    public sealed partial class Texture2D
    {
        public Texture2D(int width, int height) : this(width, height, TextureFormat.RGBA32, true) { }

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain)
        {
            Objects.Register(this);
            (this.width, this.height, Pixels) = (width, height, new Surface(width, height));
        }

        public void ReadPixels(Rect source, int destX, int destY)
        {
            var from = RenderTexture.active.Created;
            for (int row = 0; row < source.height; row++)
            {
                Buffer.BlockCopy(from.Bytes, from.Offset((int)source.x, (int)source.y + row), Pixels.Bytes, Pixels.Offset(destX, destY + row), (int)source.width * 4);
            }
        }

        public byte[] GetRawTextureData() => Engine.OnMain(Pixels).Bytes.ToArray();
    }

    public sealed class GL
    {
        public static void Clear(bool clearDepth, bool clearColor, Color backgroundColor) => RenderTexture.active.Created.Clear(backgroundColor);
    }

    public sealed partial class Camera
    {
        [NonSerialized] RenderTexture target;

        public RenderTexture targetTexture { get => Engine.OnMain(target); set => target = Engine.OnMain(value); }

        public void Render() => Raster.Draw(this, targetTexture.Created);
    }

    public sealed partial class SystemInfo
    {
        public static bool graphicsUVStartsAtTop => Engine.Is("uvStartsAtTop");
    }
}

namespace UnityEngine.Rendering
{
    /// <summary>The stand-in has only the built-in pipeline, which takes no requests.</summary>
    public abstract partial class RenderPipeline
    {
#if UNITY_2022_3_OR_NEWER
        public static bool SupportsRenderRequest<T>(Camera camera, T data) => false;

        public static void SubmitRenderRequest<T>(Camera camera, T data) => Debug.LogWarning("Trying to submit a render request, but no scriptable render pipeline is active.");

        public class StandardRequest
        {
            public RenderTexture destination;
        }
#endif
    }

    public static partial class RenderPipelineManager
    {
        public static RenderPipeline currentPipeline => null;
    }
}
