//! What the editor's window calls.

use std::sync::atomic::Ordering;

use interoptopus::ffi_function;
use serde_json::json;
use unity_mcp_protocol::dashboard;

use super::{guard, packed, NativeBuffer};
use crate::lock;

/// The link's `url` and `problem`, and the recent `operations`, packed.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_overview(out_overview: *mut NativeBuffer) {
    NativeBuffer::give(out_overview, || {
        guard(|plugin| {
            let operations = plugin.quietly(|queue| json!(queue.ledger.recent));
            let beacon = lock(&plugin.beacon).clone();
            let problem = beacon.problem.or_else(|| beacon.url.is_none().then(|| "Looking for the server.".into()));
            Some(packed::value(&json!({"url": beacon.url, "problem": problem, "operations": operations})))
        })
    })
}

/// A one-time link to the dashboard, packed, or nothing while the link is down.
#[ffi_function]
#[no_mangle]
pub unsafe extern "C" fn umcp_invite(out_link: *mut NativeBuffer) {
    NativeBuffer::give(out_link, || {
        guard(|plugin| {
            let url = lock(&plugin.beacon).url.clone().filter(|_| plugin.linked.load(Ordering::Relaxed))?;
            // The code is made here, so that the main thread need not wait. It reaches the server before a browser can.
            let code = uuid::Uuid::new_v4().simple().to_string();
            let link = dashboard::link(&url, &code);
            *lock(&plugin.invitation) = Some(code);
            plugin.sending.notify_one();
            Some(packed::value(&link.into()))
        })
    })
}
