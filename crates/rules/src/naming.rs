//! The names of a rule set: in words, as command-line options, and in the names of folders.

use crate::error::excerpt;
use crate::{
    Board, ClockLimit, Colour, FromMills, FullBoard, Hands, RuleOptions, Rules, RulesError,
};
use std::{fmt, str::FromStr};

const NUMBERS: [&str; 13] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// One way to depart from custom, by all its names. Records keep the `words` and tables the `tag`, so neither may change.
struct Departure {
    option: RuleOptions,
    words: String,
    flag: String,
    tag: String,
}

/// Every departure, with `limit` for the clock's.
fn departures(limit: ClockLimit) -> Vec<Departure> {
    let mut all = Vec::new();
    let mut add = |words: &str, flag: &str, tag: &str, set: &dyn Fn(&mut RuleOptions)| {
        let mut option = RuleOptions::default();
        set(&mut option);
        all.push(Departure {
            option,
            words: words.into(),
            flag: flag.into(),
            tag: tag.into(),
        });
    };
    for board in Board::ALL {
        let men = board.men();
        add(
            &format!("on the {}-men board", NUMBERS[men]),
            &format!("board {men}"),
            "",
            &|o| o.board = Some(board),
        );
    }
    add("Lasker morris", "lasker", "lasker", &|o| {
        o.lasker = Some(true)
    });
    add(
        "men in mills may be taken",
        "from-mills always",
        "always",
        &|o| o.from_mills = Some(FromMills::Always),
    );
    add(
        "men in mills are never taken",
        "from-mills never",
        "never",
        &|o| o.from_mills = Some(FromMills::Never),
    );
    add("a full board loses", "full-board loss", "full", &|o| {
        o.full_board = Some(FullBoard::Loss)
    });
    add("no clock", "clock-limit none", "noclock", &|o| {
        o.clock_limit = Some(ClockLimit::NONE)
    });
    if limit < ClockLimit::USUAL {
        let set = |options: &mut RuleOptions| options.clock_limit = Some(limit);
        add(
            &format!("{limit}-ply rule"),
            &format!("clock-limit {limit}"),
            &format!("{limit}ply"),
            &set,
        );
    }
    all
}

/// Adds to `options` the departure that `name` is the name of, unless there is none or it contradicts them.
fn depart(
    options: RuleOptions,
    name: &str,
    name_of: fn(&Departure) -> &str,
) -> Option<RuleOptions> {
    let limit = name
        .trim_matches(|c: char| !c.is_ascii_digit())
        .parse()
        .unwrap_or(ClockLimit::USUAL);
    let option = departures(limit)
        .into_iter()
        .find(|known| name_of(known).eq_ignore_ascii_case(name))?
        .option;
    Some(options.filled_from(option)).filter(|&both| both == option.filled_from(options))
}

impl Rules {
    fn departures(self) -> impl Iterator<Item = Departure> {
        let own = self.options();
        departures(self.clock_limit())
            .into_iter()
            .filter(move |Departure { option, .. }| {
                option.filled_from(own) == own && option.board != Some(self.men.usual_board())
            })
    }

    /// `flying` or `no-flying`, where that is not the board's custom.
    fn unusual_flying(self) -> Option<String> {
        (self.flying != Self::usual(self.board).flying)
            .then(|| if self.flying { "flying" } else { "no-flying" }.into())
    }

    /// The fewest command-line options that select these rules, each after a blank.
    #[doc(hidden)]
    pub fn flags(self) -> String {
        let implied = if self.lasker && self.board != Board::Six {
            Hands::LASKER
        } else {
            Self::NINE.men
        };
        let men = (self.men != implied).then(|| format!("men {}", self.men));
        let flags = men
            .into_iter()
            .chain(self.unusual_flying())
            .chain(self.departures().map(|known| known.flag));
        flags.map(|flag| format!(" --{flag}")).collect()
    }

    /// The name of the folder for tables of these rules, such as `nine-no-flying-lasker`. The men play no part in it.
    #[doc(hidden)]
    pub fn folder(self) -> String {
        let parts = [NUMBERS[self.board.men()].to_owned()]
            .into_iter()
            .chain(self.unusual_flying())
            .chain(self.tags());
        parts.collect::<Vec<_>>().join("-")
    }

    /// A word for each option beyond the men, the board and flying that does not have its usual value.
    #[doc(hidden)]
    pub fn tags(self) -> impl Iterator<Item = String> {
        self.departures()
            .map(|known| known.tag)
            .filter(|tag| !tag.is_empty())
    }

    /// These rules with the options that [`Rules::tags`] gave, if all are known.
    #[doc(hidden)]
    pub fn with_tags<'a>(self, tags: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let tagged = tags
            .into_iter()
            .try_fold(RuleOptions::default(), |all, tag| {
                depart(all, tag, |known| &known.tag)
            })?;
        tagged.filled_from(self.options()).resolve(None).ok()
    }
}

impl fmt::Display for Rules {
    /// `nine men with flying`, or `nine men against eight without flying (Lasker morris, 50-ply rule)`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} men", NUMBERS[self.men(Colour::White)])?;
        if !self.men.are_equal() {
            write!(f, " against {}", NUMBERS[self.men(Colour::Black)])?;
        }
        write!(
            f,
            " {} flying",
            if self.flying { "with" } else { "without" }
        )?;
        let listed: Vec<String> = self.departures().map(|known| known.words).collect();
        if listed.is_empty() {
            Ok(())
        } else {
            write!(f, " ({})", listed.join(", "))
        }
    }
}

fn read(text: &str) -> Option<RuleOptions> {
    let (game, listed) = text
        .strip_suffix(')')
        .and_then(|text| text.split_once('('))
        .unwrap_or((text, ""));
    let (white, black, flying) = match game.split_whitespace().collect::<Vec<_>>()[..] {
        [men, "men", flying, "flying"] => (men, men, flying),
        [white, "men", "against", black, flying, "flying"] => (white, black, flying),
        _ => return None,
    };
    let number = |word| NUMBERS.iter().position(|&number| number == word);
    let game = RuleOptions {
        men: Some(Hands::new(number(white)?, number(black)?).ok()?),
        flying: Some(
            ["without", "with"]
                .iter()
                .position(|&word| word == flying)?
                == 1,
        ),
        ..RuleOptions::default()
    };
    listed.split_terminator(',').try_fold(game, |all, words| {
        depart(all, words.trim(), |known| &known.words)
    })
}

impl FromStr for Rules {
    type Err = RulesError;

    /// Reads what [`Display`](fmt::Display) writes, in any case.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        read(&text.trim().to_ascii_lowercase())
            .ok_or_else(|| RulesError::Unknown(excerpt(text)))?
            .resolve(None)
    }
}
