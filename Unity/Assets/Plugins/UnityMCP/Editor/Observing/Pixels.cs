#nullable enable
using UnityEngine;
#if UNITY_2022_3_OR_NEWER
using UnityEngine.Rendering;
#endif

namespace UnityMCP
{
    /// <summary>RGBA pixels read back from the graphics device.</summary>
    internal sealed class Pixels
    {
        const int DepthBits = 24;

        /// <summary>Reads the bytes as they are. A copy through another texture could apply gamma a second time.</summary>
        public Pixels(RenderTexture source, bool bottomUp)
        {
            (Width, Height, BottomUp) = (source.width, source.height, bottomUp);
            var (active, copy) = (RenderTexture.active, new Texture2D(Width, Height, TextureFormat.RGBA32, false));
            try
            {
                RenderTexture.active = source;
                copy.ReadPixels(new Rect(0, 0, Width, Height), 0, 0);
                Bytes = copy.GetRawTextureData();
            }
            finally
            {
                RenderTexture.active = active;
                Object.DestroyImmediate(copy);
            }
        }

        public int Width { get; }
        public int Height { get; }
        public bool BottomUp { get; }
        public byte[] Bytes { get; }

        /// <summary>Renders the camera now, and leaves it as it was.</summary>
        public static Pixels Of(Camera camera)
        {
            // The camera of a view that has never been drawn has no size.
            var (width, height) = camera.pixelWidth > 1 && camera.pixelHeight > 1 ? (camera.pixelWidth, camera.pixelHeight) : (1280, 720);
            var (own, area) = (camera.targetTexture, camera.rect);
            var target = RenderTexture.GetTemporary(width, height, DepthBits);
            try
            {
                // A pooled texture holds an older picture, which a camera that does not clear would leave.
                var active = RenderTexture.active;
                RenderTexture.active = target;
                GL.Clear(true, true, Color.black);
                RenderTexture.active = active;
                camera.rect = new Rect(0, 0, 1, 1);
                Render(camera, target);
                return new Pixels(target, bottomUp: true);
            }
            finally
            {
                (camera.targetTexture, camera.rect) = (own, area);
                RenderTexture.ReleaseTemporary(target);
            }
        }

        static void Render(Camera camera, RenderTexture target)
        {
#if UNITY_2022_3_OR_NEWER
            var request = new RenderPipeline.StandardRequest { destination = target };
            if (RenderPipelineManager.currentPipeline != null && RenderPipeline.SupportsRenderRequest(camera, request))
            {
                RenderPipeline.SubmitRenderRequest(camera, request);
                return;
            }
#endif
            camera.targetTexture = target;
            camera.Render();
        }
    }
}
