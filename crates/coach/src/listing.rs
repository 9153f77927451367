//! Moves as they are listed for a person: mirror images as one, and draws by the trouble that they make.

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
        let losing = replies
            .iter()
            .map(|&reply| judge.is_won(&after.after(reply)).map(usize::from));
        Ok(Self {
            replies: replies.len(),
            losing_replies: losing.sum::<Result<_, _>>()?,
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

/// Lists the `ranked` moves of `position`, which come best first. `traps` is asked about each distinct plain draw.
pub fn list(
    position: &Position,
    ranked: impl IntoIterator<Item = (Move, Verdict)>,
    mut traps: impl FnMut(Move) -> Option<Traps>,
) -> Vec<Listed> {
    let mut rows: Vec<Listed> = Vec::new();
    for (play, verdict) in ranked {
        let images: Vec<_> = images(position, play).collect();
        // A repetition can set a move apart from its image.
        match rows
            .iter_mut()
            .find(|row| row.verdict == verdict && images.contains(&row.play))
        {
            Some(row) => row.images.push(play),
            None => {
                let traps = is_plain_draw(verdict).then(|| traps(play)).flatten();
                rows.push(Listed {
                    play,
                    images: Vec::new(),
                    verdict,
                    traps,
                });
            }
        }
    }
    for run in
        rows.chunk_by_mut(|one, next| is_plain_draw(one.verdict) && is_plain_draw(next.verdict))
    {
        run.sort_by_key(|row| Reverse(row.traps.map(Traps::trouble)));
    }
    rows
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
