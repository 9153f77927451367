//! One table of a pair, with all that retrograde analysis keeps beside its grid.

use super::agenda::Agenda;
use super::balance::Gauge;
use super::frontier::Frontier;
use super::routes::Batch;
use super::step::Step;
use super::tail::Tail;
use super::waiting::{self, Waiting};
use crate::code;
use crate::sweep::Action;
use merels_tables::kernel;
use merels_tables::simd::{Cpu, Simd};
use merels_tables::values::Values;
use merels_tables::{Depth, Score, cores};

/// One of the tables while it is solved. In a slice of members, the twin of the first is the last.
pub struct Member {
    pub grid: Values,
    /// Whether its mover slides or flies.
    pub action: Action,
    pub batches: Vec<Batch>,
    /// The agendas of the wins and of the losses.
    pub agendas: [Agenda; 2],
    pub waiting: Vec<Waiting>,
    pub tail: Tail,
    /// The wins and the losses that were found at the last depth.
    pub last: [Frontier; 2],
    pub gauge: Gauge,
}

impl Member {
    /// Before a `step` of the tail: gives its score to the seeds that fall due at `depth`.
    pub fn sow(&mut self, depth: Depth, step: Step) {
        let agenda = &mut self.agendas[step.kind()];
        let has_sown = self.tail.sow(&mut self.grid, agenda, depth, step);
        if has_sown && matches!(step, Step::Loss { .. }) {
            waiting::hold_again(&mut self.waiting, &mut self.grid, Score(step.score()));
        }
    }

    /// After a `step` of the tail: lists the positions that it has decided at `depth`.
    pub fn reap(&mut self, depth: Depth, step: Step) {
        self.tail
            .reap(&self.grid, &self.last[step.kind()], depth, step);
    }

    /// The finished table. A position that is still undecided is drawn.
    pub fn close(self, cpu: Cpu) -> Values {
        let mut grid = self.grid;
        let (_, slots) = grid.parts();
        cores::for_each(slots.chunks_mut(1 << 20), |slots| {
            kernel!(cpu, |simd| {
                for slots in slots.as_chunks_mut().0 {
                    simd.read_on(slots);
                    let scores = simd.load(slots);
                    *slots = simd.store(simd.select(
                        simd.within(scores, &code::ALL),
                        simd.splat(Score::DRAW.0),
                        scores,
                    ));
                }
            });
        });
        self.tail.finish(&mut grid);
        grid
    }
}

/// Before `step` is taken in `members[parent]`: gives their scores to the waiting positions whose
/// idle mills it decides.
pub fn release_waiting(members: &mut [Member], parent: usize, step: Step) {
    let all = std::mem::take(&mut members[parent].waiting);
    let children = &members[members.len() - 1 - parent].grid;
    let (decided, undecided) = waiting::partition(all, children, step);
    let member = &mut members[parent];
    member.waiting = undecided;
    let agenda = &mut member.agendas[step.kind()];
    waiting::release(decided, &mut member.grid, agenda, step);
}
