#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;

namespace StandIn
{
    /// <summary>
    /// What an idle editor waits for: its next tick, a signal, or a command on standard input. A command is a line
    /// <c>[name, arguments...]</c> that names a method of <see cref="User"/>, and its answer is a line in a file.
    /// </summary>
    internal static class Input
    {
        // Pipes rather than managed handles, so that nothing is lost in a reload.
        [Kept] static int[] signal = new int[2];
        [Kept] static int commands = -1;

        static int signalled;

        public static void Open()
        {
            if (Libc.pipe(signal) != 0) throw new IOException("Cannot make a pipe.");
            if (Engine.Settings["answers"] != null) commands = 0;
        }

        /// <summary>Ends the current or next wait. Any thread may call it.</summary>
        public static void Signal()
        {
            if (Interlocked.Exchange(ref signalled, 1) == 0) Libc.write(signal[1], 0, 1);
        }

        /// <summary>Commands are served meanwhile. They bring no tick, unless they ask for one.</summary>
        public static void Wait(int milliseconds)
        {
            double end = Clock.Real + (milliseconds / 1000.0);
            do
            {
                var requests = new Libc.PollRequest[] { new(signal[0]), new(commands) };
                if (Libc.poll(requests, 2, (int)Math.Max(0, Math.Ceiling((end - Clock.Real) * 1000))) <= 0) continue;
                if (requests[1].Happened != 0) Serve();
                if (requests[0].Happened == 0) continue;
                Libc.read(signal[0], out _, 1);
                Volatile.Write(ref signalled, 0);
                return;
            }
            while (Clock.Real < end && !Reload.IsDue);
        }

        static void Serve()
        {
            var line = new List<byte>();
            while (Libc.read(commands, out byte next, 1) == 1 && next != '\n') line.Add(next);
            if (line.Count == 0)
            {
                commands = -1;
                return;
            }
            var words = (List<object?>)Json.Parse(Encoding.UTF8.GetString(line.ToArray()))!;
            var answer = new Map();
            try
            {
                answer["value"] = typeof(User).GetMethod((string)words[0]!)!.Invoke(null, words.Skip(1).ToArray());
            }
            catch (Exception error)
            {
                answer["error"] = error.ToString();
            }
            File.AppendAllText(Engine.Settings.Text("answers"), Json.Write(answer) + "\n");
        }
    }
}
