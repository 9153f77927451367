//! Moves as they are listed for a person: mirror images as one, and draws by their grades.

use crate::symmetry::images;
use crate::{Coach, Goal};
use merels_play::{Grade, grade_draws};
use merels_probe::{Judge, Outcome, TableError, Value, Verdict, if_covered};
use merels_rules::{Game, Move, Position};
use serde::Serialize;

/// How many of the replies to a drawing move lose.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Traps {
    pub replies: usize,
    pub losing_replies: usize,
}

impl Traps {
    /// Counts them in the position `after` the move.
    pub fn count(judge: &mut Judge, after: &Position) -> Result<Self, TableError> {
        let replies = after.moves();
        let mut losing_replies = 0;
        for &reply in replies.iter() {
            if judge.is_won(&after.after(reply))? {
                losing_replies += 1;
            }
        }
        Ok(Self {
            replies: replies.len(),
            losing_replies,
        })
    }
}

/// A move with its mirror images.
#[derive(Clone, Debug)]
pub struct Listed {
    pub play: Move,
    pub images: Vec<Move>,
    pub verdict: Verdict,
    pub traps: Option<Traps>,
    /// A draw has one, unless it was not asked for or a table is missing.
    pub grade: Option<Grade>,
}

impl Listed {
    /// The move and its images.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        [self.play].into_iter().chain(self.images.iter().copied())
    }
}

/// Whether it is a draw in the tables too, and not only by a draw rule.
pub fn is_plain_draw(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Exact(Value::Draw, _))
}

/// Lists the `ranked` moves of `position`, which come best first. `traps` is asked about each
/// distinct plain draw.
pub fn list(
    position: &Position,
    ranked: impl IntoIterator<Item = (Move, Verdict)>,
    mut traps: impl FnMut(Move) -> Option<Traps>,
) -> Vec<Listed> {
    let mut listing: Vec<Listed> = Vec::new();
    for (play, verdict) in ranked {
        let images: Vec<_> = images(position, play).collect();
        // A repetition can set a move apart from its image.
        match listing
            .iter_mut()
            .find(|listed| listed.verdict == verdict && images.contains(&listed.play))
        {
            Some(listed) => listed.images.push(play),
            None => {
                let traps = if is_plain_draw(verdict) {
                    traps(play)
                } else {
                    None
                };
                listing.push(Listed {
                    play,
                    images: Vec::new(),
                    verdict,
                    traps,
                    grade: None,
                });
            }
        }
    }
    listing
}

/// Grades the draws of a `listing` of `game`, and puts the plain ones in the order of their grades.
pub fn grade(judge: &mut Judge, game: &Game, listing: &mut [Listed]) -> Result<(), TableError> {
    let are_alike = |one: &Listed, next: &Listed| {
        let kind = |listed: &Listed| (listed.verdict.outcome(), is_plain_draw(listed.verdict));
        kind(one) == kind(next)
    };
    for run in listing.chunk_by_mut(are_alike) {
        if run[0].verdict.outcome() != Some(Outcome::Draw) {
            continue;
        }
        let draws: Vec<_> = run.iter().flat_map(Listed::moves).collect();
        let Some(graded) = if_covered(grade_draws(judge, game, &draws))? else {
            continue;
        };
        let place = |listed: &Listed| graded.iter().position(|&(play, _)| play == listed.play);
        for listed in run.iter_mut() {
            listed.grade = place(listed).map(|place| graded[place].1);
        }
        if is_plain_draw(run[0].verdict) {
            run.sort_by_key(place);
        }
    }
    Ok(())
}

impl Coach<'_> {
    /// The moves of `game` as they are listed for a person.
    pub fn listing(&mut self, game: &Game) -> Result<Vec<Listed>, TableError> {
        let position = game.position();
        let ranked = self.judge.moves(game)?;
        let traps = |play| Traps::count(&mut self.judge, &position.after(play)).ok();
        let verdicts = ranked.iter().map(|judged| (judged.play, judged.verdict));
        let mut listing = list(&position, verdicts, traps);
        grade(&mut self.judge, game, &mut listing)?;
        Ok(listing)
    }

    /// The moves of a drawn `game` that hold the draw, with their grades, best first.
    pub(crate) fn graded_draws(&mut self, game: &Game) -> Result<Vec<(Move, Grade)>, TableError> {
        let draws = self.sound_moves(game, Goal::Draw)?;
        grade_draws(&mut self.judge, game, &draws)
    }
}
