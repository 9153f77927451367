//! Failures as codes with messages. No panic gets past them.

use merels_rules::{ErrorKind, HasKind};
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call has ended. Later versions may add codes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MerelsStatus {
    /// The answer has been written.
    Ok = 0,
    /// A table is damaged, unreadable, or from a later version.
    DamagedTable = 1,
    /// A null pointer, or bad rules, a bad position, move or level.
    BadInput = 2,
    /// A table that is needed has not been built. Nothing is guessed.
    MissingTable = 3,
    /// There is no move to choose.
    GameOver = 4,
    /// A fault in the library itself.
    Internal = 5,
}

/// Why a call has failed. Each function takes one of the caller's, or null.
#[repr(C)]
pub struct MerelsError {
    /// A sentence in UTF-8, which is cut to fit. It is empty after a success.
    pub message: [c_char; 1024],
}

impl From<ErrorKind> for MerelsStatus {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::BadInput | ErrorKind::TooLarge => Self::BadInput,
            ErrorKind::GameOver => Self::GameOver,
            ErrorKind::MissingTable => Self::MissingTable,
            ErrorKind::DamagedTable => Self::DamagedTable,
            // No function of this library fails in these ways.
            ErrorKind::NotFound
            | ErrorKind::Stopped
            | ErrorKind::OutOfMemory
            | ErrorKind::Failed => Self::Internal,
        }
    }
}

/// Why a call has failed, before that is written out for C.
pub struct Failure {
    kind: ErrorKind,
    message: String,
}

impl Failure {
    pub fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }

    pub fn bad_input(message: impl ToString) -> Self {
        Self::new(ErrorKind::BadInput, message)
    }
}

impl<E: HasKind> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error.kind(), error)
    }
}

/// As much of `text` as fits, in whole characters, and then zeros.
pub fn terminated<const N: usize>(text: &str) -> [c_char; N] {
    let fitting = &text[..text.floor_char_boundary(N - 1)];
    let mut chars = [0; N];
    for (place, byte) in chars.iter_mut().zip(fitting.bytes()) {
        *place = byte as c_char;
    }
    chars
}

/// Runs `call`, and reports how it has ended.
///
/// # Safety
/// `error` is null, or may be written.
pub unsafe fn guard(
    error: *mut MerelsError,
    call: impl FnOnce() -> Result<(), Failure>,
) -> MerelsStatus {
    // A panic leaves the tables usable: all that they share between calls is a cache.
    let (status, message) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => (MerelsStatus::Ok, String::new()),
        Ok(Err(failure)) => (failure.kind.into(), failure.message),
        Err(_) => {
            let message = "merels has a fault; standard error says where";
            (MerelsStatus::Internal, message.to_owned())
        }
    };
    if !error.is_null() {
        let message = terminated(&message);
        // SAFETY: the pointer is not null, so the caller has promised that it may be written.
        unsafe { error.write(MerelsError { message }) };
    }
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_status() {
        let mut error = MerelsError { message: [0; _] };
        // SAFETY: the error is this test's own.
        let status = unsafe { guard(&raw mut error, || panic!("on purpose")) };
        assert_eq!(status, MerelsStatus::Internal);
        assert_eq!(error.message[..6], terminated::<7>("merels")[..6]);
    }

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!(terminated::<3>("aé"), [b'a' as c_char, 0, 0]);
    }
}
