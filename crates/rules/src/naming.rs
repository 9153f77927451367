//! The names of a rule set: in words, as command-line options, and in the names of folders.

use crate::quote::excerpt;
use crate::{Board, Choice, Colour, Hands, RuleOption, RuleOptions, Rules, RulesError};
use std::{fmt, str::FromStr};

const NUMBERS: [&str; 13] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// One way in which a rule set departs from custom, by all its names.
struct Departure {
    words: String,
    flag: String,
    tag: Option<String>,
}

impl Departure {
    /// The one that `option` makes with this `value`, unless that goes without saying.
    fn new(option: &RuleOption, value: &str) -> Option<Self> {
        let mut choices = option.about.choices.iter();
        let choice = choices.find(|choice| [value, Choice::ANY_NUMBER].contains(&choice.value))?;
        let fill_in = |name: &str| name.replace(Choice::ANY_NUMBER, value);
        let mut flag = option.flag();
        if !option.is_switch() {
            flag = format!("{flag} {value}");
        }
        Some(Self {
            words: fill_in(choice.words?),
            flag,
            tag: choice.tag.map(fill_in),
        })
    }
}

/// Picks one kind of name from a choice: its words, or its tag.
type NameOf = fn(&Choice) -> Option<&'static str>;

/// The option and value that `name` stands for.
fn departure_named(name: &str, name_of: NameOf) -> Option<RuleOptions> {
    let number = name.trim_matches(|c: char| !c.is_ascii_digit());
    let fill_in = |text: &str| text.replace(Choice::ANY_NUMBER, number);
    for option in RuleOption::ALL {
        for choice in option.about.choices {
            if name_of(choice).is_some_and(|own| fill_in(own).eq_ignore_ascii_case(name)) {
                let mut options = RuleOptions::default();
                option.set(&mut options, &fill_in(choice.value)).ok()?;
                return Some(options);
            }
        }
    }
    None
}

/// Adds the departures with these `names` to `options`, unless one is unknown or contradicts them.
fn with_departures<'a>(
    mut options: RuleOptions,
    names: impl IntoIterator<Item = &'a str>,
    name_of: NameOf,
) -> Option<RuleOptions> {
    for name in names {
        let departure = departure_named(name, name_of)?;
        if !options.agrees_with(departure) {
            return None;
        }
        options = options.filled_from(departure);
    }
    Some(options)
}

impl Rules {
    /// The ways in which these rules depart from custom. The men and flying are left out, since
    /// each kind of name has a place of its own for them.
    fn departures(self) -> impl Iterator<Item = Departure> {
        let has_usual_board = self.board == self.men.usual_board();
        RuleOption::ALL
            .iter()
            .filter(move |option| !(option.name == "board" && has_usual_board))
            .filter_map(move |option| Departure::new(option, &option.value_in(self)))
    }

    /// `flying` or `no-flying`, where that is not the board's custom.
    fn unusual_flying(self) -> Option<String> {
        if self.flying == Self::usual(self.board).flying {
            return None;
        }
        Some(if self.flying { "flying" } else { "no-flying" }.into())
    }

    /// The fewest command-line options that select these rules, each after a blank.
    pub fn flags(self) -> String {
        let implied_men = if self.lasker && self.board != Board::Six {
            Hands::LASKER
        } else {
            Self::NINE.men
        };
        let mut flags = Vec::new();
        if self.men != implied_men {
            flags.push(format!("men {}", self.men));
        }
        flags.extend(self.unusual_flying());
        flags.extend(self.departures().map(|departure| departure.flag));
        flags.iter().map(|flag| format!(" --{flag}")).collect()
    }

    /// The name of the folder for tables of these rules, such as `nine-no-flying-lasker`. The men
    /// play no part in it.
    pub fn folder(self) -> String {
        let mut parts = vec![NUMBERS[self.board.men()].to_owned()];
        parts.extend(self.unusual_flying());
        parts.extend(self.tags());
        parts.join("-")
    }

    /// A word for each option that has an unusual value, other than the men, the board and flying.
    pub fn tags(self) -> impl Iterator<Item = String> {
        self.departures().filter_map(|departure| departure.tag)
    }

    /// These rules with the options that [`Rules::tags`] gave, if all are known.
    pub fn with_tags<'a>(self, tags: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let tagged = with_departures(RuleOptions::default(), tags, |choice| choice.tag)?;
        Some(tagged.laid_over(self))
    }
}

impl fmt::Display for Rules {
    /// `nine men with flying`, or
    /// `nine men against eight without flying (Lasker morris, 50-ply rule)`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} men", NUMBERS[self.men(Colour::White)])?;
        if !self.men.are_equal() {
            write!(f, " against {}", NUMBERS[self.men(Colour::Black)])?;
        }
        f.write_str(if self.flying {
            " with flying"
        } else {
            " without flying"
        })?;
        let listed: Vec<String> = self.departures().map(|departure| departure.words).collect();
        if !listed.is_empty() {
            write!(f, " ({})", listed.join(", "))?;
        }
        Ok(())
    }
}

/// The options in the name of a rule set, which is in lower case.
fn read(text: &str) -> Option<RuleOptions> {
    let with_brackets = text.strip_suffix(')').and_then(|text| text.split_once('('));
    let (game, listed) = with_brackets.unwrap_or((text, ""));
    let words: Vec<&str> = game.split_whitespace().collect();
    let (white, black, with_or_without) = match words[..] {
        [men, "men", word, "flying"] => (men, men, word),
        [white, "men", "against", black, word, "flying"] => (white, black, word),
        _ => return None,
    };
    let flying = match with_or_without {
        "with" => true,
        "without" => false,
        _ => return None,
    };
    let number = |word| NUMBERS.iter().position(|&number| number == word);
    let game = RuleOptions {
        men: Some(Hands::new(number(white)?, number(black)?).ok()?),
        flying: Some(flying),
        ..RuleOptions::default()
    };
    let departures = listed.split_terminator(',').map(str::trim);
    with_departures(game, departures, |choice| choice.words)
}

impl FromStr for Rules {
    type Err = RulesError;

    /// Reads what [`Display`](fmt::Display) writes, in any case.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        match read(&text.trim().to_ascii_lowercase()) {
            Some(options) => options.resolve(None),
            None => Err(RulesError::Unknown(excerpt(text))),
        }
    }
}
