//! What the coach says of a whole game, beside its values.

mod habits;
mod remark;

pub use habits::Habits;
pub use remark::Remark;

use crate::error::go_on;
use crate::why::Explanation;
use crate::{Coach, CoachError};
use merels_language::{Message, message};
use merels_play::{Level, Review};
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
    pub fn conclusion(&self, side: Colour) -> Option<Message> {
        self.with_conclusion(message!("accuracy"), side)
    }

    /// The same as a sentence that names the side.
    pub fn conclusion_sentence(&self, side: Colour) -> Option<Message> {
        self.with_conclusion(message!("accuracy-of-side", side = side), side)
    }

    fn with_conclusion(&self, entry: Message, side: Colour) -> Option<Message> {
        let habits = self.habits(side);
        let level = habits.level();
        let entry = entry
            .with("percent", habits.accuracy()?)
            .with("rated", level.is_some())
            .with("number", level.map_or(0, Level::number));
        Some(entry)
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
