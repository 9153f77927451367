//! Errors, as JSON.

use crate::limits;
use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use merels_api::ApiError;
use std::fmt::Display;

/// Enough for any message of ours, but not for a request's megabyte to come back inside one.
const MESSAGE_CHARACTERS: usize = 1000;

#[derive(Debug)]
pub struct HttpError {
    pub status: StatusCode,
    pub message: String,
}

/// Marks the response to a request that failed through no fault of its own, and holds the cause.
#[derive(Clone)]
pub struct Failure(pub String);

impl HttpError {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self {
            status,
            message: message
                .to_string()
                .chars()
                .take(MESSAGE_CHARACTERS)
                .collect(),
        }
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn too_large(message: impl Display) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    }

    pub fn unavailable(message: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    pub fn busy() -> Self {
        Self::unavailable("the server is busy; try again shortly")
    }

    pub fn out_of_time() -> Self {
        Self::unavailable(format_args!(
            "there was no answer within {} s; ask for less",
            limits::THINKING.as_secs()
        ))
    }

    /// A failure of the server, which whoever runs it should hear of too.
    pub fn internal(cause: impl Display) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

impl From<ApiError> for HttpError {
    fn from(error: ApiError) -> Self {
        match error {
            ApiError::Rules(_)
            | ApiError::BlackMenAlone
            | ApiError::Position(_)
            | ApiError::Ignored { .. }
            | ApiError::Move { .. }
            | ApiError::Variation { .. }
            | ApiError::StrayVariation
            | ApiError::Record(_)
            | ApiError::Level(_)
            | ApiError::GameOver(..) => Self::bad_input(error),
            ApiError::TooManyPositions | ApiError::TooManyGames | ApiError::TooManyPlies => {
                Self::too_large(error)
            }
            ApiError::Unavailable(_) => Self::new(StatusCode::UNPROCESSABLE_ENTITY, error),
            ApiError::Stopped => Self::out_of_time(),
            ApiError::Table(_) => Self::internal(error),
        }
    }
}

impl From<QueryRejection> for HttpError {
    fn from(rejection: QueryRejection) -> Self {
        Self::bad_input(rejection.body_text())
    }
}

impl From<PathRejection> for HttpError {
    fn from(rejection: PathRejection) -> Self {
        Self::bad_input(rejection.body_text())
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let mut response = (
            self.status,
            Json(serde_json::json!({ "error": self.message })),
        )
            .into_response();
        if matches!(
            self.status,
            StatusCode::SERVICE_UNAVAILABLE | StatusCode::TOO_MANY_REQUESTS
        ) {
            response
                .headers_mut()
                .insert(header::RETRY_AFTER, HeaderValue::from_static("5"));
        }
        if self.status == StatusCode::INTERNAL_SERVER_ERROR {
            response.extensions_mut().insert(Failure(self.message));
        }
        response
    }
}
