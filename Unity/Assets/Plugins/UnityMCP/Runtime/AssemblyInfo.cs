#nullable enable
using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UnityMCP.Editor")]
