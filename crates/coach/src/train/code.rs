//! An exercise as one short text, which a link or a set of homework can carry.
//!
//! Its fields are the kind, the position, some moves, the seed, the lesson and the rules, with `_`
//! between them. Empty ones at the end are left out, and so are the rules of nine men:
//!
//! ```text
//! puzzle_BW./.BW/W.../BW./..B w 2 2_c2 e5___six men without flying
//! ```
//!
//! People keep such links, so a field never changes its meaning. A code says only what to set up.
//! `proof.rs` asks the tables for the rest, so a link that was edited can teach nothing false.

use super::exercise::{Challenge, Exercise};
use super::lesson::Lesson;
use crate::named::named;
use crate::words::line_text;
use crate::{Goal, Named};
use merels_rules::{Game, Move, Position, Rules};
use std::fmt;

/// More than the longest win of nine men.
const MOST_PLIES: usize = 400;

named! {
    Kind {
        /// The moves are the other side's replies. The solver's follow from the tables, so the link
        /// does not give the solution away.
        Puzzle = "puzzle",
        Ending = "ending",
        PlayOut = "play",
        /// The move is the one that was played.
        Mistake = "mistake",
        /// The moves are the player's own line.
        Opening = "opening",
        Mill = "mill",
        /// A file says that the moves are how the mover wins.
        Win = "win",
        /// The same, for a draw.
        Draw = "draw",
        /// A file says only that the moves are best.
        Best = "best",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub(super) kind: Kind,
    pub position: Position,
    pub(super) moves: Vec<Move>,
    pub(super) seed: u32,
    pub(super) lesson: Option<Lesson>,
}

impl Code {
    /// A file's puzzle: that the moves of `solution` reach `goal`, or whatever there is to reach.
    pub fn of_claim(solution: &Game, goal: Option<Goal>) -> Self {
        Self {
            kind: match goal {
                Some(Goal::Win) => Kind::Win,
                Some(Goal::Draw) => Kind::Draw,
                None => Kind::Best,
            },
            position: solution.start(),
            moves: solution.moves().iter().copied().take(MOST_PLIES).collect(),
            seed: 0,
            lesson: None,
        }
    }

    /// What [`fmt::Display`] has written, unless it is damaged.
    pub fn parse(text: &str) -> Option<Self> {
        let mut fields = text.trim().splitn(6, '_');
        let [kind, position, moves, seed, lesson, rules] =
            std::array::from_fn(|_| fields.next().unwrap_or_default());
        let rules = if rules.is_empty() {
            Rules::NINE
        } else {
            rules.parse().ok()?
        };
        let lesson = match lesson {
            "" => None,
            name => Some(Lesson::named(name).ok()?),
        };
        let moves = moves.split_whitespace();
        if moves.clone().count() > MOST_PLIES {
            return None;
        }
        let moves = moves.map(|text| Move::parse(text, rules.board()).ok());
        Some(Self {
            kind: Kind::named(kind).ok()?,
            position: Position::parse(position, rules).ok()?,
            moves: moves.collect::<Option<_>>()?,
            seed: if seed.is_empty() {
                0
            } else {
                seed.parse().ok()?
            },
            lesson,
        })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.position.rules();
        let unless = |is_usual: bool, text: String| if is_usual { String::new() } else { text };
        let fields = [
            self.kind.name().to_owned(),
            self.position.to_string(),
            line_text(rules.board(), &self.moves),
            unless(self.seed == 0, self.seed.to_string()),
            self.lesson.map_or("", Lesson::name).to_owned(),
            unless(rules == Rules::NINE, rules.to_string()),
        ];
        f.write_str(fields.join("_").trim_end_matches('_'))
    }
}

impl Exercise {
    /// A daily puzzle becomes a plain one, since its link outlasts its day.
    pub fn code(&self) -> Code {
        let (kind, texts): (_, Vec<_>) = match &self.challenge {
            Challenge::Puzzle { solution, .. } => {
                (Kind::Puzzle, solution.iter().skip(1).step_by(2).collect())
            }
            Challenge::Ending => (Kind::Ending, Vec::new()),
            Challenge::PlayOut => (Kind::PlayOut, Vec::new()),
            Challenge::Mistake { played } => (Kind::Mistake, vec![played]),
            Challenge::Opening { line } => (Kind::Opening, line.iter().collect()),
            Challenge::Mill => (Kind::Mill, Vec::new()),
        };
        let board = self.start().board();
        let moves = texts
            .iter()
            .filter_map(|text| Move::parse(text, board).ok());
        Code {
            kind,
            position: self.start(),
            moves: moves.collect(),
            seed: self.seed,
            lesson: self.lesson,
        }
    }
}
