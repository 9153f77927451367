//! Reads a request's fields, and notes in the reply what was ignored or assumed.

use crate::app::App;
use crate::error::HttpError;
use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Query, Request};
use axum::http::{HeaderName, Method};
use merels_api::ignored::{Fields, Ignored, Note, Noted};
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// The header with a seat's token. It is not `Authorization`, which a proxy may need for a
/// password.
pub const TOKEN_HEADER: HeaderName = HeaderName::from_static("seat-token");

pub type Reply<T> = Result<Json<Noted<T>>, HttpError>;

/// A body as JSON, whatever its content type says. An empty one counts as `{}`.
pub fn parse_body<T: DeserializeOwned>(body: &[u8]) -> Result<T, HttpError> {
    let json = if body.is_empty() { b"{}" } else { body };
    serde_json::from_slice(json)
        .map_err(|error| HttpError::bad_input(format_args!("bad JSON: {error}")))
}

/// The fields in the body of a `POST` or the query of a `GET`, and a note for the reply.
pub struct Asked<T>(pub T, pub Note);

impl<T: Fields + DeserializeOwned> FromRequest<Arc<App>> for Asked<T> {
    type Rejection = HttpError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, HttpError> {
        let is_post = request.method() == Method::POST;
        let uri = request.uri().clone();
        let body = Bytes::from_request(request, app).await;
        let body = body.map_err(HttpError::internal)?;
        let fields: T;
        let astray: Ignored;
        if is_post {
            fields = parse_body(&body)?;
            astray = Query::try_from_uri(&uri)?.0;
        } else {
            fields = Query::try_from_uri(&uri)?.0;
            astray = parse_body(&body).unwrap_or_default();
        }
        let note = Note::new(&fields, &astray, app.settings)?;
        Ok(Self(fields, note))
    }
}
