//! The C library. `docs/c.md` is its manual, and `include/merels.h` is made from this source.
//!
//! Each function turns its pointers into references, gets the answer from safe code, and writes it
//! out. It does so within [`guard`], which turns an error or a panic into a status.

#![expect(unsafe_code, reason = "this is the boundary to C")]

mod answers;
mod error;
mod question;

pub use answers::{MERELS_MOST_MOVES, MerelsMove, MerelsOutcome, MerelsValue};
pub use error::{MerelsError, MerelsStatus};
pub use question::MerelsGame;

use error::{Failure, guard};
use merels_play::{Level, Limits, Player};
use merels_probe::{ErrorKind, Game, HasKind, MoveError, Tablebase};
use question::{required, text};
use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};
use std::slice;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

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
    // SAFETY: the caller promises that the pointer is null or valid, and `MaybeUninit` asks nothing
    // of what is there.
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
    check_not_null(first, name)?;
    // SAFETY: the pointer is not null, and the caller promises the rest.
    Ok(unsafe { slice::from_raw_parts(first, count) })
}

fn check_not_null<T>(pointer: *const T, name: &str) -> Result<(), Failure> {
    required(NonNull::new(pointer.cast_mut()), name)?;
    Ok(())
}

/// The version of the library, such as "1.0.0".
#[unsafe(no_mangle)]
pub extern "C" fn merels_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Opens the tables in `folder`, which need not exist. Nothing is read until it is needed.
///
/// # Safety
/// In this and every other function, each pointer is null or valid for the call, and text ends in a
/// zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn merels_open(
    folder: *const c_char,
    tables: *mut *mut MerelsTables,
    error: *mut MerelsError,
) -> MerelsStatus {
    let open = || {
        // SAFETY: the caller promises that each pointer is null or valid.
        let place = unsafe { out(tables, "tables") }?.write(ptr::null_mut());
        // SAFETY: as above.
        let folder = unsafe { text(folder, "folder") }?;
        let opened = Tablebase::open(required(folder, "folder")?);
        *place = Box::into_raw(Box::new(MerelsTables(opened)));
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
    let open = || {
        // SAFETY: the caller promises that each pointer is null or valid.
        let place = unsafe { out(tables, "tables") }?.write(ptr::null_mut());
        // SAFETY: as above.
        let files = unsafe { items(files, count, "files") }?;
        let mut copies = Vec::new();
        for file in files {
            // SAFETY: the same holds for the pointers within the files.
            let bytes = unsafe { items(file.bytes, file.length, "bytes") }?;
            copies.push(bytes.to_vec());
        }
        // The text of a fault has no subject, such as "is damaged".
        let opened = Tablebase::from_bytes(copies)
            .map_err(|fault| Failure::new(fault.kind(), format!("a file {fault}")))?;
        *place = Box::into_raw(Box::new(MerelsTables(opened)));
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
        // SAFETY: the caller promises that each pointer is null or valid.
        let (game, metric) = unsafe { question::read(game) }?;
        // SAFETY: as above.
        let value = unsafe { out(value, "value") }?;
        // SAFETY: as above.
        let MerelsTables(tables) = required(unsafe { tables.as_ref() }, "tables")?;
        let found = tables.judge(metric).game_value(&game)?;
        value.write(found.into());
        Ok(())
    };
    // SAFETY: as above.
    unsafe { guard(error, ask) }
}

/// Gives the legal moves of `game` with their values, best first. A finished game has none.
///
/// `count` gets the number of all of them, and `moves` the best of them, as far as its `capacity`
/// goes.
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
        // SAFETY: the caller promises that each pointer is null or valid.
        let (game, metric) = unsafe { question::read(game) }?;
        // SAFETY: as above.
        let count = unsafe { out(count, "count") }?;
        if capacity > 0 {
            check_not_null(moves, "moves")?;
        }
        // SAFETY: as above.
        let MerelsTables(tables) = required(unsafe { tables.as_ref() }, "tables")?;
        let judged = tables.judge(metric).moves(&game)?;
        for (nth, each) in judged.iter().take(capacity).enumerate() {
            let answer = MerelsMove::new(game.rules().board(), each.play, each.value(metric));
            // SAFETY: the array is not null, and `nth` is below its capacity.
            unsafe { moves.add(nth).write(answer) };
        }
        count.write(judged.len());
        Ok(())
    };
    // SAFETY: as above.
    unsafe { guard(error, ask) }
}

/// Gives the `choice` of a `level` in `game`: "1" to "12", or "beginner", "easy", "strong", "hard"
/// or "master".
///
/// Only Master needs `tables`; for the others they may be null. With a `seed` other than 0, the
/// same game always gets the same move. Hard, and Master for his traps, think for up to so many
/// `milliseconds`, or for a second if that is 0.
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
        // SAFETY: the caller promises that each pointer is null or valid.
        let (game, _) = unsafe { question::read(game) }?;
        // SAFETY: as above.
        let level = unsafe { text(level, "level") }?;
        // SAFETY: as above.
        let choice = unsafe { out(choice, "choice") }?;
        // SAFETY: as above.
        let tables = unsafe { tables.as_ref() };
        let player = player(required(level, "level")?, seed, milliseconds)?;
        choice.write(choose(player, tables, &game)?);
        Ok(())
    };
    // SAFETY: as above.
    unsafe { guard(error, ask) }
}

/// The player of a `level`. A `seed` or a time of 0 means that none is given.
fn player(level: &str, seed: u64, milliseconds: u32) -> Result<Player, Failure> {
    let level = level.parse::<Level>();

    let seed = if seed == 0 { None } else { Some(seed) };
    let limits = if milliseconds == 0 {
        Limits::default()
    } else {
        Limits::time(Duration::from_millis(milliseconds.into()))
    };
    Ok(Player::new(level?).with_seed(seed).with_limits(limits))
}

fn choose(
    player: Player,
    tables: Option<&MerelsTables>,
    game: &Game,
) -> Result<MerelsMove, Failure> {
    if let Some(ending) = game.ending() {
        return Err(Failure::new(
            ErrorKind::GameOver,
            MoveError::GameOver(ending),
        ));
    }
    let no_tables = Tablebase::from_bytes(Vec::<Vec<u8>>::new())?;
    let tables = match tables {
        Some(MerelsTables(tables)) => tables,
        None => &no_tables,
    };
    let never_stop = AtomicBool::new(false);
    let choice = player.choose(tables, game, &never_stop);
    answers::of_choice(game.rules().board(), choice.expect("the game goes on"))
}
