using System;

namespace Unity.Collections
{
    public enum Allocator { Invalid, None, Temp, TempJob, Persistent }

    /// <summary>Only ever held and disposed.</summary>
    public partial struct NativeArray<T> : IDisposable where T : struct
    {
        public void Dispose() { }
    }
}
