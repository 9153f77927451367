//! The positions with a ban, which no file holds.
//!
//! Each is given the best of its moves, which the rules list. Those lead to proved tables, or to
//! bans that are finished already: first come the mover's bans of a unit, and then the waiter's,
//! alone and with the mover's.

use crate::children::{Children, Moves, Stray};
use crate::error::VerifyError;
use crate::patch::position_of;
use merels_rules::{Position, Swing};
use merels_tables::bans::{BanIndex, Family};
use merels_tables::formations::choices;

use merels_tables::pool::{Buffer, Pool};
use merels_tables::{Grid, Material, Men, Metric, Score, TableId, TableSet, cores};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The scores of one table's positions with a ban.
#[derive(Default)]
pub struct BanScores {
    /// Where the mover alone is banned, and where the waiter is.
    sides: [Option<(BanIndex, Buffer)>; 2],
    /// Where both are, unless the mover's ban alone gives the same score.
    of_both: FxHashMap<u64, Score>,
}

/// The bans of the tables at hand.
pub type AllBans = BTreeMap<Material, BanScores>;

impl BanScores {
    /// The score of a position of its table that has a ban, unless that is not finished.
    #[inline(always)]
    pub fn get(&self, position: &Position) -> Option<Score> {
        let Men { mover, waiter } = Men::of(position);
        match position.bans() {
            [Some(own), theirs] => {
                let (index, scores) = self.sides[0].as_ref()?;
                let block = index.block(mover, own);
                let slot = block.slot(waiter);
                let of_both =
                    theirs.and_then(|theirs| self.of_both.get(&block.with_both(slot, theirs)));
                Some(of_both.copied().unwrap_or(Score(scores[slot])))
            }
            [None, theirs] => {
                let (index, scores) = self.sides[1].as_ref()?;
                Some(Score(scores[index.block(waiter, theirs?).slot(mover)]))
            }
        }
    }
}

/// By a score to the end: one by depth to capture with the same result at the clocks 0 and 1, if
/// it is too fast for the clock to matter. The true depth to capture may be less.
pub fn if_fast(set: TableSet) -> [Option<Score>; 256] {
    std::array::from_fn(|score| {
        let score = Score(score as u8);
        let value = score.value(Metric::ToEnd);
        let is_fast = value
            .depth()
            .is_none_or(|depth| set.rules.shortest_clock().allows(depth.plies() + 1));
        Score::of(value, Metric::ToCapture).filter(|_| is_fast && score.is_valid())
    })
}

/// Finds the scores of one table's bans.
struct Valuer<'a> {
    id: TableId,
    children: Children<'a>,
    /// In a proof of the clock: their scores to the end, which settle most of them.
    to_end: Option<&'a BanScores>,
    if_fast: [Option<Score>; 256],
}

impl Valuer<'_> {
    #[inline]
    fn score(&self, position: &Position, to_end: Option<Score>) -> Result<Score, VerifyError> {
        if let Some(score) = to_end.and_then(|Score(score)| self.if_fast[usize::from(score)]) {
            return Ok(score);
        }
        let position = *position;
        self.children
            .best(&position, Moves::All)
            .map_err(|Stray| VerifyError::Stray { position })
    }

    /// Adds to `of_both` each ban that the mover of `position` can be under, if it changes anything.
    /// The waiter is under the ban `theirs`, and `own` has the mover's bans.
    fn add_both(
        &self,
        position: &Position,
        theirs: Swing,
        (index, scores): &(BanIndex, Buffer),
        of_both: &mut Vec<(u64, Score)>,
    ) -> Result<(), VerifyError> {
        let Men { mover, waiter } = Men::of(position);
        for swing in position
            .board()
            .swings(mover)
            .filter(|swing| !waiter.contains(swing.to))
        {
            let banned = position.with_ban(swing).expect("it has that swing");
            let score = self.score(&banned, self.to_end.and_then(|to_end| to_end.get(&banned)))?;
            index.for_each_copy(mover, swing, |block| {
                let slot = block.slot(waiter);
                if Score(scores[slot]) != score {
                    of_both.push((block.with_both(slot, theirs), score));
                }
            });
        }
        Ok(())
    }

    /// Fills the slots of a `family` in which `side` is banned. If the mover's bans are given, it
    /// lists the positions with both.
    fn family(
        &self,
        side: usize,
        family: Family,
        of_mover: Option<&(BanIndex, Buffer)>,
    ) -> Result<Vec<(u64, Score)>, VerifyError> {
        let points = self.id.set.rules.board().points();
        let to_end = self.to_end.and_then(|to_end| to_end.sides[side].as_ref());
        let mut of_both = Vec::new();
        let mut slots = (family.start..).zip(family.slots);
        for formation in family.formations {
            for &swing in formation.swings() {
                let others = choices(
                    points - formation.men - swing.to,
                    self.id.material.men()[1 - side],
                );
                for (others, (slot, score)) in others.zip(&mut slots) {
                    let men = Men {
                        mover: formation.men,
                        waiter: others,
                    };
                    let men = if side == 0 { men } else { men.swapped() };
                    let position = position_of(self.id, men)
                        .with_ban(swing)
                        .expect("it has that swing");
                    *score = self
                        .score(&position, to_end.map(|(_, scores)| Score(scores[slot])))?
                        .0;
                    if let Some(of_mover) = of_mover {
                        self.add_both(&position, swing, of_mover, &mut of_both)?;
                    }
                }
            }
        }
        Ok(of_both)
    }
}

/// Adds the bans of a `unit` of `set` to `all`, which has those beneath it. The tables of the unit
/// and those beneath are `at_hand`.
///
/// In a proof of the clock, their scores `to_end` are given too.
pub fn add_unit<'a>(
    set: TableSet,
    unit: &[Material],
    at_hand: &(dyn Fn(Material) -> Option<&'a Grid> + Sync),
    all: &mut AllBans,
    to_end: Option<&AllBans>,
    pool: &Pool,
) -> Result<(), VerifyError> {
    for side in 0..2 {
        for &material in unit
            .iter()
            .filter(|&&material| set.graph().has_bans(material, side))
        {
            let men = material.men();
            let index = BanIndex::new(set.rules.board(), men[side], men[1 - side]);
            let mut scores = pool.buffer(index.size()).map_err(VerifyError::Memory)?;
            let valuer = Valuer {
                id: set.table(material),
                children: Children::new(set, material, at_hand).with_bans(all),
                to_end: to_end.and_then(|to_end| to_end.get(&material)),
                if_fast: if_fast(set),
            };
            let of_mover = all.get(&material).and_then(|own| own.sides[0].as_ref());
            let of_both = cores::try_map(index.split(&mut scores), |family| {
                valuer.family(side, family, of_mover)
            })?;

            let own = all.entry(material).or_default();
            own.sides[side] = Some((index, scores));
            own.of_both.reserve(of_both.iter().map(Vec::len).sum());
            own.of_both.extend(of_both.into_iter().flatten());
        }
    }
    Ok(())
}
