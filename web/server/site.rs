//! The addresses at which the server is known, and whose pages may call it.

use axum::http::Uri;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

/// An `http` or `https` URL, in the form in which browsers compare them.
#[derive(Clone, Debug)]
pub struct WebAddress {
    scheme: String,
    host: String,
    /// None for the scheme's usual port.
    port: Option<u16>,
    /// Without a slash at the end.
    path: String,
}

impl FromStr for WebAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const SHAPE: &str = "give a URL such as https://example.org, without a query or fragment";
        if text.contains(['?', '#', '{', '}', '@']) {
            return Err(SHAPE);
        }
        let uri: Uri = text.parse().map_err(|_| SHAPE)?;
        let host = uri.host().filter(|host| !host.is_empty()).ok_or(SHAPE)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(SHAPE),
        };
        Ok(Self {
            scheme: scheme.to_owned(),
            host: host.to_ascii_lowercase(),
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

    /// The URL of the page that is served there. A path that names a file stays as it is.
    pub fn page(&self) -> String {
        let slash = if self.path.ends_with(".html") {
            ""
        } else {
            "/"
        };
        format!("{}{}{slash}", self.origin(), self.path)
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
            return Some(url.page());
        }
        let ip = if self.address.ip().is_unspecified() {
            network_address()?
        } else {
            self.address.ip()
        };
        if ip.is_loopback() {
            return None;
        }
        Some(format!(
            "http://{}/",
            SocketAddr::new(ip, self.address.port())
        ))
    }

    /// The page's origins on this computer, if friends reach it at another address. The page calls
    /// that address from here, to carry the host's seat over.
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

    /// Whether a request for `host` is meant for us. Any site can point its own name at 127.0.0.1.
    /// Without this check, its pages could then call a private server as their own origin.
    pub fn answers_to(&self, host: &str) -> bool {
        let host = host.to_ascii_lowercase();
        !self.address.ip().is_loopback()
            || host.rsplit('.').next() == Some("localhost")
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || self.public_url.as_ref().is_some_and(|url| url.host == host)
    }

    /// Whether a page at `origin` may call the API, apart from the page that the request's own host
    /// serves.
    pub fn welcomes(&self, origin: &str) -> bool {
        let is_guest = self
            .guests
            .iter()
            .any(|guest| guest == "*" || guest == origin);
        let is_own = self.own_origins().iter().any(|own| own == origin);
        let is_public = self
            .public_url
            .as_ref()
            .is_some_and(|url| url.origin() == origin);
        is_guest || is_own || is_public
    }
}

/// This computer's address on its network: that of its default route. Its other addresses are often
/// those of virtual adapters, which no friend can reach.
fn network_address() -> Option<IpAddr> {
    let addresses = getifs::best_local_ipv4_addrs().ok()?;
    Some(addresses.first()?.addr().into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// The interface of the default route, by the kernel's own list.
    fn default_interface() -> Option<String> {
        let routes = std::fs::read_to_string("/proc/net/route").unwrap();
        let rows = routes.lines().map(|line| line.split_whitespace().collect());
        let defaults = rows.filter(|row: &Vec<&str>| row[1] == "00000000" && row[7] == "00000000");
        let best = defaults.min_by_key(|row| row[6].parse::<u32>().unwrap())?;
        Some(best[0].to_owned())
    }

    #[test]
    fn friends_get_the_address_of_the_default_route() {
        let site = Site {
            address: (Ipv4Addr::UNSPECIFIED, 9624).into(),
            public_url: None,
            guests: Vec::new(),
        };
        let expected = default_interface().and_then(|name| {
            let interface = getifs::interface_by_name(&name).unwrap().unwrap();
            let address = interface.ipv4_addrs().unwrap().first()?.addr();
            (!address.is_link_local()).then(|| format!("http://{address}:9624/"))
        });
        assert_eq!(site.shared_url(), expected);
    }
}
