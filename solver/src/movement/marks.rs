//! Flags on the children that matter to a step: those that make a parent win, or that keep it from
//! losing.
//!
//! Flagging means reading a whole table. But a dense step mostly follows another, which has just
//! had every score of that table in hand. So each leaves behind the flags that the next would want.

use super::member::Member;
use super::step::Step;
use crate::error::SolveError;
use crate::grids::Memory;
use merels_tables::bits::Bits;
use merels_tables::simd::Cpu;
use std::ops::RangeInclusive;

/// What a set of flags stands for: the place of a member, and the scores that are flagged in it.
type Wanted = (usize, RangeInclusive<u8>);

/// Sets of flags, each large enough for any member.
pub struct Marks {
    /// Each set, with what it flags. The one to be written over next comes first.
    sets: Vec<(Bits, Option<Wanted>)>,
}

impl Marks {
    /// One set of flags waits for each member, while another is written.
    pub fn new(memory: &dyn Memory, members: &[Member]) -> Result<Self, SolveError> {
        let indexes = members.iter().map(|member| member.grid.index());
        let largest = indexes
            .max_by_key(|index| index.layout().size())
            .expect("a unit has a table");
        let sets = (0..=members.len()).map(|_| Ok((memory.bits(largest)?, None)));
        Ok(Self {
            sets: sets.collect::<Result<_, SolveError>>()?,
        })
    }

    /// Forgets the flags that earlier steps have left, because the scores have changed.
    pub fn forget(&mut self) {
        for (_, flagged) in &mut self.sets {
            *flagged = None;
        }
    }

    /// The flags for `step` in `members[parent]`, and room for those of [`Step::marked_next`],
    /// which the step must fill.
    pub fn flags(
        &mut self,
        cpu: Cpu,
        members: &[Member],
        parent: usize,
        step: Step,
    ) -> (&Bits, &mut Bits) {
        let twin = members.len() - 1 - parent;
        let wanted = Some((twin, step.marked()));
        let ready = self.sets.iter().position(|(_, flagged)| *flagged == wanted);
        let (mut read, _) = self.sets.remove(ready.unwrap_or(0));
        if ready.is_none() {
            read.flag(cpu, members[twin].grid.bytes(), step.marked());
        }
        let (written, _) = self.sets.remove(0);
        self.sets.insert(0, (read, None));
        self.sets
            .push((written, Some((parent, step.marked_next()))));
        let [(read, _), .., (written, _)] = &mut self.sets[..] else {
            unreachable!("two sets have just been put back");
        };
        (read, written)
    }
}
