//! The route that lists the projects' own tools, and waits for that list to change.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::Json;
use axum::response::IntoResponse;
use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::call::Call;
use super::routes::Reply;

pub const PATH: &str = "/api/tools";

pub async fn list(call: Call) -> Reply {
    let deadline = Instant::now() + call.timeout(0);
    let mut changes = call.app.hub().tools_changed.subscribe();
    loop {
        let project = call.stored_project()?;
        let tools = call.app.hub().tools(project.as_deref());
        let mut hasher = DefaultHasher::new();
        tools.hash(&mut hasher);
        let version = format!("{:x}", hasher.finish());
        if call.text("known").is_none_or(|known| known != version)
            || timeout_at(deadline, changes.changed()).await.is_err()
        {
            return Ok(Json(json!({"tools": tools, "version": version})).into_response());
        }
    }
}
