//! Saying no: a status, and JSON whose `error` names the cause and the next step.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use unity_mcp_protocol::tools;

use crate::store::StoreError;

#[derive(Clone, Debug)]
pub struct Refusal {
    status: StatusCode,
    body: Value,
}

impl Refusal {
    pub fn new(status: StatusCode, error: impl Into<String>) -> Self {
        Self { status, body: json!({"success": false, "error": error.into()}) }
    }

    pub fn bad_input(error: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.body[name] = value.into();
        self
    }

    pub fn pruned(log_id: &str) -> Self {
        let error = "This operation has ended, but its record was pruned to keep the history within its size \
            (--max-history-mb). It will not run again under this logId; use a new one to repeat it.";
        Self::new(StatusCode::GONE, error).with("logId", log_id).with("complete", true).with("pruned", true)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}

impl From<tools::Refusal> for Refusal {
    fn from(refusal: tools::Refusal) -> Self {
        Self::new(
            if refusal.too_large { StatusCode::PAYLOAD_TOO_LARGE } else { StatusCode::BAD_REQUEST },
            refusal.error,
        )
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        let status = if error.is_full() { StatusCode::INSUFFICIENT_STORAGE } else { StatusCode::INTERNAL_SERVER_ERROR };
        Self::new(status, error.to_string())
    }
}
