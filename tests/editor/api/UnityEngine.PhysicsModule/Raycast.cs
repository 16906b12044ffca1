using StandIn;

namespace UnityEngine
{
    public struct RaycastHit
    {
        public Collider collider => throw Engine.OnlyDeclared();
        public Vector3 point { get; set; }
        public float distance { get; set; }
    }

    public partial class Physics
    {
        public static void SyncTransforms() => Engine.RequireMainThread();

        public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo) => throw Engine.OnlyDeclared();
    }
}
