//! The values that the options of a rule set can have.

use crate::quote::excerpt;
use crate::{Board, Colour, RulesError};
use std::{fmt, ops::RangeInclusive, str::FromStr};

/// The plies without a capture or placement after which the game is usually drawn.
///
/// No position's clock is higher, though [`Rules::clock_limit`](crate::Rules::clock_limit) may be
/// lower, or none.
pub const CLOCK_LIMIT: usize = 100;

/// The men that White and Black start with. Its text is `9`, or `9v8` if they differ.
///
/// ```
/// # use merels_rules::{Colour, Hands};
/// let handicap: Hands = "9v8".parse()?;
/// assert_eq!(handicap.of(Colour::Black), 8);
/// assert!(Hands::new(2, 9).is_err());
/// # Ok::<(), merels_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hands([u8; 2]);

impl Hands {
    const ALLOWED: RangeInclusive<usize> = 3..=12;
    pub(crate) const LASKER: Self = Self::each(10);

    pub(crate) const fn each(men: u8) -> Self {
        Self([men; 2])
    }

    /// So many men for White and for Black.
    ///
    /// # Errors
    /// Unless each has 3 to 12.
    pub fn new(white: usize, black: usize) -> Result<Self, RulesError> {
        for men in [white, black] {
            if !Self::ALLOWED.contains(&men) {
                return Err(RulesError::Men(men.to_string()));
            }
        }
        Ok(Self([white as u8, black as u8]))
    }

    /// Those of the game that `board` is named for.
    pub const fn usual(board: Board) -> Self {
        Self([board.men() as u8; 2])
    }

    /// The men of `colour`.
    #[inline]
    pub const fn of(self, colour: Colour) -> usize {
        self.0[colour as usize] as usize
    }

    /// The men of both sides together.
    pub const fn total(self) -> usize {
        (self.0[0] + self.0[1]) as usize
    }

    /// Whether both sides have as many.
    #[inline]
    pub const fn are_equal(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// The board on which so many men are usually played.
    pub fn usual_board(self) -> Board {
        match self.0[0].max(self.0[1]) {
            ..=6 => Board::Six,
            7..=10 => Board::Nine,
            11.. => Board::Twelve,
        }
    }
}

impl fmt::Display for Hands {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self([white, black]) = self;
        if self.are_equal() {
            write!(f, "{white}")
        } else {
            write!(f, "{white}v{black}")
        }
    }
}

impl FromStr for Hands {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (white, black) = text.split_once(['v', 'V']).unwrap_or((text, text));
        let number = |side: &str| {
            side.trim()
                .parse()
                .map_err(|_| RulesError::Men(excerpt(text)))
        };
        Self::new(number(white)?, number(black)?)
    }
}

/// The plies without a capture or placement after which the game is drawn. Its text is `100`, or
/// `none`.
///
/// ```
/// # use merels_rules::ClockLimit;
/// let short: ClockLimit = "50".parse()?;
/// assert!(short.allows(50) && !short.allows(51));
/// assert_eq!("none".parse::<ClockLimit>()?.plies(), None);
/// # Ok::<(), merels_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClockLimit(pub(crate) u8);

impl ClockLimit {
    /// The 100-ply rule.
    pub const USUAL: Self = Self(CLOCK_LIMIT as u8);
    /// That of the game without a clock, which Gasser and Malom solved.
    pub const NONE: Self = Self(u8::MAX);

    /// The limit of so many `plies`.
    ///
    /// # Errors
    /// Unless they are from 2 to 100.
    pub fn new(plies: usize) -> Result<Self, RulesError> {
        match plies {
            2..=CLOCK_LIMIT => Ok(Self(plies as u8)),
            _ => Err(RulesError::ClockLimit(plies.to_string())),
        }
    }

    /// Its plies, unless the game has no clock.
    #[inline]
    pub const fn plies(self) -> Option<usize> {
        if self.0 == Self::NONE.0 {
            None
        } else {
            Some(self.0 as usize)
        }
    }

    /// Whether a capture, a placement or the end of the game is in time if it comes with ply number
    /// `plies`.
    #[inline]
    pub fn allows(self, plies: usize) -> bool {
        self.plies().is_none_or(|limit| plies <= limit)
    }

    /// Where a position's clock stops. Without a limit it stops at 100 too, so that its text stays
    /// valid.
    #[inline]
    pub(crate) fn highest_clock(self) -> u8 {
        self.0.min(Self::USUAL.0)
    }
}

impl fmt::Display for ClockLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.plies() {
            Some(plies) => plies.fmt(f),
            None => f.pad("none"),
        }
    }
}

impl FromStr for ClockLimit {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::NONE);
        }
        match text.parse() {
            Ok(plies) => Self::new(plies),
            Err(_) => Err(RulesError::ClockLimit(format!("{:?}", excerpt(text)))),
        }
    }
}

/// When a man that stands in a mill may be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FromMills {
    /// Only if all of his side's men on the board are in mills.
    LastResort,
    /// Like any other man.
    Always,
    /// Never, as in the older German rule. A mill that finds no man to take is an ordinary move.
    Never,
}

/// When three men fly in Lasker morris, where a side may move men while it still has some in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum LaskerFlying {
    /// As soon as they are three, those in hand counted, as in Malom.
    AnyHand,
    /// Only when all three are on the board, as in Sanmill.
    EmptyHand,
}

/// What becomes of a game in which every point is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FullBoard {
    /// It is drawn.
    Draw,
    /// The side to move is blockaded, as in Sanmill's twelve men.
    Loss,
}

/// Whether a man that has slid from one mill into another may slide straight back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SwingBack {
    /// He may, and so captures with every move.
    Free,
    /// Not on his side's next turn, as in Morabaraba. See [`Position::ban`](crate::Position::ban).
    Banned,
}

/// How many men a move takes that closes several mills at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DoubleMills {
    /// One.
    One,
    /// One for each mill, and no more once the game is won.
    Each,
}

/// Gives each value of an option the word that names it in arguments, JSON and the names of
/// folders.
macro_rules! words {
    ($option:ident, $name:literal, $($value:ident => $word:literal),*) => {
        impl $option {
            /// Every value, the usual one first.
            pub const ALL: &[Self] = &[$(Self::$value),*];

            /// The word that names it.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$value => $word),* }
            }
        }

        impl fmt::Display for $option {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $option {
            type Err = RulesError;

            fn from_str(text: &str) -> Result<Self, RulesError> {
                let is_meant = |value: &&Self| value.name().eq_ignore_ascii_case(text.trim());
                match Self::ALL.iter().find(is_meant) {
                    Some(value) => Ok(*value),
                    None => Err(RulesError::Word {
                        option: $name,
                        text: excerpt(text),
                        allowed: [$($word),*].join(", "),
                    }),
                }
            }
        }
    };
}

words!(FromMills, "from-mills", LastResort => "last-resort", Always => "always", Never => "never");
words!(LaskerFlying, "lasker-flying", AnyHand => "any-hand", EmptyHand => "empty-hand");
words!(FullBoard, "full-board", Draw => "draw", Loss => "loss");
words!(SwingBack, "swing-back", Free => "free", Banned => "banned");
words!(DoubleMills, "double-mills", One => "one", Each => "each");

impl fmt::Display for Board {
    /// The men of the game that it is named for: `6`, `9` or `12`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.men().fmt(f)
    }
}

impl FromStr for Board {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let men = text.trim().parse().ok();
        men.and_then(Self::with_men)
            .ok_or_else(|| RulesError::Board(excerpt(text)))
    }
}
