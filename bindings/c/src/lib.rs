//! The C library. `docs/c.md` is its manual, and `include/merels.h` is made from this source.
//!
//! Each function only turns pointers into references, has safe code answer within [`guard`], and writes the answer out.

#![expect(unsafe_code, reason = "this is the boundary to C")]

mod answers;
mod error;
mod question;

pub use answers::{MERELS_MOST_MOVES, MerelsMove, MerelsOutcome, MerelsValue};
pub use error::{MerelsError, MerelsStatus};
pub use question::MerelsGame;

use error::{Failure, guard};
use merels_play::{Level, Limits, Player};
use merels_probe::{MoveError, Tablebase};
use question::{required, text};
use std::ffi::c_char;
use std::{mem::MaybeUninit, slice, time::Duration};

/// Tables of any rules. Any number of threads may ask them at once.
pub struct MerelsTables(Tablebase);

/// The contents of one table file.
#[repr(C)]
pub struct MerelsFile {
    /// Its first byte.
    pub bytes: *const u8,
    /// How many bytes it has.
    pub length: usize,
}

/// The place for an answer, which need not hold a valid one yet.
///
/// # Safety
/// `place` is null, or may be written for as long as the reference lives.
unsafe fn out<'a, T>(place: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: the caller vouches for the pointer, and `MaybeUninit` asks nothing of what is there.
    required(unsafe { place.cast::<MaybeUninit<T>>().as_mut() }, name)
}

/// The items of an array, which may be null if it has none.
///
/// # Safety
/// `first` is null, or leads to `count` items that outlive the slice.
unsafe fn items<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: the pointer is not null, and the caller vouches for the rest.
    required(
        (!first.is_null()).then(|| unsafe { slice::from_raw_parts(first, count) }),
        name,
    )
}

/// The version of the library, such as "1.0.0".
#[unsafe(no_mangle)]
pub extern "C" fn merels_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Opens the tables in `folder`, which need not exist. Nothing is read until it is needed.
///
/// # Safety
/// In this and every other function, each pointer is null or valid for the call, and text ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_open(
    folder: *const c_char,
    tables: *mut *mut MerelsTables,
    error: *mut MerelsError,
) -> MerelsStatus {
    // SAFETY: the caller vouches for each pointer.
    let (folder, tables) = unsafe { (text(folder, "folder"), out(tables, "tables")) };
    let open = || {
        let tables = tables?.write(std::ptr::null_mut());
        *tables = Box::into_raw(Box::new(MerelsTables(Tablebase::open(required(
            folder?, "folder",
        )?))));
        Ok(())
    };
    // SAFETY: as above.
    unsafe { guard(error, open) }
}

/// Opens the tables in `count` files. Their bytes are copied, so they may be freed at once.
///
/// # Safety
/// As for `merels_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_open_bytes(
    files: *const MerelsFile,
    count: usize,
    tables: *mut *mut MerelsTables,
    error: *mut MerelsError,
) -> MerelsStatus {
    // SAFETY: the caller vouches for each pointer.
    let (files, tables) = unsafe { (items(files, count, "files"), out(tables, "tables")) };
    // SAFETY: and for those within the files.
    let copy =
        |file: &MerelsFile| unsafe { items(file.bytes, file.length, "bytes") }.map(<[u8]>::to_vec);
    let open = || {
        let tables = tables?.write(std::ptr::null_mut());
        let copies = files?.iter().map(copy).collect::<Result<Vec<_>, _>>()?;
        *tables = Box::into_raw(Box::new(MerelsTables(Tablebase::from_bytes(copies)?)));
        Ok(())
    };
    // SAFETY: as above.
    unsafe { guard(error, open) }
}

/// Frees `tables`, which may be null.
///
/// # Safety
/// They are from `merels_open` or `merels_open_bytes`, and no call uses them now or later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_close(tables: *mut MerelsTables) {
    if !tables.is_null() {
        // SAFETY: the pointer is from `Box::into_raw`, and the caller gives it up.
        drop(unsafe { Box::from_raw(tables) });
    }
}

