//! The OpenAPI description, made from the table of routes.

use axum::Json;
use axum::http::Method;
use axum::response::IntoResponse;
use serde_json::{Value, json};
use unity_mcp_protocol::VERSION;
use unity_mcp_protocol::tools::{Parameter, schema};

use super::call::Call;
use super::routes::{self, Reply, Route};

pub async fn serve(_: Call) -> Reply {
    let mut paths = json!({});
    for route in routes::all() {
        paths[&route.path][route.method.as_str().to_lowercase()] = describe(route);
    }
    let answers: Value = serde_json::from_str(include_str!("answers.json")).expect("the schemas are JSON");
    let description = json!({
        "openapi": "3.1.0",
        "info": {"title": "Unity-MCP", "version": VERSION, "description": "Times are milliseconds; timestamps count from 1970."},
        "security": [{"token": []}],
        "paths": paths,
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}, "schemas": answers},
    });
    Ok(Json(description).into_response())
}

fn describe(route: &Route) -> Value {
    let content = |schema: Value| json!({"application/json": {"schema": schema}});
    let response = |description: &str, name: &str| json!({"description": description, "content": content(json!({"$ref": format!("#/components/schemas/{name}")}))});
    let variable = route.path.split(['{', '}']).nth(1);
    let in_path =
        variable.map(|name| json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}}));
    let in_query = route.parameters().filter(|_| route.method == Method::GET).map(|parameter| {
        let Parameter { name, description, shape, .. } = parameter;
        json!({"name": name, "in": "query", "description": description, "schema": shape.schema()})
    });
    let words: Vec<&str> = route.path.split(['/', '.', '{', '}']).filter(|word| !word.is_empty()).skip(1).collect();
    let mut operation = json!({
        "operationId": words.join("_"),
        "description": route.description,
        "parameters": in_path.into_iter().chain(in_query).collect::<Vec<_>>(),
        "responses": {"200": response("The answer.", route.answer), "default": response("A refusal.", "Refusal")},
    });
    if route.method == Method::POST {
        let required = route.parameters().any(|parameter| parameter.required);
        operation["requestBody"] = json!({"required": required, "content": content(schema(route.parameters()))});
    }
    operation
}
