//! The games that people know by a name.

use crate::quote::excerpt;
use crate::{
    ClockLimit, FromMills, FullBoard, Hands, LaskerFlying, RuleOptions, Rules, RulesError,
    SwingBack,
};
use std::{fmt, str::FromStr};

/// Twelve men with the ban, and with so many `plies` on the clock where a side has three.
const fn morabaraba(plies: u8) -> Rules {
    Rules {
        swing_back: SwingBack::Banned,
        endgame_clock: ClockLimit(plies),
        ..Rules::TWELVE
    }
}

/// The rules of Mind Sports South Africa allow ten moves each, and Sanmill ten in all.
const MORABARABA: Rules = morabaraba(20);
pub(crate) const SANMILL_MORABARABA: Rules = morabaraba(10);

/// A known game: what `--rules NAME` chooses.
///
/// ```
/// use merels_rules::{NamedRules, RuleOptions, Rules};
///
/// let lasker: NamedRules = "lasker".parse()?;
/// assert_eq!(lasker.rules.to_string(), "ten men with flying (Lasker morris)");
/// assert_eq!(NamedRules::of(Rules::TWELVE).map(|named| named.name), Some("twelve"));
///
/// let mut changes = RuleOptions::default();
/// changes.flying = Some(false);
/// let changed = lasker.with(changes).resolve(None)?;
/// assert_eq!(changed.to_string(), "ten men without flying (Lasker morris)");
/// # Ok::<(), merels_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedRules {
    /// The word that chooses it, such as `old-german`.
    pub name: &'static str,
    /// What a menu calls it.
    pub title: &'static str,
    /// How it differs from nine men's morris.
    pub difference: &'static str,
    /// Its rules.
    pub rules: Rules,
}

impl NamedRules {
    /// Every known game, nine men first.
    pub const ALL: &[Self] = &[
        Self::new("nine", "Nine men's morris", "the usual game", Rules::NINE),
        Self::new(
            "six",
            "Six men's morris",
            "six men who do not fly",
            Rules::SIX,
        ),
        Self::new(
            "twelve",
            "Twelve men's morris",
            "twelve men, with diagonals",
            Rules::TWELVE,
        ),
        Self::new(
            "lasker",
            "Lasker morris",
            "ten men, who place or slide",
            Rules {
                men: Hands::LASKER,
                lasker: true,
                ..Rules::NINE
            },
        ),
        Self::new(
            "morabaraba",
            "Morabaraba",
            "twelve, a ban, a short clock",
            MORABARABA,
        ),
        Self::new(
            "five",
            "Five men's morris",
            "five men who do not fly",
            Rules {
                men: Hands::each(5),
                ..Rules::SIX
            },
        ),
        Self::new(
            "ten",
            "Ten men's morris",
            "ten men",
            Rules {
                men: Hands::each(10),
                ..Rules::NINE
            },
        ),
        Self::new(
            "eleven",
            "Eleven men's morris",
            "eleven men, with diagonals",
            Rules {
                men: Hands::each(11),
                ..Rules::TWELVE
            },
        ),
        Self::new(
            "old-german",
            "Old German rules",
            "men in mills are never taken",
            Rules {
                from_mills: FromMills::Never,
                ..Rules::NINE
            },
        ),
        Self::new(
            "sanmill-twelve",
            "Sanmill's twelve men",
            "twelve; a full board loses",
            Rules {
                full_board: FullBoard::Loss,
                ..Rules::TWELVE
            },
        ),
        Self::new(
            "sanmill-morabaraba",
            "Sanmill's Morabaraba",
            "morabaraba, a shorter clock",
            SANMILL_MORABARABA,
        ),
        Self::new(
            "sanmill-lasker",
            "Sanmill's Lasker morris",
            "lasker; placing bars flying",
            Rules {
                men: Hands::LASKER,
                lasker: true,
                lasker_flying: LaskerFlying::EmptyHand,
                ..Rules::NINE
            },
        ),
    ];

    const fn new(
        name: &'static str,
        title: &'static str,
        difference: &'static str,
        rules: Rules,
    ) -> Self {
        Self {
            name,
            title,
            difference,
            rules,
        }
    }

    /// The game that has exactly these `rules`, if one has.
    pub fn of(rules: Rules) -> Option<Self> {
        Self::ALL.iter().copied().find(|named| named.rules == rules)
    }

    /// The options of this game, but for those that `changes` sets.
    ///
    /// Lasker's rule and the old German one are played on any board. So if `changes` gives those
    /// games other men, they get the usual board for so many men. The other games keep their own
    /// board.
    pub fn with(self, changes: RuleOptions) -> RuleOptions {
        // If `changes` names the men or the board, flying is left to the custom of that board.
        let names_game = changes.men.is_some() || changes.board.is_some();
        let own = RuleOptions {
            flying: (!names_game).then_some(self.rules.flying),
            ..self.rules.options()
        };
        let suits_any_board = self.rules.lasker || self.rules.from_mills != FromMills::LastResort;
        if suits_any_board {
            changes.or(own)
        } else {
            changes.filled_from(own)
        }
    }
}

impl fmt::Display for NamedRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for NamedRules {
    type Err = RulesError;

    /// Reads a name, in any case.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let is_meant = |named: &&Self| named.name.eq_ignore_ascii_case(text.trim());
        if let Some(named) = Self::ALL.iter().find(is_meant) {
            return Ok(*named);
        }
        let names: Vec<&str> = Self::ALL.iter().map(|named| named.name).collect();
        Err(RulesError::Word {
            option: "rules",
            text: excerpt(text),
            allowed: names.join(", "),
        })
    }
}
