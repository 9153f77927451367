//! Keeps other sites out, unless `--allow-origin` names them, and sets the security headers.

use crate::app::Shared;
use crate::error::HttpError;
use crate::language::LANGUAGE_HEADER;
use crate::request::TOKEN_HEADER;
use crate::site::{Site, WebAddress};
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::time::Duration;
use tower_http::cors::{AllowOrigin, CorsLayer};

/// Lets the page call only its own server, at the address it came from or at the shared one.
pub fn content_policy(site: &Site) -> HeaderValue {
    let shared = site
        .shared_url()
        .and_then(|url| url.parse().ok())
        .map(|url: WebAddress| format!(" {}", url.origin()));
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'{}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        shared.unwrap_or_default()
    );
    policy
        .try_into()
        .expect("a URL's origin has no control characters")
}

pub fn cors(site: &Site) -> CorsLayer {
    let origins = if site.guests.iter().any(|guest| guest == "*") {
        AllowOrigin::any()
    } else {
        let own = site.own_origins();
        let allowed = site.guests.iter().chain(&own);
        AllowOrigin::list(allowed.filter_map(|origin| origin.parse().ok()))
    };
    CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST, Method::DELETE])
        .allow_headers([header::CONTENT_TYPE, LANGUAGE_HEADER, TOKEN_HEADER])
        .max_age(Duration::from_hours(1))
}

/// Why a request is refused, if it is. CORS alone would only hide the reply from another site's
/// page, which could still make games and start searches.
fn refusal(site: &Site, headers: &HeaderMap) -> Option<&'static str> {
    let text = |name| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let host = text("host");
    let is_ours = |host: &str| match host.parse::<Authority>() {
        Ok(authority) => site.answers_to(authority.host()),
        Err(_) => false,
    };
    if !host.is_none_or(is_ours) {
        return Some("the server does not go by this name; start it with --public-url");
    }
    let welcome = match (text("sec-fetch-site"), text("origin")) {
        (Some("same-origin" | "none"), _) | (None, None) => true,
        (_, Some(origin)) => {
            origin.split_once("://").map(|(_, host)| host) == host || site.welcomes(origin)
        }
        // A link from elsewhere may be followed, but an image's address may not start a search.
        (Some(_), None) => text("sec-fetch-mode") == Some("navigate"),
    };
    (!welcome).then_some("the server is closed to this site; start it with --allow-origin")
}

pub async fn guard(app: Shared, request: Request, next: Next) -> Response {
    let mut response = match refusal(&app.site, request.headers()) {
        Some(message) => HttpError::new(StatusCode::FORBIDDEN, message).into_response(),
        None => next.run(request).await,
    };
    response
        .headers_mut()
        .insert(header::CONTENT_SECURITY_POLICY, app.content_policy.clone());
    for (name, value) in [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-cache"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}
