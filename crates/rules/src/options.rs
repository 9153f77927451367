//! Turns what a user has said about the rules into a rule set. What he has left open is settled by
//! the input if it can be, and else by custom.

use crate::{Board, Hands, RuleOptions, Rules, RulesError};

impl RuleOptions {
    /// These options, and those of `other` where these are silent.
    ///
    /// The men and the board each imply the other, so if these name one, neither is taken from
    /// `other`.
    #[must_use]
    pub fn or(self, mut other: Self) -> Self {
        if self.men.is_some() || self.board.is_some() {
            other.men = None;
            other.board = None;
        }
        self.filled_from(other)
    }

    /// Whether no option has one value here and another in `other`.
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        self.filled_from(other) == other.filled_from(self)
    }

    /// The rules for an input that shows the board `shown`, or none.
    ///
    /// # Errors
    /// If the men do not fit on the board.
    pub fn resolve(self, shown: Option<Board>) -> Result<Rules, RulesError> {
        let is_lasker = self.lasker == Some(true);
        // An input shows the twelve-men board only by having over nine men a side. Lasker morris
        // has those on the nine-men board.
        let shown = match shown {
            Some(Board::Twelve) if is_lasker => None,
            other => other,
        };
        let board_of_men = self.men.map(Hands::usual_board);
        let board = self.board.or(board_of_men).or(shown).unwrap_or(Board::Nine);

        let mut custom = Rules::usual(board);
        if is_lasker && board != Board::Six {
            custom.men = Hands::LASKER;
        }
        let rules = self.laid_over(custom).simplified();

        let men = rules.men.total();
        let points = board.points().len();
        if men > points {
            return Err(RulesError::Crowded { men, points });
        }
        Ok(rules)
    }
}

impl From<Rules> for RuleOptions {
    fn from(rules: Rules) -> Self {
        rules.options()
    }
}
