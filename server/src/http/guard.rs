//! What every request must pass, WebSocket upgrades included.

use std::sync::Arc;

use axum::extract::{ConnectInfo, Request, State};
use axum::http::header::{CONTENT_TYPE, UPGRADE, WWW_AUTHENTICATE};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use unity_mcp_net::Caller;
use unity_mcp_protocol::access::{Access, Denial, bearer};
use unity_mcp_protocol::{PROTOCOL, PROTOCOL_HEADER, VERSION, now};

use super::dashboard;
use crate::app::{App, lock};
use crate::hub::Refused;
use crate::refusal::Refusal;

pub async fn admit(
    State((app, access)): State<(Arc<App>, Arc<Access>)>,
    ConnectInfo(caller): ConnectInfo<Caller>,
    request: Request,
    next: Next,
) -> Response {
    if let Err(denial) = caller.check().and_then(|()| check_access(&app, &access, &request)) {
        let status = StatusCode::from_u16(denial.status).unwrap_or(StatusCode::FORBIDDEN);
        let challenge = (status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]);
        return (challenge, Refusal::new(status, denial.error)).into_response();
    }
    // Any release must be able to stop a server, since that is how one is replaced.
    if request.uri().path() != "/api/shutdown"
        && let Err(refusal) = check_protocol(&app, request.headers())
    {
        return refusal.into_response();
    }
    // Every assistant waits on the list of tools for as long as it is open, which is no reason to stay up.
    let _busy = (request.uri().path() != super::tools::PATH).then(|| app.busy());
    as_json(next.run(request).await).await
}

fn check_access(app: &App, access: &Access, request: &Request) -> Result<(), Denial> {
    let (path, header) = (request.uri().path(), |name: &str| request.headers().get(name).map(HeaderValue::as_bytes));
    if dashboard::is_public(path) {
        return access.check_site(header);
    }
    access.check(header).or_else(|denial| {
        let is_session = bearer(header("authorization")).is_some_and(|token| lock(&app.dashboard).has(token));
        match (denial.status, is_session) {
            (401, true) if dashboard::session_may(request.method(), path) => Ok(()),
            (401, true) => Err(Denial { status: 403, error: "The dashboard may only read, cancel and revert.".into() }),
            _ => Err(denial),
        }
    })
}

/// The protocol and the release that our own client and library announce.
pub fn announced(headers: &HeaderMap) -> Option<(u32, &str)> {
    let value = headers.get(PROTOCOL_HEADER)?.to_str().unwrap_or_default();
    let (protocol, version) = value.split_once('/').unwrap_or((value, "unknown"));
    Some((protocol.parse().unwrap_or(0), version))
}

fn check_protocol(app: &App, headers: &HeaderMap) -> Result<(), Refusal> {
    let Some((protocol, version)) = announced(headers).filter(|(protocol, _)| *protocol != PROTOCOL) else {
        return Ok(());
    };
    let is_unity = headers.contains_key(UPGRADE);
    let part = if is_unity { "Unity package" } else { "unity-mcp client" };
    let fix = match (protocol > PROTOCOL, is_unity) {
        (true, _) => "Update the server: install the newer unity-mcp-server and end this one with `unity-mcp stop`",
        (false, true) => "Update the Unity package: run `unity-mcp setup` in the project and restart the editor",
        (false, false) => "Update the client: install the newer unity-mcp and restart the assistant",
    };
    let error = format!(
        "The {part} is version {version} (protocol {protocol}), but the server is version {VERSION} (protocol \
         {PROTOCOL}). {fix}."
    );
    if is_unity {
        app.hub().refuse(Refused { version: version.to_owned(), protocol, error: error.clone(), timestamp: now() });
    }
    Err(Refusal::new(StatusCode::UPGRADE_REQUIRED, error))
}

/// Rewrites the plain-text refusals of axum's own extractors.
async fn as_json(response: Response) -> Response {
    let status = response.status();
    if status.as_u16() < 400 || response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == "application/json") {
        return response;
    }
    let cause = axum::body::to_bytes(response.into_body(), 4096).await.unwrap_or_default();
    let error = format!(
        "{}. The root path takes only Unity's WebSocket; GET /api/openapi.json describes the other routes.",
        String::from_utf8_lossy(&cause)
    );
    Refusal::new(status, error).into_response()
}
