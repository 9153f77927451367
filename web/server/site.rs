//! The addresses at which the server is known, and whose pages may call it.

use axum::http::Uri;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

/// An `http` or `https` URL, in the form in which browsers compare them.
#[derive(Clone, Debug)]
pub struct WebAddress {
    scheme: String,
    host: String,
    /// Unless it is the scheme's own.
    port: Option<u16>,
    /// Without a slash at the end.
    path: String,
}

impl FromStr for WebAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str = "give a URL such as https://example.org, without a query or fragment";
        let uri: Uri = text
            .parse()
            .ok()
            .filter(|_| !text.contains(['?', '#', '{', '}', '@']))
            .ok_or(SHAPE)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(SHAPE),
        };
        Ok(Self {
            scheme: scheme.to_owned(),
            host: uri
                .host()
                .filter(|host| !host.is_empty())
                .ok_or(SHAPE)?
                .to_ascii_lowercase(),
            port: uri.port_u16().filter(|&port| port != usual_port),
            path: uri.path().trim_end_matches('/').to_owned(),
        })
    }
}

impl WebAddress {
    pub fn origin(&self) -> String {
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        format!("{}://{}{port}", self.scheme, self.host)
    }
}

pub struct Site {
    pub address: SocketAddr,
    pub public_url: Option<WebAddress>,
    /// The other origins that may call the API. `*` stands for all.
    pub guests: Vec<String>,
}

impl Site {
    /// The page's URL on this computer.
    pub fn local_url(&self) -> String {
        let ip = if self.address.ip().is_unspecified() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            self.address.ip()
        };
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    /// The page's URL on other computers, if they can reach it.
    pub fn shared_url(&self) -> Option<String> {
        if let Some(url) = &self.public_url {
            return Some(format!("{}{}/", url.origin(), url.path));
        }
        let ip = if self.address.ip().is_unspecified() {
            network_address()?
        } else {
            self.address.ip()
        };
        (!ip.is_loopback()).then(|| format!("http://{}/", SocketAddr::new(ip, self.address.port())))
    }

    /// The origins of the page on this computer, if others know it by another. A host's seat is carried between them.
    pub fn own_origins(&self) -> Vec<String> {
        let origins = [
            self.local_url(),
            format!("http://localhost:{}", self.address.port()),
        ];
        if self.public_url.is_some() || self.address.ip().is_unspecified() {
            origins.into()
        } else {
            Vec::new()
        }
    }

    /// The path of the public URL, or nothing.
    pub fn path(&self) -> &str {
        self.public_url.as_ref().map_or("", |url| &url.path)
    }

    /// Whether a request for `host` is meant for us. Any site can point its own name at 127.0.0.1, and would then
    /// be the same origin as a server that its owner believes to be private.
    pub fn answers_to(&self, host: &str) -> bool {
        let host = host.to_ascii_lowercase();
        !self.address.ip().is_loopback()
            || host.rsplit('.').next() == Some("localhost")
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.public_url.as_ref().is_some_and(|url| url.host == host)
    }

    /// Whether a page at `origin` may call the API, apart from the page that the request's own host serves.
    pub fn welcomes(&self, origin: &str) -> bool {
        self.guests
            .iter()
            .any(|guest| guest == "*" || guest == origin)
            || self.own_origins().iter().any(|own| own == origin)
            || self
                .public_url
                .as_ref()
                .is_some_and(|url| url.origin() == origin)
    }
}

/// This computer's address on its network. Homes use 192.168, which sorts above what containers and VPNs take.
fn network_address() -> Option<IpAddr> {
    let networks = sysinfo::Networks::new_with_refreshed_list().ok()?;
    let addresses = networks
        .values()
        .flat_map(|interface| interface.ip_networks())
        .map(|network| network.addr);
    addresses
        .filter(|ip| matches!(ip, IpAddr::V4(ip) if ip.is_private()))
        .max()
}
