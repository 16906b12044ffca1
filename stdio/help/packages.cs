// Lists the installed packages. To install one, make the request Client.Add("com.unity.cinemachine"), which also
// takes name@version or a git URL; Client.Remove takes one away. Unity then compiles and reloads, which may end this
// call as `interrupted` though it worked: call `compile`, and list the packages again.
using System.Threading.Tasks;
using UnityEditor.PackageManager;

var request = Client.List(offlineMode: true);
// A request advances only between the editor's ticks, so a loop without `await` would never end.
while (!request.IsCompleted) await Task.Delay(50);
if (request.Status == StatusCode.Failure) throw new InvalidOperationException(request.Error.message);
return request.Result.ToDictionary(package => package.name, package => package.version);
