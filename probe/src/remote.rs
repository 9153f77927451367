//! Tables that are fetched in ranges, for the WebAssembly module. Any release may change this.
//!
//! A search asks for one block at a time, and a network cannot afford a round trip for each. So a
//! question is put in *passes*. Where a block has not come, the pass notes that it is wanted, and
//! goes on with a guess. All that is wanted is then fetched together, and the next pass gets
//! further:
//!
//! ```text
//!     pass 1: 40 guesses -> fetch -> pass 2: 9 guesses -> fetch -> pass 3: none, so it is the answer
//! ```
//!
//! The result of a pass that has guessed is worthless, and so are its probers and judges, which
//! remember the guesses. The cache of tiles never holds one.

use crate::ordering::promise;
use crate::tablebase::Tablebase;
use merels_rules::Position;
use merels_tables::{Depth, TableError, Value};
pub use merels_tables::{Ranges, Supply};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// A pass that has guessed so often is far from the true search, so its look-ups fail from then on.
const MOST_GUESSES: usize = 20_000;

/// A position whose [`promise`] is more than this is guessed to be lost. With draws for all, a game
/// fetches a quarter more.
const LOOKS_LOST: i32 = 200;
const USUAL_LOSS: Value = Value::Loss(Depth::new(30));

/// What the entry of `position` may be. A good guess leads a pass to the blocks that the true
/// search will read.
pub(crate) fn likely_entry(position: &Position) -> Value {
    if promise(position) > LOOKS_LOST {
        USUAL_LOSS
    } else {
        Value::Draw
    }
}

/// The look-ups of a pass that have found their bytes still to come.
#[derive(Default)]
pub(crate) struct Guesses {
    count: AtomicUsize,
    /// Whether any pass has guessed.
    has_begun: AtomicBool,
}

impl Guesses {
    #[inline]
    pub fn count(&self) -> usize {
        self.count.load(Relaxed)
    }

    /// Whether the tables come in ranges, so that a search should ask for the same ones in each
    /// pass.
    #[inline]
    pub fn have_begun(&self) -> bool {
        self.has_begun.load(Relaxed)
    }

    /// Gives `guess` in place of an `error` that only says that the bytes have not come.
    #[cold]
    pub fn instead_of<T>(&self, error: TableError, guess: T) -> Result<T, TableError> {
        if !error.is_pending() {
            return Err(error);
        }
        self.has_begun.store(true, Relaxed);
        if self.count.fetch_add(1, Relaxed) < MOST_GUESSES {
            Ok(guess)
        } else {
            Err(error)
        }
    }
}

/// Tables whose bytes may still be on their way. They take one pass at a time.
pub struct RemoteTables(Arc<Tablebase>);

impl RemoteTables {
    /// As [`Tablebase::supplied`], with a cache of so many bytes.
    pub fn new(
        supply: impl Fn(&Path) -> Option<Supply> + Send + Sync + 'static,
        cache_bytes: usize,
    ) -> Self {
        Self(
            Tablebase::with_supplier(supply)
                .with_cache_limit(cache_bytes)
                .into(),
        )
    }

    /// The answer to `question`, unless it rests on a guess. Nothing else may leave the pass.
    pub fn pass<T>(&self, question: impl FnOnce(&Arc<Tablebase>) -> T) -> Option<T> {
        self.0.guesses.count.store(0, Relaxed);
        let answer = question(&self.0);
        (self.guesses() == 0).then_some(answer)
    }

    /// How often the pass that is running has guessed.
    pub fn guesses(&self) -> usize {
        self.0.guesses.count()
    }
}
