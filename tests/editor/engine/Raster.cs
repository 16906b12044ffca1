#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace StandIn
{
    /// <summary>Something that the Game view shows on top of all cameras.</summary>
    internal interface IOverlay
    {
        /// <summary>In pixels from the bottom left; empty while it is not shown.</summary>
        Rect Area { get; }
        Color Tint { get; }
    }

    /// <summary>RGBA pixels, bottom row first.</summary>
    internal sealed class Surface
    {
        public Surface(int width, int height) => (Width, Height, Bytes) = (width, height, new byte[width * height * 4]);

        public int Width { get; }
        public int Height { get; }
        public byte[] Bytes { get; }
        /// <summary>Drawn upside down, as Direct3D and Metal have the Game view.</summary>
        public bool Flipped { get; set; }

        public int Offset(int x, int y) => ((y * Width) + x) * 4;

        public void Clear(Color color) => Fill(new Rect(0, 0, Width, Height), color);

        public void Fill(Rect area, Color32 color)
        {
            var (left, right) = ((int)Mathf.Clamp(area.xMin, 0, Width), (int)Mathf.Clamp(area.xMax, 0, Width));
            byte[] line = Enumerable.Repeat(new[] { color.r, color.g, color.b, color.a }, Math.Max(right - left, 0)).SelectMany(pixel => pixel).ToArray();
            for (int y = (int)Math.Max(area.yMin, 0); y < Math.Min(area.yMax, Height); y++) line.CopyTo(Bytes, Offset(left, Flipped ? Height - 1 - y : y));
        }
    }

    /// <summary>Draws each renderer as a flat square in its material's colour, which is enough to tell pictures apart.</summary>
    internal static class Raster
    {
        public static IEnumerable<Renderer> Visible =>
            Objects.Findable(typeof(Renderer), includeInactive: false).Cast<Renderer>().Where(renderer => renderer.enabled && renderer.sharedMaterial);

        public static void Draw(Camera camera, Surface surface)
        {
            if (camera.clearFlags <= CameraClearFlags.SolidColor) surface.Clear(camera.backgroundColor);
            var placed = Visible.Select(renderer => (renderer, at: camera.transform.InverseTransformPoint(renderer.transform.position)));
            foreach (var (renderer, at) in placed.Where(pair => pair.at.z > camera.nearClipPlane).OrderByDescending(pair => pair.at.z))
            {
                float halfHeight = camera.orthographic ? camera.orthographicSize : at.z * MathF.Tan(camera.fieldOfView * Mathf.Deg2Rad / 2);
                float pixelsPerUnit = surface.Height / (2 * halfHeight);
                var size = (Vector2)renderer.transform.lossyScale * pixelsPerUnit;
                var centre = (new Vector2(surface.Width, surface.Height) / 2) + ((Vector2)at * pixelsPerUnit);
                surface.Fill(new Rect(centre - (size / 2), size), renderer.sharedMaterial.color);
            }
        }

        public static void DrawGame(Surface surface)
        {
            surface.Flipped = SystemInfo.graphicsUVStartsAtTop;
            surface.Clear(Color.black);
            foreach (var camera in Camera.allCameras.OrderBy(camera => camera.depth)) Draw(camera, surface);
            foreach (var overlay in Objects.All.OfType<IOverlay>()) surface.Fill(overlay.Area, overlay.Tint);
        }
    }
}
