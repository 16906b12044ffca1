//! Who may use a listening program: the checks on `Host`, `Origin` and the token.

use std::net::IpAddr;

use subtle::ConstantTimeEq;

pub struct Access {
    token: String,
    bound: IpAddr,
    hosts: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Denial {
    /// 401 or 403.
    pub status: u16,
    pub error: String,
}

impl Access {
    /// `hosts` are the names that are allowed besides `localhost`.
    pub fn new(token: String, bound: IpAddr, hosts: &[String]) -> Self {
        Self { token, bound, hosts: hosts.iter().map(|host| host_name(host.trim())).collect() }
    }

    /// All of [`Self::check`] but the token.
    pub fn check_site<'a>(&self, header: impl Fn(&str) -> Option<&'a [u8]>) -> Result<(), Denial> {
        let text = |name| header(name).map(String::from_utf8_lossy);
        let host = text("host").unwrap_or_default();
        if !self.allows(&host_name(&host)) {
            let error = format!(
                "The Host \"{host}\" is not allowed. Use 127.0.0.1 or localhost, or start the server with --allow-host."
            );
            return Err(Denial { status: 403, error });
        }
        if let Some(origin) = text("origin")
            && !origin.split_once("://").is_some_and(|(_, own)| own.eq_ignore_ascii_case(&host))
        {
            let error = format!(
                "The Origin \"{origin}\" is not allowed: pages of other sites may not call this server. Call it from a \
                 program, without an Origin header."
            );
            return Err(Denial { status: 403, error });
        }
        Ok(())
    }

    /// `header` gives the value of a request's header, by its lower-case name.
    pub fn check<'a>(&self, header: impl Fn(&str) -> Option<&'a [u8]>) -> Result<(), Denial> {
        self.check_site(&header)?;
        let fault = match bearer(header("authorization")) {
            Some(token) if is_same_secret(token, &self.token) => return Ok(()),
            Some(_) => "The token is wrong or outdated",
            None => "The token is missing",
        };
        let error = format!(
            "{fault}. Send `Authorization: Bearer TOKEN`, with the token from server.json in the server's state folder \
             (UNITY_MCP_HOME); if UNITY_MCP_TOKEN is set, it must be the same."
        );
        Err(Denial { status: 401, error })
    }

    /// A web page can point a name of its own at this machine, but not a numeric address.
    fn allows(&self, name: &str) -> bool {
        name == "localhost"
            || self.hosts.iter().any(|host| host == name)
            || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback() || !self.bound.is_loopback())
    }
}

/// The token in an `Authorization` header.
pub fn bearer(header: Option<&[u8]>) -> Option<&str> {
    let (scheme, token) = str::from_utf8(header?).ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

pub fn is_same_secret(one: &str, other: &str) -> bool {
    one.as_bytes().ct_eq(other.as_bytes()).into()
}

fn host_name(authority: &str) -> String {
    let name =
        authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(authority, |(name, _)| name);
    name.trim_matches(['[', ']']).to_ascii_lowercase()
}
