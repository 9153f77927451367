//! Where an agent chooses an action, and which of its choices are right.

use crate::numbering::{self, Action, Actions};
use merels_probe::{Judge, Outcome, TableError, Value};
use merels_rules::{Move, Points, Position, PositionError, Rules, Side};
use merels_tables::{Material, Men};

/// A point in a game at which an agent chooses one action. Its clock is always 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The start of a turn.
    Move(Position),
    /// The middle of a turn: a mill is closed, and its capture is still to be chosen.
    Capture {
        /// The rules of the game.
        rules: Rules,
        /// The side that captures. The man that closed the mill has arrived, and has left the hand
        /// if he came from there.
        mover: Side,
        /// The side that loses a man.
        waiter: Side,
    },
}

/// Why some numbers are no decision.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecisionError {
    /// A point has this number, which is not 1, 0 or -1.
    #[error(
        "a board has 1 for the mover's men, -1 for the other side's and 0 elsewhere, \
         but this has {0}"
    )]
    Cell(i8),
    /// The board has the wrong number of points.
    #[error(
        "the board has {found} points, but that of {rules} has {}",
        rules.board().points().len()
    )]
    Points {
        /// The points that it has.
        found: usize,
        /// The rules that it was read under.
        rules: Rules,
    },
    /// The decision is said to be a capture, but none can be made.
    #[error("a capture is said to be owed, but the mover has no mill, or no man to take")]
    NoCapture,
    /// The men make no position of these rules.
    #[error(transparent)]
    Position(#[from] PositionError),
}

merels_rules::bad_input!(DecisionError);

/// The legal actions, and those of them that keep the outcome. In a lost position, all do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Masks {
    /// The actions that the rules allow.
    pub legal: Actions,
    /// The legal actions that keep the outcome.
    pub optimal: Actions,
}

impl Masks {
    /// Whether a mistake is possible.
    pub fn is_critical(&self) -> bool {
        self.legal != self.optimal
    }
}

/// The position of these sides, whatever their colours.
fn position(rules: Rules, mover: Side, waiter: Side) -> Result<Position, PositionError> {
    let material = Material {
        board: [mover, waiter].map(|side| side.men.len() as u8),
        hand: [mover.hand, waiter.hand],
    };
    material.position(
        rules,
        Men {
            mover: mover.men,
            waiter: waiter.men,
        },
    )
}

/// The positions after each capture that `mover` may make.
fn captures(
    rules: Rules,
    mover: Side,
    waiter: Side,
) -> impl Iterator<Item = Result<(Action, Position), PositionError>> {
    rules.capturable(waiter.men).map(move |victim| {
        let men = waiter.men - victim;
        let after = position(rules, Side { men, ..waiter }, mover)?;
        Ok((Action::capture(rules.board(), victim), after))
    })
}

impl Decision {
    /// The choice of the capture, once the mill of `legal` is closed.
    pub fn after_mill(position: &Position, legal: Move) -> Self {
        let mover = position.after(legal).waiter();
        Self::Capture {
            rules: position.rules(),
            mover,
            waiter: position.waiter(),
        }
    }

    /// Reads what [`Decision::cells`], [`Decision::hands`] and [`Decision::is_capture`] give.
    pub fn from_numbers(
        rules: Rules,
        cells: impl ExactSizeIterator<Item = i8>,
        hands: [u8; 2],
        is_capture: bool,
    ) -> Result<Self, DecisionError> {
        if cells.len() != rules.board().points().len() {
            return Err(DecisionError::Points {
                found: cells.len(),
                rules,
            });
        }
        let [mut mover, mut waiter] = hands.map(|hand| Side {
            men: Points::EMPTY,
            hand,
        });
        for (cell, point) in cells.zip(numbering::points(rules.board())) {
            match cell {
                1 => mover.men = mover.men | point,
                -1 => waiter.men = waiter.men | point,
                0 => {}
                _ => return Err(DecisionError::Cell(cell)),
            }
        }
        if !is_capture {
            return Ok(Self::Move(position(rules, mover, waiter)?));
        }
        if rules.board().mills(mover.men).is_empty() || rules.capturable(waiter.men).is_empty() {
            return Err(DecisionError::NoCapture);
        }
        // Each capture must leave a valid position.
        for capture in captures(rules, mover, waiter) {
            capture?;
        }
        Ok(Self::Capture {
            rules,
            mover,
            waiter,
        })
    }

    /// Its position, unless it is in the middle of a turn.
    pub fn position(&self) -> Option<Position> {
        if let Self::Move(position) = *self {
            Some(position)
        } else {
            None
        }
    }

    /// The rules of its game.
    pub fn rules(&self) -> Rules {
        match self {
            Self::Move(position) => position.rules(),
            Self::Capture { rules, .. } => *rules,
        }
    }

    /// The side that chooses, and the other.
    pub fn sides(&self) -> [Side; 2] {
        match *self {
            Self::Move(position) => [position.mover(), position.waiter()],
            Self::Capture { mover, waiter, .. } => [mover, waiter],
        }
    }

    /// For each point by its number: 1 for the mover's man, -1 for the other side's, and else 0.
    pub fn cells(&self) -> impl Iterator<Item = i8> + use<> {
        let [mover, waiter] = self.sides();
        let cell = move |point| {
            if mover.men.contains(point) {
                1
            } else if waiter.men.contains(point) {
                -1
            } else {
                0
            }
        };
        numbering::points(self.rules().board()).map(cell)
    }

    /// The men in hand, the mover's first.
    pub fn hands(&self) -> [u8; 2] {
        self.sides().map(|side| side.hand)
    }

    /// Whether it is the choice of a capture.
    pub fn is_capture(&self) -> bool {
        matches!(self, Self::Capture { .. })
    }

    /// Each way to finish the turn: the action that it begins with, and the position that it ends
    /// in.
    pub fn choices(&self) -> Vec<(Action, Position)> {
        match *self {
            Self::Move(position) => {
                let choice = |&legal| (Action::of(position.board(), legal), position.after(legal));
                position.moves().iter().map(choice).collect()
            }
            Self::Capture {
                rules,
                mover,
                waiter,
            } => captures(rules, mover, waiter).flatten().collect(),
        }
    }

    /// The value for the side that chooses. The turn that it is in counts as a whole ply.
    pub fn value(&self, judge: &mut Judge) -> Result<Value, TableError> {
        if let Self::Move(position) = self {
            return judge.value(position);
        }
        let mut best = None;
        for (_, after) in self.choices() {
            let value = judge.value(&after)?.before_move(judge.metric(), true);
            best = Some(best.map_or(value, |best| value.or(best)));
        }
        Ok(best.unwrap_or(Value::Draw))
    }

    /// The outcome for the side that chooses, and its masks. An action that closes a mill is
    /// optimal if at least one of its captures is.
    pub fn masks(&self, judge: &mut Judge) -> Result<(Outcome, Masks), TableError> {
        let choices = self.choices();
        let outcome = match self {
            Self::Move(position) => judge.outcome(position)?,
            Self::Capture { .. } => {
                let mut best = Outcome::Loss;
                for (_, after) in &choices {
                    best = best.max(!judge.outcome(after)?);
                }
                best
            }
        };
        let mut masks = Masks::default();
        for (action, after) in choices {
            masks.legal.insert(action);
            if !masks.optimal.contains(action) && judge.keeps(&after, outcome)? {
                masks.optimal.insert(action);
            }
        }
        Ok((outcome, masks))
    }
}
