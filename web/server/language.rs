//! The language of a reply's texts.
//!
//! A request must ask for one by a header of our own. Browsers send `Accept-Language` unasked, and
//! would change the answers of programs that read them.

use crate::error::HttpError;
use axum::body::Body;
use axum::extract::{FromRequestParts, Request};
use axum::http::{HeaderMap, HeaderName, header, request::Parts};
use axum::middleware::Next;
use axum::response::Response;
use merels_language::Language;
use std::convert::Infallible;

pub const LANGUAGE_HEADER: HeaderName = HeaderName::from_static("merels-language");

fn asked_for(headers: &HeaderMap) -> Option<Language> {
    Language::named(headers.get(LANGUAGE_HEADER)?.to_str().ok()?)
}

/// English, unless the request names a language that merels has.
pub struct Wanted(pub Language);

impl<S: Sync> FromRequestParts<S> for Wanted {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(
            asked_for(&parts.headers).unwrap_or_else(Language::english),
        ))
    }
}

pub async fn translate_error(request: Request, next: Next) -> Response {
    let language = asked_for(request.headers());
    let mut response = next.run(request).await;
    if let Some(language) = language
        && let Some(error) = response.extensions_mut().remove::<HttpError>()
    {
        response.headers_mut().remove(header::CONTENT_LENGTH);
        *response.body_mut() = Body::from(error.body(language).to_string());
    }
    response
}
