//! The routes about the server and its instances.

use axum::Json;
use axum::response::IntoResponse;
use serde_json::json;
use unity_mcp_protocol::{PROTOCOL, VERSION};

use super::call::Call;
use super::routes::Reply;

pub async fn instances(call: Call) -> Reply {
    call.app.probe(None).await;
    let (project, hub) = (call.stored_project()?, call.app.hub());
    let mut answer = json!({"instances": hub.instances(), "refused": hub.refused()});
    // As the instance that is meant spells it, so that clients need no routing rules of their own.
    if let Some(project) = project {
        answer["project"] = project.into();
    }
    Ok(Json(answer).into_response())
}

pub async fn health(call: Call) -> Reply {
    let hub = call.app.hub();
    let health = json!({
        "success": hub.store.problem.is_none(),
        "error": hub.store.problem,
        "version": VERSION,
        "protocol": PROTOCOL,
        "pid": std::process::id(),
        "url": hub.url,
    });
    Ok(Json(health).into_response())
}

pub async fn shutdown(call: Call) -> Reply {
    call.app.shutdown.notify_one();
    Ok(Json(json!({"success": true, "version": VERSION, "pid": std::process::id()})).into_response())
}
