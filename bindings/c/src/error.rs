//! Failures as codes with messages. No panic gets past them.

use merels_play::UnknownLevel;
use merels_probe::{Fault, MoveListError, RulesError, TableError, record};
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

pub struct Failure(pub MerelsStatus, pub String);

macro_rules! bad_input {
    ($($error:ty),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self(MerelsStatus::BadInput, error.to_string())
            }
        }
    )*};
}

bad_input!(RulesError, record::Cause, MoveListError, UnknownLevel);

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        Self(
            if error.is_missing() {
                MerelsStatus::MissingTable
            } else {
                MerelsStatus::DamagedTable
            },
            error.to_string(),
        )
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self(MerelsStatus::DamagedTable, format!("a file {fault}"))
    }
}

/// As much of `text` as fits, in whole characters, and then zeros.
pub fn terminated<const N: usize>(text: &str) -> [c_char; N] {
    let bytes = &text.as_bytes()[..text.floor_char_boundary(N - 1)];
    std::array::from_fn(|nth| bytes.get(nth).map_or(0, |&byte| byte as c_char))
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
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => Failure(MerelsStatus::Ok, String::new()),
        Ok(Err(failure)) => failure,
        Err(_) => Failure(
            MerelsStatus::Internal,
            "merels has a fault; standard error says where".into(),
        ),
    };
    if !error.is_null() {
        // SAFETY: the caller vouches for a pointer that is not null.
        unsafe {
            error.write(MerelsError {
                message: terminated(&message),
            })
        };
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
        assert_eq!(
            unsafe { guard(&raw mut error, || panic!("on purpose")) },
            MerelsStatus::Internal
        );
        assert_eq!(error.message[..6], terminated::<7>("merels")[..6]);
    }

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!(terminated::<3>("aé"), [b'a' as c_char, 0, 0]);
    }
}
