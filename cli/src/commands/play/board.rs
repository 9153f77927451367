//! The game on the full-screen board, and what is kept of it afterwards.

use crate::commands::screen;
use crate::exit::{Result, warn};
use merels_language::Language;
use merels_local::played::PlayedFile;
use merels_local::progress::ProgressFile;
use merels_terminal::contest::Contest;
use merels_terminal::keeper::Keeper;
use merels_terminal::screen::App;
use merels_terminal::{file, wording};
use std::io::{self, Write};

const NOT_KEPT: &str = "warning: the games are not kept for training";

pub fn run(mut app: App) -> Result<()> {
    match ProgressFile::find(None) {
        Ok(progress) => app.keep_games(Keeper::new(PlayedFile::beside(&progress))),
        Err(error) => warn(format_args!("{NOT_KEPT}: {error}")),
    }
    let played = screen::show(&mut app, "`merels play` works in a pipe too");
    if let Some(keeper) = &mut app.keeper
        && let Err(error) = keeper.flush()
    {
        warn(format_args!("{NOT_KEPT}: {error}"));
    }
    leave_record(&app.contest, app.language)?;
    played
}

/// Prints the game after the board has closed, so that an unsaved game is not lost.
fn leave_record(contest: &Contest, language: Language) -> io::Result<()> {
    if contest.game.moves().is_empty() {
        return Ok(());
    }
    let mut text = file::record(contest);
    if let Some(end) = contest.conclusion() {
        text += &wording::sentence(language.say(&end.ending));
        text.push('\n');
    }
    write!(io::stdout(), "{text}")
}
