//! Reads a request's fields, and notes in the reply what was ignored or assumed.

use crate::error::HttpError;
use crate::{App, limits};
use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Query, Request};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use merels_api::Settings;
use merels_api::ignored::{Fields, Ignored};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// A body that has arrived within the limits of size and time.
pub struct RawBody(pub Bytes);

impl<S: Send + Sync> FromRequest<S> for RawBody {
    type Rejection = HttpError;

    async fn from_request(request: Request, state: &S) -> Result<Self, HttpError> {
        let bytes = tokio::time::timeout(limits::READING, Bytes::from_request(request, state))
            .await
            .map_err(|_| {
                HttpError::new(
                    StatusCode::REQUEST_TIMEOUT,
                    "the body did not arrive in time",
                )
            })?
            .map_err(|rejection| match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => HttpError::too_large(format_args!(
                    "a body may have at most {} bytes",
                    limits::BODY_BYTES
                )),
                status => HttpError::new(status, rejection.body_text()),
            })?;
        Ok(Self(bytes))
    }
}

/// A body as JSON, whatever its content type says. An empty one counts as `{}`.
fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, HttpError> {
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
        let RawBody(body) = RawBody::from_request(request, app).await?;
        let (fields, astray): (T, Ignored) = match is_post {
            true => (parse(&body)?, Query::try_from_uri(&uri)?.0),
            false => (
                Query::try_from_uri(&uri)?.0,
                parse(&body).unwrap_or_default(),
            ),
        };
        let note = Note::new(&fields, &astray, app.settings)?;
        Ok(Self(fields, note))
    }
}

/// What a reply says of its request, if there is anything to say.
#[derive(Serialize)]
pub struct Note {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignored: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl Note {
    /// Refuses a request that would be answered for another game than it means.
    pub fn new(
        fields: &impl Fields,
        astray: &Ignored,
        settings: Settings,
    ) -> Result<Self, HttpError> {
        let reading = fields.reading();
        Ok(Self {
            ignored: reading.ignored_with(astray)?,
            warnings: reading.warnings(settings),
        })
    }

    pub fn on<T>(self, answer: T) -> Reply<T> {
        Ok(Noted { answer, note: self })
    }
}

#[derive(Serialize)]
pub struct Noted<T> {
    #[serde(flatten)]
    answer: T,
    #[serde(flatten)]
    note: Note,
}

pub type Reply<T> = Result<Noted<T>, HttpError>;

impl<T: Serialize> IntoResponse for Noted<T> {
    fn into_response(self) -> Response {
        Json(self).into_response()
    }
}
