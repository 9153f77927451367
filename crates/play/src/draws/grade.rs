//! The grade of one drawing move.
//!
//! Both sides play as the model does. The search follows their likeliest sound lines for a few
//! turns, and adds up each side's chances to go wrong, given that the other does not. What the
//! effort leaves unsearched is estimated from how the position looks.

use super::forecast::Forecaster;
use super::model::{CERTAIN, Chance, prospects};
use crate::effort::Halt;
use crate::evaluation::Eval;
use merels_rules::Position;
use std::fmt;

/// The plies after the move that a grade is about: three turns of each side.
const PLIES: usize = 6;
/// So many positions are searched whatever they cost: one for each side.
const LEAST_POSITIONS: usize = 2;
/// How often a mistake that the model foresees is made. People find moves that it does not.
const TRUST: Chance = CERTAIN * 9 / 10;
/// A chance from which a draw counts as testing or as dangerous, in thousandths.
const HIGH: u16 = 400;

/// What a drawing move means for people. It is an estimate, where the draw itself is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grade {
    /// In thousandths.
    risk: u16,
    pressure: u16,
}

/// A [`Grade`] in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawKind {
    /// Neither side is likely to go wrong.
    Safe,
    /// Only the opponent is.
    Testing,
    /// The side that makes the move is.
    Dangerous,
}

impl DrawKind {
    /// The word, in lower case.
    pub const fn name(self) -> &'static str {
        ["safe", "testing", "dangerous"][self as usize]
    }
}

impl Grade {
    /// The chance that the move's maker gives the draw away within his next three turns.
    pub fn risk(self) -> f64 {
        f64::from(self.risk) / 1000.0
    }

    /// The same for his opponent.
    pub fn pressure(self) -> f64 {
        f64::from(self.pressure) / 1000.0
    }

    /// Both chances in a word.
    pub fn kind(self) -> DrawKind {
        if self.risk >= HIGH {
            DrawKind::Dangerous
        } else if self.pressure >= HIGH {
            DrawKind::Testing
        } else {
            DrawKind::Safe
        }
    }

    /// Greater is better.
    pub(super) fn merit(self) -> (bool, i32) {
        let lead = i32::from(self.pressure) - i32::from(self.risk);
        (self.kind() != DrawKind::Dangerous, lead)
    }
}

impl fmt::Display for Grade {
    /// As in `testing: risk 12%, pressure 64%`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let percent = |thousandths: u16| (thousandths + 5) / 10;
        let risk = percent(self.risk);
        let pressure = percent(self.pressure);
        write!(
            f,
            "{}: risk {risk}%, pressure {pressure}%",
            self.kind().name()
        )
    }
}

/// The end of a sound line that has yet to be followed. Sides are counted from the opponent, whose
/// turn comes first.
struct Tip {
    position: Position,
    ply: usize,
    /// The chance of this line among the sound ones.
    reach: Chance,
    /// For each side, the chance that it has not gone wrong on the way.
    held: [Chance; 2],
    /// What the side to move is thought to have.
    worth: Eval,
}

impl Tip {
    /// What following it may add. A later mistake is foreseen less well.
    fn promise(&self) -> Chance {
        let [first, second] = self.held;
        self.reach * (first + second) / (self.ply as Chance + 3)
    }

    /// The chance that `side` goes wrong further along this line, without a search.
    fn estimate(&self, side: usize) -> Chance {
        let is_to_move = self.ply % 2 == side;
        let worth = if is_to_move { self.worth } else { -self.worth };
        // Mistakes are about three times as rare once the men slide.
        let turns_to_go_wrong = if self.position.is_placing() { 4 } else { 12 };
        let each_turn = prospects(worth) / turns_to_go_wrong;
        let turns = (self.ply..PLIES).filter(|ply| ply % 2 == side);
        let holds = turns.fold(CERTAIN, |holds, _| holds * (CERTAIN - each_turn) / CERTAIN);
        self.share(side, CERTAIN - holds)
    }

    /// What it adds to the grade that `side` goes wrong here with this `chance`.
    fn share(&self, side: usize, chance: Chance) -> Chance {
        self.reach * self.held[side] / CERTAIN * chance / CERTAIN
    }
}

/// Grades the move that has led to the drawn `position`, in about so many `nodes`.
pub fn grade(forecaster: &mut Forecaster, position: Position, nodes: u64) -> Result<Grade, Halt> {
    let mut tips = vec![Tip {
        position,
        ply: 0,
        reach: CERTAIN,
        held: [CERTAIN; 2],
        worth: 0,
    }];
    let mut mistakes = [0; 2];
    let mut searched = 0;
    while searched < LEAST_POSITIONS || forecaster.nodes() < nodes {
        let Some(next) = (0..tips.len()).max_by_key(|&nth| tips[nth].promise()) else {
            break;
        };
        let tip = tips.swap_remove(next);
        let side = tip.ply % 2;
        let forecast = forecaster.forecast(&tip.position)?;
        searched += 1;
        let blunder = forecast.blunder * TRUST / CERTAIN;
        mistakes[side] += tip.share(side, blunder);
        if tip.ply + 1 == PLIES {
            continue;
        }
        let mut held = tip.held;
        held[side] = held[side] * (CERTAIN - blunder) / CERTAIN;
        let mut sound = forecast.sound.clone();
        if sound.is_empty() {
            // He will go wrong, but the other side's chances are those if he does not.
            let unlikely = forecaster.first_sound(&tip.position, &forecast.view.moves)?;
            sound.extend(unlikely.map(|play| (play, CERTAIN)));
        }
        let total: Chance = sound.iter().map(|&(_, chance)| chance).sum();
        for (play, chance) in sound {
            let position = tip.position.after(play);
            if position.ending().is_none() && position.has_time_for(1) {
                tips.push(Tip {
                    position,
                    ply: tip.ply + 1,
                    reach: tip.reach * chance / total,
                    held,
                    worth: -forecast.view.worth,
                });
            }
        }
    }
    let in_thousandths = |side: usize| {
        let unsearched: Chance = tips.iter().map(|tip| tip.estimate(side)).sum();
        ((mistakes[side] + unsearched) * 1000 / CERTAIN) as u16
    };
    Ok(Grade {
        risk: in_thousandths(1),
        pressure: in_thousandths(0),
    })
}
