//! Where an agent chooses an action, and which of its choices are right.

use crate::numbering::{self, Action, Actions};
use merels_probe::{Judge, Outcome, TableError, Value};
use merels_rules::{Move, Point, Points, Position, PositionError, Rules, Side, Swing, SwingBack};
use merels_tables::{Material, Men};

/// A point in a game at which an agent chooses one action. Its clock is always 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The start of a turn.
    Move(Position),
    /// The middle of a turn: a mill is closed, and a capture is still to be chosen.
    Capture {
        /// The rules of the game.
        rules: Rules,
        /// The side that captures. The man that closed the mill has arrived, and has left the hand
        /// if he came from there.
        mover: Side,
        /// The side that loses a man.
        waiter: Side,
        /// The captures that are still to be made, this one included.
        owed: u8,
        /// The bans that the mover and the waiter will have, unless a capture lifts one.
        bans: [Option<Swing>; 2],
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
    /// The decision is said to have more captures than its mills and the rules give.
    #[error("{0} captures are said to be owed, but the mover's mills give fewer under these rules")]
    TooManyCaptures(u8),
    /// A ban has this number, which is neither -1 nor a swing of its side.
    #[error(
        "a ban is -1, or the action of a slide from one of its side's mills into another, but this is {0}"
    )]
    Ban(i16),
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

/// The ban that the action with this `number` stands for, on the side with these `men`.
fn ban(
    rules: Rules,
    number: i16,
    men: Points,
    others: Points,
) -> Result<Option<Swing>, DecisionError> {
    if number == -1 {
        return Ok(None);
    }
    if rules.swing_back() != SwingBack::Banned {
        return Err(PositionError::BanWithoutRule.into());
    }
    let board = rules.board();
    let play = usize::try_from(number)
        .ok()
        .and_then(|number| numbering::move_of(board, number, &[]));
    let swing = play.and_then(|play| {
        Some(Swing {
            from: play.from?,
            to: play.to,
        })
    });
    match swing {
        Some(swing) if board.has_swing(men, swing) && !others.contains(swing.to) => Ok(Some(swing)),
        _ => Err(DecisionError::Ban(number)),
    }
}

/// The position after each way for `mover` to make the captures that he is `owed`, with the first
/// man that it takes.
fn captures(
    rules: Rules,
    mover: Side,
    waiter: Side,
    owed: u8,
) -> Result<Vec<(Point, Position)>, PositionError> {
    let mut ends = Vec::new();
    for victim in rules.capturable(waiter.men) {
        let waiter = Side {
            men: waiter.men - victim,
            ..waiter
        };
        let mut later = Vec::new();
        if owed > 1 && waiter.total() >= 3 {
            later = captures(rules, mover, waiter, owed - 1)?;
        }
        if later.is_empty() {
            ends.push((victim, position(rules, waiter, mover)?));
        }
        ends.extend(later.into_iter().map(|(_, end)| (victim, end)));
    }
    Ok(ends)
}

impl Decision {
    /// The choice of the next capture, once the move has been `begun` with a mill and any earlier
    /// captures.
    pub fn after_mill(position: &Position, begun: Move) -> Self {
        let now = position.after(begun);
        // The mover's ban comes with any capture, and the waiter's lasts until one lifts it.
        let own = match position.rules().swing_back() {
            SwingBack::Free => None,
            _ => position
                .completions(begun)
                .first()
                .and_then(|&whole| position.after(whole).bans()[1]),
        };
        Self::Capture {
            rules: position.rules(),
            mover: now.waiter(),
            waiter: now.mover(),
            owed: position.captures_owed(begun) as u8,
            bans: [own, now.bans()[0]],
        }
    }

    /// Reads what [`Decision::cells`], [`Decision::hands`], [`Decision::owed`] and
    /// [`Decision::ban_actions`] give.
    pub fn from_numbers(
        rules: Rules,
        cells: impl ExactSizeIterator<Item = i8>,
        hands: [u8; 2],
        owed: u8,
        ban_actions: [i16; 2],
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
        let bans = [
            ban(rules, ban_actions[0], mover.men, waiter.men)?,
            ban(rules, ban_actions[1], waiter.men, mover.men)?,
        ];
        if owed == 0 {
            let mut bans = bans.into_iter().flatten();
            let position = position(rules, mover, waiter)?;
            return Ok(Self::Move(bans.try_fold(position, Position::with_ban)?));
        }
        if rules.board().mills(mover.men).is_empty() || rules.capturable(waiter.men).is_empty() {
            return Err(DecisionError::NoCapture);
        }
        let mills = |man| rules.board().mills_closed(mover.men - man, man);
        let most = mover
            .men
            .map(mills)
            .max()
            .unwrap_or(0)
            .min(rules.most_captures(mover.men.len(), true));
        if usize::from(owed) > most {
            return Err(DecisionError::TooManyCaptures(owed));
        }
        // Each capture must leave a valid position.
        captures(rules, mover, waiter, owed)?;
        Ok(Self::Capture {
            rules,
            mover,
            waiter,
            owed,
            bans,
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
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = i8> + use<> {
        let board = self.rules().board();
        let [mover, waiter] = self.sides();
        let own = numbering::flags(board, mover.men);
        let other = numbering::flags(board, waiter.men);
        let cells: [i8; 24] = std::array::from_fn(|at| i8::from(own[at]) - i8::from(other[at]));
        cells.into_iter().take(board.points().len())
    }

    /// The men in hand, the mover's first.
    pub fn hands(&self) -> [u8; 2] {
        self.sides().map(|side| side.hand)
    }

    /// Whether it is the choice of a capture.
    pub fn is_capture(&self) -> bool {
        matches!(self, Self::Capture { .. })
    }

    /// The captures that are still to be made in its turn, which is 0 at the start of one.
    pub fn owed(&self) -> u8 {
        match *self {
            Self::Move(_) => 0,
            Self::Capture { owed, .. } => owed,
        }
    }

    /// The bans of the side that chooses, and of the other.
    pub fn bans(&self) -> [Option<Swing>; 2] {
        match *self {
            Self::Move(position) => position.bans(),
            Self::Capture { bans, .. } => bans,
        }
    }

    /// The action that each of those forbids on its side's next turn, or -1.
    pub fn ban_actions(&self) -> [i16; 2] {
        numbering::of_bans(self.rules().board(), self.bans())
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
                owed,
                bans,
            } => {
                let with_ban = |end: Position, ban| end.with_ban(ban).unwrap_or(end);
                let choice = |(victim, end)| {
                    (
                        Action::capture(rules.board(), victim),
                        bans.into_iter().flatten().fold(end, with_ban),
                    )
                };
                captures(rules, mover, waiter, owed)
                    .into_iter()
                    .flatten()
                    .map(choice)
                    .collect()
            }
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
