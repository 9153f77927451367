//! Every rule option, described once.
//!
//! The flags of the command line, the fields of JSON, Python's keywords, the page's chooser, the
//! words in a record's tag, the names of folders and Sanmill's switches all follow from the list
//! at the end of this file.

use crate::quote::excerpt;
use crate::{
    Board, ClockLimit, DoubleMills, FromMills, FullBoard, Hands, LaskerFlying, Rules, RulesError,
    SwingBack,
};

/// All that users are told of one rule option, and how its value is read and written as text.
///
/// ```
/// use merels_rules::{FromMills, RuleOption, RuleOptions};
///
/// let option = RuleOption::named("from_mills").unwrap();
/// let mut options = RuleOptions::default();
/// option.set(&mut options, "never")?;
/// assert_eq!(options.from_mills, Some(FromMills::Never));
/// assert_eq!(option.flag(), "from-mills");
/// # Ok::<(), merels_rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RuleOption {
    /// Its field in JSON and its keyword in Python.
    pub name: &'static str,
    /// How it is offered to users.
    pub about: About,
    read: fn(&mut RuleOptions, &str) -> Result<(), RulesError>,
    write: fn(&RuleOptions) -> Option<String>,
}

/// How a rule option is offered to users.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct About {
    /// What `--help` says of its flag.
    pub help: &'static str,
    /// How its value is given.
    pub input: Input,
    /// The values that have a name. The usual one of nine men comes first.
    pub choices: &'static [Choice],
    /// The switch of Sanmill's that sets it, with our values for off and for on.
    pub sanmill: Option<(&'static str, [&'static str; 2])>,
}

/// How the value of a rule option is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// `true` or `false`. Its flag turns it on.
    Switch,
    /// A switch that also has a flag `--no-…`, with this help.
    SwitchWithOpposite(&'static str),
    /// One of its choices, for which `--help` has this placeholder.
    OneOf(&'static str),
    /// Text of the form that this placeholder shows.
    Text(&'static str),
}

/// One value of a rule option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The value as text, or [`Choice::ANY_NUMBER`].
    pub value: &'static str,
    /// How the name of a rule set mentions it, unless it goes without saying.
    ///
    /// Records keep these words, so they may never change.
    pub words: Option<&'static str>,
    /// Its word in the names of folders. Tables keep it, so it may never change.
    pub tag: Option<&'static str>,
}

impl Choice {
    /// Stands for a number, in the value, the words and the tag.
    pub const ANY_NUMBER: &str = "#";

    const fn new(value: &'static str) -> Self {
        Self {
            value,
            words: None,
            tag: None,
        }
    }

    const fn words(self, words: &'static str) -> Self {
        Self {
            words: Some(words),
            ..self
        }
    }

    const fn tag(self, tag: &'static str) -> Self {
        Self {
            tag: Some(tag),
            ..self
        }
    }
}

impl RuleOption {
    /// The option with this `name`.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|option| option.name == name)
    }

    /// Its flag, without the two dashes in front.
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    /// Whether its values are `true` and `false`.
    pub fn is_switch(&self) -> bool {
        matches!(
            self.about.input,
            Input::Switch | Input::SwitchWithOpposite(_)
        )
    }

    /// Gives it the value that `text` names.
    ///
    /// # Errors
    /// If it has no such value.
    pub fn set(&self, options: &mut RuleOptions, text: &str) -> Result<(), RulesError> {
        (self.read)(options, text)
    }

    /// Its value under `rules`, as the text that [`RuleOption::set`] reads.
    pub fn value_in(&self, rules: Rules) -> String {
        (self.write)(&rules.options()).expect("rules have a value for every option")
    }
}

/// Reads `true` or `false`, also as `yes`, `on`, `1` and their opposites.
///
/// # Errors
/// If `text` is none of these.
pub fn read_switch(text: &str) -> Result<bool, RulesError> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "yes" | "on" => Ok(true),
        "false" | "0" | "no" | "off" => Ok(false),
        _ => Err(RulesError::Switch(excerpt(text))),
    }
}

