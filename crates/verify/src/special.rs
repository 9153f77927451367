//! The positions with a swing or a double mill. A [patch](crate::patch) does not know such moves,
//! so the rules are asked what the captures and placements of those positions are worth.

use crate::children::{Children, Moves, NO_MOVE, Stray};
use crate::error::VerifyError;
use crate::patch::position_of;
use merels_rules::{Point, Points};
use merels_tables::formations::{Formation, Formations, choices};
use merels_tables::pool::Pool;
use merels_tables::{Grid, GridIndex, Men, Score, TableId, cores};

/// The scores are listed, and written after so many families. That keeps the lists short.
const FAMILIES_IN_BATCH: usize = 256;

/// What the captures and placements of each special position are worth. The other slots have
/// [`NO_MOVE`].
pub struct SpecialExits(Grid);

/// The points on which the men of `formation` have a special move, if those are empty.
fn special_points(id: TableId, formation: &Formation) -> Points {
    let graph = id.set.graph();
    let board = id.set.rules.board();
    let mut points = Points::EMPTY;
    if graph.has_bans(id.material, 0) {
        points = formation.swings().iter().map(|swing| swing.to).collect();
    }
    if graph.has_double_captures(id.material) {
        let is_double = |&point: &Point| board.mills_closed(formation.men, point) > 1;
        points = points
            | (board.points() - formation.men)
                .filter(is_double)
                .collect::<Points>();
    }
    points
}

impl SpecialExits {
    /// Those of the table `id`, if it has special positions.
    pub fn new(id: TableId, children: &Children, pool: &Pool) -> Result<Option<Self>, VerifyError> {
        let graph = id.set.graph();
        if !graph.has_bans(id.material, 0) && !graph.has_double_captures(id.material) {
            return Ok(None);
        }
        let index = GridIndex::new(id.set.rules.board(), id.material.men());
        let mut grid = pool.grid(index).map_err(VerifyError::Memory)?;
        cores::for_each(grid.parts().1.chunks_mut(1 << 21), |slots| {
            slots.fill(NO_MOVE.0)
        });
        Self(grid).valued(id, children, None).map(Some)
    }

    /// The same by depth to capture, for the table `id` in that metric.
    pub fn under_clock(self, id: TableId, children: &Children) -> Result<Self, VerifyError> {
        // Every exit restarts the clock, so only its outcome counts.
        let in_one = |score: Score| match score {
            Score::DRAW | Score::LOST => score,
            _ if score.is_loss() => Score(Score::LOST.0 - 1),
            _ => Score::WIN_IN_ONE,
        };
        let if_fast = crate::bans::if_fast(id.set).map(|score| score.map(in_one));
        self.valued(id, children, Some(&if_fast))
    }

    /// Asks the rules about each special position, unless its present score `settles` the new one.
    fn valued(
        mut self,
        id: TableId,
        children: &Children,
        settles: Option<&[Option<Score>; 256]>,
    ) -> Result<Self, VerifyError> {
        let board = id.set.rules.board();
        let [movers, waiters] = id.material.men();
        let families: Vec<_> = Formations::of(board, movers).families().collect();
        for batch in families.chunks(FAMILIES_IN_BATCH) {
            let grid = &self.0;
            let in_family = |family: &&[Formation]| {
                let mut found = Vec::new();
                for formation in *family {
                    let mover = formation.men;
                    let points = special_points(id, formation);
                    if points.is_empty() {
                        continue;
                    }
                    let all = choices(board.points() - mover, waiters);
                    for waiter in all.filter(|&waiter| !(points - waiter).is_empty()) {
                        let men = Men { mover, waiter };
                        let settled =
                            settles.and_then(|settles| settles[usize::from(grid.get(men).0)]);
                        let score = match settled {
                            Some(score) => score,
                            None => {
                                let position = position_of(id, men);
                                children
                                    .best(&position, Moves::Exits)
                                    .map_err(|Stray| VerifyError::Stray { position })?
                            }
                        };
                        grid.index()
                            .for_each_copy(men, |slot| found.push((slot as u32, score)));
                    }
                }
                Ok::<_, VerifyError>(found)
            };
            let found = cores::try_map(batch, in_family)?;
            let (_, slots) = self.0.parts();
            for (slot, Score(score)) in found.into_iter().flatten() {
                slots[slot as usize] = score;
            }
        }
        Ok(self)
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }
}
