//! Every tool. Each operation also takes `timeout`, `project`, `logId` and `expiresIn`.

use super::{Parameter, Route, Shape, Tool};

pub static TOOLS: &[Tool] = &[
    Tool {
        name: "execute_code",
        description: "Run C# on Unity's main thread and get its value as JSON, with what it logged. Write statements \
            or one expression; `using` lines, local functions, types and `await` work. System, Linq, generic \
            collections, UnityEngine, UnityEditor and the project's scripts are in scope.",
        parameters: &[
            Parameter::required("code", Shape::Code, "C#, such as: return GameObject.Find(\"Player\").name;"),
            Parameter::optional("args", Shape::Object, "Values that the code reads with AI.Arg<T>(name)."),
        ],
        read_only: false,
        route: Route::Operation { kind: "execute", exclusive: false },
    },
    Tool {
        name: "query",
        description: "Evaluate one C# expression at once, without compiling. Scene['Parent/Child'] finds an object, \
            even an inactive one, and private fields can be read.",
        parameters: &[Parameter::required("query", Shape::Code, "Such as: Scene['Player'].transform.position")],
        read_only: false,
        route: Route::Operation { kind: "query", exclusive: false },
    },
];