/// Gives the `value` of `game` for the side to move, under all the rules.
///
/// # Safety
/// As for `merels_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_value(
    tables: *const MerelsTables,
    game: *const MerelsGame,
    value: *mut MerelsValue,
    error: *mut MerelsError,
) -> MerelsStatus {
    let ask = || {
        // SAFETY: the caller vouches for each pointer.
        let (tables, (game, metric), value) =
            unsafe { (tables.as_ref(), question::read(game)?, out(value, "value")?) };
        value.write(
            required(tables, "tables")?
                .0
                .judge(metric)
                .game_value(&game)?
                .into(),
        );
        Ok(())
    };
    // SAFETY: as above.
    unsafe { guard(error, ask) }
}

/// Gives the legal moves of `game` with their values, best first. A finished game has none.
///
/// `count` gets the number of all of them, and `moves` the best of them, as far as its `capacity` goes.
///
/// # Safety
/// As for `merels_open`. `moves` has room for `capacity` moves, and may be null if that is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_moves(
    tables: *const MerelsTables,
    game: *const MerelsGame,
    moves: *mut MerelsMove,
    capacity: usize,
    count: *mut usize,
    error: *mut MerelsError,
) -> MerelsStatus {
    let ask = || {
        // SAFETY: the caller vouches for each pointer.
        let (tables, (game, metric), count) =
            unsafe { (tables.as_ref(), question::read(game)?, out(count, "count")?) };
        required((capacity == 0 || !moves.is_null()).then_some(()), "moves")?;
        let judged = required(tables, "tables")?.0.judge(metric).moves(&game)?;
        for (nth, each) in judged.iter().take(capacity).enumerate() {
            // SAFETY: the array is not null, and `nth` is below its capacity.
            unsafe {
                moves.add(nth).write(MerelsMove::new(
                    game.rules().board(),
                    each.play,
                    each.value(metric),
                ))
            };
        }
        count.write(judged.len());
        Ok(())
    };
    // SAFETY: as above.
    unsafe { guard(error, ask) }
}

/// Gives the `choice` of a `level` in `game`: "beginner", "easy", "strong", "hard" or "master".
///
/// Only Master needs `tables`; for the others they may be null. With a `seed` other than 0, the same game always gets
/// the same move. Hard, and Master for his traps, think for up to so many `milliseconds`, or for a second if that is 0.
///
/// # Safety
/// As for `merels_open`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_choose(
    tables: *const MerelsTables,
    game: *const MerelsGame,
    level: *const c_char,
    seed: u64,
    milliseconds: u32,
    choice: *mut MerelsMove,
    error: *mut MerelsError,
) -> MerelsStatus {
    let ask = || {
        // SAFETY: the caller vouches for each pointer.
        let (tables, (game, _), level, choice) = unsafe {
            (
                tables.as_ref(),
                question::read(game)?,
                text(level, "level")?,
                out(choice, "choice")?,
            )
        };
        let level: Level = required(level, "level")?.parse()?;
        let limits = if milliseconds == 0 {
            Limits::default()
        } else {
            Limits::time(Duration::from_millis(milliseconds.into()))
        };
        let player = Player::new(level)
            .with_seed((seed != 0).then_some(seed))
            .with_limits(limits);
        if let Some(ending) = game.ending() {
            return Err(Failure(
                MerelsStatus::GameOver,
                MoveError::GameOver(ending).to_string(),
            ));
        }
        let none = Tablebase::from_bytes(Vec::<Vec<u8>>::new())?;
        let chosen = player.choose(
            tables.map_or(&none, |tables| &tables.0),
            &game,
            &false.into(),
        );
        choice.write(answers::of_choice(
            game.rules().board(),
            chosen.expect("the game goes on"),
        )?);
        Ok(())
    };
    // SAFETY: as above.
    unsafe { guard(error, ask) }
}