/// Makes [`RuleOptions`] and [`RuleOption::ALL`] from one list. Each entry is a field of [`Rules`],
/// the function that reads its value, and how it is offered.
macro_rules! rule_options {
    ($($(#[$doc:meta])* $name:ident: $value:ty, read by $read:path, $about:expr;)*) => {
        /// Any of the options of a rule set. Those that are `None` get their usual value.
        ///
        /// ```
        /// use merels_rules::{Board, FromMills, RuleOptions};
        ///
        /// let mut options = RuleOptions::default();
        /// options.men = Some("5v4".parse()?);
        /// options.from_mills = Some(FromMills::Never);
        /// // The usual board for so few men:
        /// assert_eq!(options.resolve(None)?.board(), Board::Six);
        ///
        /// options.men = Some("9".parse()?);
        /// options.board = Some(Board::Six);
        /// assert!(options.resolve(None).is_err()); // 18 men on 16 points
        /// # Ok::<(), merels_rules::RulesError>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct RuleOptions {
            $($(#[$doc])* pub $name: Option<$value>,)*
        }

        impl RuleOptions {
            /// Each of these options, or else that of `other`.
            pub(crate) fn filled_from(self, other: Self) -> Self {
                Self { $($name: self.$name.or(other.$name),)* }
            }

            /// Each of these options, or else that of `rules`.
            pub(crate) fn laid_over(self, rules: Rules) -> Rules {
                Rules { $($name: self.$name.unwrap_or(rules.$name),)* }
            }
        }

        impl Rules {
            /// The options that say all of these rules.
            pub fn options(self) -> RuleOptions {
                RuleOptions { $($name: Some(self.$name),)* }
            }
        }

        impl RuleOption {
            /// Every rule option, in the order of `--help` and of the names of rule sets.
            pub const ALL: &[Self] = &[$(Self {
                name: stringify!($name),
                about: $about,
                read: |options, text| {
                    options.$name = Some($read(text)?);
                    Ok(())
                },
                write: |options| options.$name.map(|value| value.to_string()),
            },)*];
        }
    };
}

rule_options! {
    /// The men of each side: usually those that the board is named for, and ten in Lasker morris.
    men: Hands, read by str::parse, About {
        help: "The men a side, from 3 to 12, or White's and Black's, as in 9v8 \
               [default: 9, or what the input shows]",
        input: Input::Text("N|WvB"),
        choices: &[],
        sanmill: None,
    };

    /// The board: usually [`Hands::usual_board`].
    board: Board, read by str::parse, About {
        help: "The board, named by its usual game [default: 6 up to six men, 9 up to ten, else 12]",
        input: Input::Text("6|9|12"),
        choices: &[
            Choice::new("9").words("on the nine-men board"),
            Choice::new("6").words("on the six-men board"),
            Choice::new("12").words("on the twelve-men board"),
        ],
        sanmill: None,
    };

    /// Whether three men fly: usually they do, but not on the six-men board.
    flying: bool, read by read_switch, About {
        help: "A side with three men may move to any empty point [default on boards 9 and 12]",
        input: Input::SwitchWithOpposite("Men only ever slide [default on board 6]"),
        choices: &[],
        sanmill: Some(("MayFly", ["false", "true"])),
    };

    /// Whether a side with men in hand may slide too.
    lasker: bool, read by read_switch, About {
        help: "Lasker morris: a side with men in hand may place or slide. Ten men by default",
        input: Input::Switch,
        choices: &[
            Choice::new("false"),
            Choice::new("true").words("Lasker morris").tag("lasker"),
        ],
        sanmill: Some(("MayMoveInPlacingPhase", ["false", "true"])),
    };

    /// When three men fly in Lasker morris.
    lasker_flying: LaskerFlying, read by str::parse, About {
        help: "In Lasker morris, whether three men fly while some are in hand [default: any-hand]",
        input: Input::OneOf("WHEN"),
        choices: &[
            Choice::new("any-hand"),
            Choice::new("empty-hand")
                .words("flying only with an empty hand")
                .tag("emptyhand"),
        ],
        sanmill: None,
    };

    /// When a man in a mill may be taken.
    from_mills: FromMills, read by str::parse, About {
        help: "When a man in a mill may be taken [default: last-resort]",
        input: Input::OneOf("WHEN"),
        choices: &[
            Choice::new("last-resort"),
            Choice::new("always").words("men in mills may be taken").tag("always"),
            Choice::new("never").words("men in mills are never taken").tag("never"),
        ],
        sanmill: Some(("MayRemoveFromMillsAlways", ["last-resort", "always"])),
    };

    /// How many men a move takes that closes several mills.
    double_mills: DoubleMills, read by str::parse, About {
        help: "Whether two mills at once take one man, or one for each mill [default: one]",
        input: Input::OneOf("MEN"),
        choices: &[
            Choice::new("one"),
            Choice::new("each").words("a capture for each mill").tag("each"),
        ],
        sanmill: Some(("MayRemoveMultiple", ["one", "each"])),
    };

    /// Whether a man may swing straight back into the mill that he has left.
    swing_back: SwingBack, read by str::parse, About {
        help: "Whether a man that has slid from one mill into another may slide straight back; \
               Morabaraba bans it [default: free]",
        input: Input::OneOf("RULE"),
        choices: &[
            Choice::new("free"),
            Choice::new("banned").words("no swinging back").tag("noswing"),
        ],
        sanmill: Some(("RestrictRepeatedMillsFormation", ["free", "banned"])),
    };

    /// What becomes of a full board.
    full_board: FullBoard, read by str::parse, About {
        help: "What a full board is for the side to move [default: draw]",
        input: Input::OneOf("RESULT"),
        choices: &[
            Choice::new("draw"),
            Choice::new("loss").words("a full board loses").tag("full"),
        ],
        sanmill: None,
    };

    /// The plies without a capture or placement that draw: usually 100.
    clock_limit: ClockLimit, read by str::parse, About {
        help: "The plies without a capture or placement that draw, from 2 to 100; \
               none is the game that Gasser and Malom solved [default: 100]",
        input: Input::Text("PLIES|none"),
        choices: &[
            Choice::new("100"),
            Choice::new("none").words("no clock").tag("noclock"),
            Choice::new(Choice::ANY_NUMBER).words("#-ply rule").tag("#ply"),
        ],
        sanmill: None,
    };

    /// A shorter limit, for as long as either side has three men. Usually there is none.
    endgame_clock: ClockLimit, read by str::parse, About {
        help: "The plies that draw while either side has three men, if fewer than --clock-limit \
               [default: none]",
        input: Input::Text("PLIES|none"),
        choices: &[
            Choice::new("none"),
            Choice::new(Choice::ANY_NUMBER).words("#-ply rule with three men").tag("end#"),
        ],
        sanmill: None,
    };
}
