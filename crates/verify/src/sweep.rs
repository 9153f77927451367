//! The loop over every slot of a grid, on all cores, which the proofs of both metrics share.

use crate::children::{Children, Moves};
use crate::error::VerifyError;
use crate::legs::Question;
use crate::patch::{PatchWalk, SheetWalk};
use crate::special::SpecialExits;
use merels_rules::Position;
use merels_tables::pool::Pool;
use merels_tables::simd::{Chunk, Cpu, Simd};
use merels_tables::{Grid, Ring, Score, Sheet, TableId, cores, kernel};

/// What a judge answers for an entry that its moves contradict. It is no score.
pub const WRONG: Score = Score(0);

/// One pass over a table, which compares slots with their moves. The copies of a position are
/// treated alike, each on its own.
pub struct Sweep<'a> {
    pub id: TableId,
    pub children: &'a Children<'a>,
    pub moves: Moves,
    /// It is needed if the table has special positions, and the moves include its exits.
    pub special: Option<&'a SpecialExits>,
    pub pool: &'a Pool,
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
        // The loops over lanes become vector instructions, if the closures hold values and not
        // references.
        let cpu = Cpu::best();
        let due = move |patches: &[Chunk], questions: &mut Vec<Question>| {
            kernel!(cpu, |simd| {
                for (column, held) in patches.iter().enumerate() {
                    let mut mask = [0; 64];
                    for lane in 0..64 {
                        mask[lane] = u8::MAX * u8::from(is_due(Score(held[lane])));
                    }
                    let wanted = simd.pack(simd.load(&mask));
                    if wanted != 0 {
                        questions.push(Question { column, wanted });
                    }
                }
            });
        };
        let judged = move |patches: &mut [Chunk], questions: &[Question], answers: &[Chunk]| {
            kernel!(cpu, |simd| {
                for (nth, (question, best)) in questions.iter().zip(answers).enumerate() {
                    let held = &mut patches[question.column];
                    let mut scores = [0; 64];
                    for lane in 0..64 {
                        scores[lane] = judge(Score(held[lane]), Score(best[lane])).0;
                    }
                    let scores = simd.load(&scores);
                    let wrong = question.wanted & simd.pack(simd.eq(scores, simd.splat(WRONG.0)));
                    if wrong != 0 {
                        return Err((nth, wrong.trailing_zeros() as usize));
                    }
                    let is_wanted = simd.unpack(question.wanted);
                    *held = simd.store(simd.select(is_wanted, scores, simd.load(held)));
                }
                Ok(())
            })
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
            self.pool,
        )?;
        let mut sheets = index.layout().split(bytes);
        sheets.sort_by_cached_key(|&(sheet, _)| neighbourhood(sheet));
        let sheets = sheets.into_iter().enumerate();
        cores::try_for_each(sheets, |(nth, (sheet, slots))| {
            let special = self.special.map_or(&[][..], |special| {
                &special.bytes()[index.layout().place(sheet)]
            });
            self.sheet(walk.sheet(sheet, nth, special), sheet, slots, due, judged)
        })
    }

    fn sheet(
        &self,
        mut walk: SheetWalk,
        sheet: Sheet,
        slots: &mut [u8],
        due: &Due,
        judged: &Judged,
    ) -> Result<(), VerifyError> {
        let mut questions = Vec::with_capacity(sheet.width());
        let rows = slots.as_chunks_mut().0.chunks_exact_mut(sheet.width());
        for (row, patches) in rows.enumerate() {
            questions.clear();
            due(patches, &mut questions);
            if questions.is_empty() {
                continue;
            }
            let answers = walk.best(row, &questions)?;
            if let Err((nth, lane)) = judged(patches, &questions, answers) {
                let column = questions[nth].column;
                let held = Score(patches[column][lane]);
                let best = Score(answers[nth][lane]);
                return Err((self.fault)(walk.position(row, column, lane), held, best));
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

/// Adds a question for each patch of a row in which some slots are due.
type Due<'a> = dyn Fn(&[Chunk], &mut Vec<Question>) + Sync + 'a;

/// Gives the patches of a row their new scores, from the answers to their questions. Its error is
/// the first question and lane that is wrong.
type Judged<'a> =
    dyn Fn(&mut [Chunk], &[Question], &[Chunk]) -> Result<(), (usize, usize)> + Sync + 'a;
