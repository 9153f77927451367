//! The loop over every slot of a grid, on all cores, which the proofs of both metrics share.

use crate::children::{Children, Moves};
use crate::error::VerifyError;
use crate::patch::{PatchWalk, Question};
use merels_rules::Position;
use merels_tables::simd::{Cpu, Portable, Simd};
use merels_tables::{Grid, Ring, Score, Sheet, TableId, cores};

/// One position in so many patches is worked out by the rules' own move generator too.
const SAMPLING: usize = 61;

/// What a judge answers for an entry that its moves contradict. It is no score.
pub const WRONG: Score = Score(0);

/// One pass over a table, which compares slots with their moves. The copies of a position are
/// treated alike, each on its own.
pub struct Sweep<'a> {
    pub id: TableId,
    pub children: &'a Children<'a>,
    pub moves: Moves,
    /// The error for a position that is [`WRONG`], from the score that it holds and that of its
    /// moves.
    pub fault: &'a (dyn Fn(Position, Score, Score) -> VerifyError + Sync),
    /// Is told the slots of each sheet that is done.
    pub finished: &'a (dyn Fn(usize) + Sync),
}

impl Sweep<'_> {
    /// Gives each slot whose score `is_due` what `judge` makes of that score and of the best of its
    /// moves. It stops at the first that is [`WRONG`].
    pub fn over(
        &self,
        grid: &mut Grid,
        is_due: impl Fn(Score) -> bool + Copy + Sync,
        judge: impl Fn(Score, Score) -> Score + Copy + Sync,
    ) -> Result<(), VerifyError> {
        // These two loops become vector instructions, if the closures hold values and not
        // references.
        let due = move |held: &[u8; 64]| {
            let mut mask = [0; 64];
            for lane in 0..64 {
                mask[lane] = if is_due(Score(held[lane])) {
                    u8::MAX
                } else {
                    0
                };
            }
            Portable.pack(Portable.load(&mask))
        };
        let judged = move |held: &[u8; 64], best: &[u8; 64]| {
            let mut scores = *held;
            for lane in 0..64 {
                let Score(judged) = judge(Score(held[lane]), Score(best[lane]));
                scores[lane] = if is_due(Score(held[lane])) {
                    judged
                } else {
                    held[lane]
                };
            }
            scores
        };
        self.patch_by_patch(grid, &due, &judged)
    }

    fn patch_by_patch(
        &self,
        grid: &mut Grid,
        due: &Due,
        judged: &Judged,
    ) -> Result<(), VerifyError> {
        let (index, bytes) = grid.parts();
        let walk = PatchWalk::new(
            Cpu::best(),
            self.id,
            self.children,
            self.moves,
            index.men_of(0),
        );
        let mut sheets = index.layout().split(bytes);
        sheets.sort_by_cached_key(|&(sheet, _)| neighbourhood(sheet));
        let sheets = sheets.into_iter().enumerate();
        cores::try_for_each(sheets, |(nth, (sheet, slots))| {
            self.sheet(&walk, nth, sheet, slots, due, judged)
        })
    }

    fn sheet(
        &self,
        walk: &PatchWalk,
        mut count: usize,
        sheet: Sheet,
        slots: &mut [u8],
        due: &Due,
        judged: &Judged,
    ) -> Result<(), VerifyError> {
        let board = self.id.set.rules.board();

        let rows = slots.as_chunks_mut().0.chunks_exact_mut(sheet.width());
        for (row, patches) in rows.enumerate() {
            let mut questions = Vec::with_capacity(patches.len());
            let mut asked = Vec::with_capacity(patches.len());
            for (column, held) in patches.iter_mut().enumerate() {
                let wanted = due(held);
                if wanted != 0 {
                    count += 1;
                    let sampled =
                        u64::from(count.is_multiple_of(SAMPLING)) << (count / SAMPLING % 64);
                    questions.push(Question {
                        men: sheet.men(board, 8 * row, 8 * column),
                        wanted,
                        sampled,
                    });
                    asked.push(held);
                }
            }
            for ((held, question), best) in asked
                .into_iter()
                .zip(&questions)
                .zip(&walk.best(&questions)?)
            {
                let scores = judged(held, best);
                let wrong = question.wanted
                    & Portable.pack(Portable.eq(Portable.load(&scores), Portable.splat(WRONG.0)));
                if wrong != 0 {
                    let lane = wrong.trailing_zeros() as usize;
                    return Err((self.fault)(
                        walk.position(question.men, lane),
                        Score(held[lane]),
                        Score(best[lane]),
                    ));
                }
                *held = scores;
            }
        }
        (self.finished)(slots.len());
        Ok(())
    }
}

/// What no slide or placement changes. Sheets that agree in it have their children in the same
/// sheets, and find those in the cache.
fn neighbourhood(sheet: Sheet) -> impl Ord {
    let waiters = Ring::new([0, sheet.middle.men()[1]]).leader().0;
    let fewer = sheet.rows.men()[1].min(sheet.columns.men()[1]);
    (waiters, fewer, sheet.rows)
}

/// A bit for each slot of a patch that is due.
type Due<'a> = dyn Fn(&[u8; 64]) -> u64 + Sync + 'a;

/// The new scores of a patch, from its old ones and those of its moves.
type Judged<'a> = dyn Fn(&[u8; 64], &[u8; 64]) -> [u8; 64] + Sync + 'a;
