//! Where the server serves its dashboard.

pub const PATH: &str = "/dashboard/";

/// The code is in the fragment, which a browser sends to no server or proxy.
pub fn link(server: &str, code: &str) -> String {
    format!("{server}{PATH}#code={code}")
}
