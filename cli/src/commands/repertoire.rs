//! The options of `merels train --openings` that change or list a player's own lines.

use super::games;
use crate::context::Context;
use crate::exit::{Doing, Result, Status, printable, warn};
use merels_coach::Coach;
use merels_coach::train::lines_of;
use merels_language::say;
use merels_local::progress::{ProgressFile, today};
use merels_rules::{Colour, Game, Position};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct LineArgs {
    /// Add a line to your repertoire, such as "d2 d6 f4 b4"
    #[arg(long, value_name = "MOVES", requires = "openings")]
    add: Vec<String>,
    /// Add the games and variations of these records, each up to ply 24
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "openings")]
    import: Vec<PathBuf>,
    /// Remove the lines that begin with these moves
    #[arg(long, value_name = "MOVES", requires = "openings")]
    forget: Option<String>,
    /// List your lines, and when each is due
    #[arg(long, requires = "openings")]
    list: bool,
}

impl LineArgs {
    pub fn is_given(&self) -> bool {
        self.list || self.forget.is_some() || !self.add.is_empty() || !self.import.is_empty()
    }
}

fn game_of(moves: &str, context: &Context) -> Result<Game> {
    let mut game = Game::new(Position::start(context.rules));
    game.play_list(moves).doing("bad move")?;
    Ok(game)
}

/// Makes the changes, and lists the lines.
pub fn run(
    args: &LineArgs,
    owner: Colour,
    file: &ProgressFile,
    context: &Context,
) -> Result<Status> {
    let language = context.language;
    let (records, mut status) = games::read_all(&args.import, context, None)?;
    let mut new: Vec<_> = records.iter().flat_map(lines_of).collect();
    for moves in &args.add {
        new.push(game_of(moves, context)?);
    }
    if let Some(moves) = &args.forget {
        let game = game_of(moves, context)?;
        let (_, removed) = file.update(|progress| progress.repertoire.forget(&game, owner))?;
        warn(say!(language, "terminal-lines-removed", count = removed));
    }
    if !new.is_empty() {
        let tables = context.tables.of_all(new.iter().map(Game::rules));
        let (_, additions) = file.update(|progress| {
            Coach::new(&tables).add_lines(&mut progress.repertoire, owner, &new, today(), || true)
        })?;
        let additions = additions?;
        for refusal in &additions.refusals {
            warn(language.say(refusal));
        }
        warn(say!(
            language,
            "terminal-lines-added",
            count = additions.added
        ));
        if !additions.refusals.is_empty() {
            status = Status::BadInput;
        }
    }

    let rules = new.first().map_or(context.rules, Game::rules);
    for line in file.load()?.repertoire.lines(rules, owner) {
        let due = say!(
            language,
            "line-due",
            days = line.due.0.saturating_sub(today().0)
        );
        writeln!(io::stdout(), "{}\t{due}", printable(line.moves.join(" ")))?;
    }
    Ok(status)
}
