//! The question that a search asks: is this position worth at least so much to the side to move?

use merels_tables::{Depth, Metric, Value};

/// The least value that will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal(Value);

impl Goal {
    /// Every position reaches it.
    pub const ANYTHING: Self = Self(Value::Loss(Depth::new(0)));
    /// No position does.
    pub const NOTHING: Self = Self(Value::Win(Depth::new(0)));
    pub const DRAW: Self = Self(Value::Draw);
    /// Slower than any win that a table can hold.
    const ANY_WIN: Self = Self(Value::Win(Depth::new(Depth::MOST.plies() as u16 + 1)));

    /// The values that a position of the placement phase can have, worst first.
    pub fn placement_values(metric: Metric) -> Vec<Value> {
        if metric == Metric::ToCapture {
            return vec![
                Value::Loss(Depth::new(1)),
                Value::Draw,
                Value::Win(Depth::new(1)),
            ];
        }
        let all = (0..=Depth::MOST.plies() as u16).map(|plies| Depth::new(plies).to_end());
        let losses = all.clone().step_by(2);
        let wins = all.skip(1).step_by(2);
        losses.chain([Value::Draw]).chain(wins.rev()).collect()
    }

    /// The best goal that a placement position of this `value` reaches, and the least one that it
    /// misses.
    ///
    /// Every placement restarts the depth to capture, so in that metric only the outcome is asked
    /// for.
    pub fn around(value: Value, metric: Metric) -> [Self; 2] {
        match (value, metric) {
            (Value::Draw, _) => [Self::DRAW, Self::ANY_WIN],
            (Value::Win(depth), Metric::ToEnd) => {
                [Self(value), Self(Value::Win(shifted(depth, -1)))]
            }
            (Value::Loss(depth), Metric::ToEnd) => {
                [Self(value), Self(Value::Loss(shifted(depth, 1)))]
            }
            (Value::Win(_), Metric::ToCapture) => [Self::ANY_WIN, Self::NOTHING],
            (Value::Loss(_), Metric::ToCapture) => [Self::ANYTHING, Self::DRAW],
        }
    }

    /// A placement reaches this goal if, and only if, the other side then misses the one returned.
    pub fn of_reply(self) -> Self {
        match self.0 {
            _ if self == Self::ANY_WIN => Self::DRAW,
            Value::Win(depth) => Self(Value::Loss(depth)),
            Value::Draw => Self::ANY_WIN,
            Value::Loss(depth) => Self(Value::Win(shifted(depth, -2))),
        }
    }

    pub fn is_met_by(self, value: Value) -> bool {
        value >= self.0
    }

    /// Thirteen bits that tell it from any other goal, not all zero.
    pub fn code(self) -> u64 {
        let outcome = self.0.outcome() as u64 + 1;
        outcome << 11 | self.0.depth().map_or(0, |depth| depth.plies() as u64)
    }
}

fn shifted(depth: Depth, plies: i16) -> Depth {
    Depth::new((depth.plies() as u16).saturating_add_signed(plies))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_reaches_a_goal_when_the_reply_misses_its_own() {
        let values = Goal::placement_values(Metric::ToEnd);
        for goal in values
            .iter()
            .flat_map(|&value| Goal::around(value, Metric::ToEnd))
        {
            for &reply in &values {
                let worth = reply.before_move(Metric::ToEnd, true);
                assert_eq!(
                    goal.is_met_by(worth),
                    !goal.of_reply().is_met_by(reply),
                    "{goal:?} after {reply}"
                );
            }
        }
    }

    #[test]
    fn two_goals_pin_one_value() {
        for metric in [Metric::ToEnd, Metric::ToCapture] {
            let values = Goal::placement_values(metric);
            for &value in &values {
                let [reached, missed] = Goal::around(value, metric);
                let between = values
                    .iter()
                    .filter(|&&other| reached.is_met_by(other) && !missed.is_met_by(other));
                assert_eq!(between.collect::<Vec<_>>(), [&value]);
            }
        }
    }
}
