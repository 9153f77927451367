//! What the coach says of a whole game, beside its values.

mod habits;
mod remark;

pub use habits::Habits;
pub use remark::Remark;

use crate::error::go_on;
use crate::why::Explanation;
use crate::{Coach, CoachError};
use merels_play::Review;
use merels_rules::{Colour, Game};

pub struct Commentary {
    /// For each ply: why it is a mistake, if it is one.
    pub whys: Vec<Option<Explanation>>,
    /// For each ply: what else is worth saying of it.
    pub remarks: Vec<Option<Remark>>,
    habits: [Habits; 2],
}

impl Commentary {
    pub fn habits(&self, side: Colour) -> Habits {
        self.habits[side as usize]
    }

    /// How `side` has played, if enough of its moves have values: `92% accurate, like Level 6`.
    pub fn conclusion(&self, side: Colour) -> Option<String> {
        let habits = self.habits(side);
        let accuracy = habits.accuracy()?;
        let like = habits.level().map(|level| format!(", like {level}"));
        Some(format!("{accuracy}% accurate{}", like.unwrap_or_default()))
    }
}

impl Coach<'_> {
    /// Comments on `game`, and brings its `review` in line with that. Before each ply, `proceed`
    /// may give up.
    pub fn comment(
        &mut self,
        game: &Game,
        review: &mut Review,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<Commentary, CoachError> {
        let whys = self.explain_mistakes(game, review, &mut proceed)?;
        let mut remarks = Vec::new();
        for (number, ply) in review.plies.iter().enumerate() {
            go_on(&mut proceed)?;
            let is_valued = ply.before.is_some() && ply.after.is_some();
            remarks.push(if is_valued {
                self.remark_on(game, number, ply)?
            } else {
                None
            });
        }
        if let Some((number, trouble)) = self.trouble(game, review)? {
            remarks[number] = Some(trouble);
        }
        Ok(Commentary {
            whys,
            remarks,
            habits: [Colour::White, Colour::Black].map(|side| Habits::of(game, review, side)),
        })
    }
}
