#nullable enable
using System;
using System.Runtime.InteropServices;

namespace StandIn
{
    internal static class Libc
    {
        const short Readable = 1;
        public const int ExclusiveLock = 2;
        public const int Unlock = 8;

        public struct PollRequest
        {
            public int File;
            public short Events;
            public short Happened;

            public PollRequest(int file) => (File, Events, Happened) = (file, Readable, 0);
        }

        [DllImport("libc")] public static extern int pipe([Out] int[] ends);
        [DllImport("libc")] public static extern int poll([In, Out] PollRequest[] requests, nuint count, int milliseconds);
        [DllImport("libc")] public static extern nint read(int file, out byte buffer, nint count);
        [DllImport("libc")] public static extern nint write(int file, in byte buffer, nint count);
        [DllImport("libc")] public static extern int flock(int file, int operation);
        [DllImport("libc")] public static extern void _exit(int code);
    }
}
