//! Errors, as JSON.

use crate::limits;
use axum::Json;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use merels_api::ApiError;
use merels_language::{Language, Message, message};
use merels_rules::{ErrorKind, HasKind};
use std::fmt::Display;

/// Tells whoever runs the server of a failure.
pub type Warn = fn(&str);

/// Messages are cut to this length, since one may quote a request of a megabyte.
const MESSAGE_CHARACTERS: usize = 1000;

#[derive(Clone, Debug)]
pub struct HttpError {
    pub status: StatusCode,
    /// What the visitor is told.
    pub message: Message,
    /// What only the host is told, since it may hold the paths of his files.
    cause: Option<String>,
    /// Whether the coach has looked, and has nothing of the kind that was asked for.
    is_unfound: bool,
}

/// Marks the response to a request that failed through no fault of its own, and holds the cause.
#[derive(Clone)]
pub struct Failure(pub String);

impl HttpError {
    /// One that only a program meets, and that is in English for everyone.
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self::for_player(status, Message::verbatim(message))
    }

    pub fn for_player(status: StatusCode, message: Message) -> Self {
        Self {
            status,
            message,
            cause: None,
            is_unfound: false,
        }
    }

    pub fn body(&self, language: Language) -> serde_json::Value {
        let text = language.say(&self.message);
        let text: String = text.chars().take(MESSAGE_CHARACTERS).collect();
        let mut body = serde_json::json!({ "error": text });
        if self.is_unfound {
            body["found"] = false.into();
        }
        body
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
        Self::for_player(StatusCode::SERVICE_UNAVAILABLE, message!("server-busy"))
    }

    pub fn out_of_time() -> Self {
        let seconds = limits::THINKING.as_secs() as usize;
        Self::for_player(
            StatusCode::SERVICE_UNAVAILABLE,
            message!("server-out-of-time", seconds = seconds),
        )
    }

    /// A failure of the server. Only its host learns the `cause`.
    pub fn failed(message: &str, cause: impl Display) -> Self {
        Self {
            cause: Some(cause.to_string()),
            ..Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
        }
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::failed("the server has failed", cause)
    }

    pub fn for_host(&self) -> String {
        match &self.cause {
            Some(cause) => format!("{}: {cause}", self.message),
            None => self.message.to_string(),
        }
    }
}

impl From<ApiError> for HttpError {
    fn from(error: ApiError) -> Self {
        let status = match error.kind() {
            ErrorKind::BadInput | ErrorKind::GameOver => StatusCode::BAD_REQUEST,
            ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorKind::NotFound | ErrorKind::MissingTable => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::DamagedTable | ErrorKind::OutOfMemory | ErrorKind::Failed => {
                StatusCode::INTERNAL_SERVER_ERROR
            }
            // Work is stopped when its client leaves or its time is up. Only the latter is heard.
            ErrorKind::Stopped => return Self::out_of_time(),
        };
        Self {
            is_unfound: error.kind() == ErrorKind::NotFound,
            ..Self::for_player(status, error.message())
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
        let body = Json(self.body(Language::english()));
        let mut response = (self.status, body).into_response();
        let may_pass = [
            StatusCode::SERVICE_UNAVAILABLE,
            StatusCode::TOO_MANY_REQUESTS,
        ];
        if may_pass.contains(&self.status) {
            let seconds = HeaderValue::from_static("5");
            response.headers_mut().insert(header::RETRY_AFTER, seconds);
        }
        if self.status == StatusCode::INTERNAL_SERVER_ERROR {
            response.extensions_mut().insert(Failure(self.for_host()));
        }
        // `language::translate_error` words it again, for a request in another language.
        response.extensions_mut().insert(self);
        response
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_host_learns_the_cause_of_a_failure() {
        let error = HttpError::internal("/home/ann is full");
        assert_eq!(error.message.to_string(), "the server has failed");
        let response = error.into_response();
        let Failure(told) = response.extensions().get().unwrap();
        assert_eq!(told, "the server has failed: /home/ann is full");
    }
}
