//! Moves as they are listed for a person: mirror images as one, and draws by the trouble that they
//! make.

use crate::Coach;
use crate::symmetry::images;
use merels_probe::{Judge, TableError, Value, Verdict};
use merels_rules::{Game, Move, Position};
use serde::Serialize;
use std::cmp::Reverse;

/// How many of the replies to a drawing move lose.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Traps {
    pub replies: usize,
    pub losing_replies: usize,
}

impl Traps {
    /// Counts them in the position `after` the move.
    pub fn count(judge: &mut Judge, after: &Position) -> Result<Self, TableError> {
        Self::among(judge, after, &after.moves())
    }

    pub(crate) fn among(
        judge: &mut Judge,
        after: &Position,
        replies: &[Move],
    ) -> Result<Self, TableError> {
        let mut losing_replies = 0;
        for &reply in replies {
            if judge.is_won(&after.after(reply))? {
                losing_replies += 1;
            }
        }
        Ok(Self {
            replies: replies.len(),
            losing_replies,
        })
    }

    /// The share of the replies that lose, in millionths.
    pub fn trouble(self) -> usize {
        1_000_000 * self.losing_replies / self.replies.max(1)
    }
}

/// A move with its mirror images.
#[derive(Clone, Debug)]
pub struct Listed {
    pub play: Move,
    pub images: Vec<Move>,
    pub verdict: Verdict,
    pub traps: Option<Traps>,
}

impl Listed {
    /// The move and its images.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        [self.play].into_iter().chain(self.images.iter().copied())
    }
}

fn is_plain_draw(verdict: Verdict) -> bool {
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
                });
            }
        }
    }
    let both_draw =
        |one: &Listed, next: &Listed| is_plain_draw(one.verdict) && is_plain_draw(next.verdict);
    for run in listing.chunk_by_mut(both_draw) {
        run.sort_by_key(|listed| Reverse(listed.traps.map(Traps::trouble)));
    }
    listing
}

impl Coach<'_> {
    /// The moves of `game` as they are listed for a person.
    pub fn listing(&mut self, game: &Game) -> Result<Vec<Listed>, TableError> {
        let position = game.position();
        let ranked = self.judge.moves(game)?;
        let traps = |play| Traps::count(&mut self.judge, &position.after(play)).ok();
        Ok(list(
            &position,
            ranked.iter().map(|judged| (judged.play, judged.verdict)),
            traps,
        ))
    }
}
