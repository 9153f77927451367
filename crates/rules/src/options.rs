//! What a user has said about the rules. The input, and then custom, settle the rest.

use crate::{Board, ClockLimit, FromMills, FullBoard, Hands, Rules, RulesError};

/// Any of the options of a rule set. Those that are `None` get their usual value.
///
/// ```
/// use merels_rules::{Board, FromMills, RuleOptions};
///
/// let mut options = RuleOptions::default();
/// options.men = Some("5v4".parse()?);
/// options.from_mills = Some(FromMills::Never);
/// assert_eq!(options.resolve(None)?.board(), Board::Six); // the usual board for so few men
///
/// options.men = Some("9".parse()?);
/// options.board = Some(Board::Six);
/// assert!(options.resolve(None).is_err()); // 18 men on 16 points
/// # Ok::<(), merels_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleOptions {
    /// The men of each side: usually those that the board is named for, and ten in Lasker morris.
    pub men: Option<Hands>,
    /// The board: usually [`Hands::usual_board`].
    pub board: Option<Board>,
    /// Whether three men fly: usually they do, but not on the six-men board.
    pub flying: Option<bool>,
    /// Whether a side with men in hand may slide too.
    pub lasker: Option<bool>,
    /// When a man in a mill may be taken.
    pub from_mills: Option<FromMills>,
    /// What becomes of a full board.
    pub full_board: Option<FullBoard>,
    /// The plies without a capture or placement that draw: usually 100.
    pub clock_limit: Option<ClockLimit>,
}

impl RuleOptions {
    /// These options, and those of `other` where these are silent.
    ///
    /// The men and the board each imply the other, so if these name one, neither is taken from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        let names_game = self.men.is_some() || self.board.is_some();
        self.filled_from(if names_game {
            Self {
                men: None,
                board: None,
                ..other
            }
        } else {
            other
        })
    }

    /// Each of these options, or else that of `other`.
    pub(crate) fn filled_from(self, other: Self) -> Self {
        Self {
            men: self.men.or(other.men),
            board: self.board.or(other.board),
            flying: self.flying.or(other.flying),
            lasker: self.lasker.or(other.lasker),
            from_mills: self.from_mills.or(other.from_mills),
            full_board: self.full_board.or(other.full_board),
            clock_limit: self.clock_limit.or(other.clock_limit),
        }
    }

    /// The rules for an input that shows the board `shown`, or none.
    ///
    /// # Errors
    /// If the men do not fit on the board.
    pub fn resolve(self, shown: Option<Board>) -> Result<Rules, RulesError> {
        let lasker = self.lasker.unwrap_or(false);
        // An input shows the twelve-men board only by having over nine men a side, which Lasker morris has too.
        let shown = shown.filter(|&shown| !(lasker && shown == Board::Twelve));
        let board = self
            .board
            .or(self.men.map(Hands::usual_board))
            .or(shown)
            .unwrap_or(Board::Nine);
        let usual = Rules::usual(board);
        let men = self.men.unwrap_or(if lasker && board != Board::Six {
            Hands::LASKER
        } else {
            usual.men
        });
        if men.total() > board.points().len() {
            return Err(RulesError::Crowded {
                men: men.total(),
                points: board.points().len(),
            });
        }
        Ok(Rules {
            board,
            flying: self.flying.unwrap_or(usual.flying),
            men,
            lasker,
            from_mills: self.from_mills.unwrap_or(usual.from_mills),
            full_board: self.full_board.unwrap_or(usual.full_board),
            clock_limit: self.clock_limit.unwrap_or(usual.clock_limit),
        })
    }
}

impl Rules {
    /// The options that say all of these rules.
    pub fn options(self) -> RuleOptions {
        RuleOptions {
            men: Some(self.men),
            board: Some(self.board),
            flying: Some(self.flying),
            lasker: Some(self.lasker),
            from_mills: Some(self.from_mills),
            full_board: Some(self.full_board),
            clock_limit: Some(self.clock_limit()),
        }
    }
}

impl From<Rules> for RuleOptions {
    fn from(rules: Rules) -> Self {
        rules.options()
    }
}
