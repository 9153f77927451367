//! The game on the full-screen board, and what is kept of it afterwards.

use crate::commands::screen;
use crate::exit::{Result, warn};
use merels_local::progress::ProgressFile;
use merels_terminal::contest::Contest;
use merels_terminal::screen::App;
use merels_terminal::{file, wording};
use std::io::{self, Write};

pub fn run(mut app: App) -> Result<()> {
    let played = screen::show(&mut app, "`merels play` works in a pipe too");
    if let Err(error) = keep_played(&app.played()) {
        warn(format_args!(
            "warning: the games are not kept for training: {error}"
        ));
    }
    leave_record(&app.contest)?;
    played
}

/// Adds finished games, as PGN, to those that `train` learns from.
fn keep_played(pgn: &str) -> Result<()> {
    if !pgn.is_empty() {
        ProgressFile::find(None)?.add_played(pgn)?;
    }
    Ok(())
}

/// Prints the game after the board has closed, so that an unsaved game is not lost.
fn leave_record(contest: &Contest) -> io::Result<()> {
    if contest.game.moves().is_empty() {
        return Ok(());
    }
    let mut text = file::record(contest);
    if let Some(end) = contest.conclusion() {
        text += &wording::sentence(end.reason);
        text.push('\n');
    }
    write!(io::stdout(), "{text}")
}
