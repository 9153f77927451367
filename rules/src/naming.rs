//! A rule set in words, as messages and our own records give it.

use crate::error::excerpt;
use crate::{Board, CLOCK_LIMIT, Colour, FromMills, FullBoard, Hands, RuleOptions, Rules, RulesError};
use std::{fmt, str::FromStr};

const NUMBERS: [&str; 13] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// The words for each departure from custom, with the option that it stands for.
fn departures() -> impl Iterator<Item = (String, RuleOptions)> {
    let usual = RuleOptions::default();
    let on_board = move |board: Board| {
        (format!("on the {}-men board", NUMBERS[board.men()]), RuleOptions { board: Some(board), ..usual })
    };
    let switches = [
        ("Lasker morris", RuleOptions { lasker: Some(true), ..usual }),
        ("men in mills may be taken", RuleOptions { from_mills: Some(FromMills::Always), ..usual }),
        ("men in mills are never taken", RuleOptions { from_mills: Some(FromMills::Never), ..usual }),
        ("a full board loses", RuleOptions { full_board: Some(FullBoard::Loss), ..usual }),
    ];
    let clock = move |limit| (format!("{limit}-ply rule"), RuleOptions { clock_limit: Some(limit), ..usual });
    let switches = switches.map(|(words, option)| (words.to_owned(), option));
    Board::ALL.into_iter().map(on_board).chain(switches).chain((2..CLOCK_LIMIT).map(clock))
}

impl fmt::Display for Rules {
    /// `nine men with flying`, or `nine men against eight without flying (Lasker morris, 50-ply rule)`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} men", NUMBERS[self.men(Colour::White)])?;
        if !self.men.are_equal() {
            write!(f, " against {}", NUMBERS[self.men(Colour::Black)])?;
        }
        write!(f, " {} flying", if self.flying { "with" } else { "without" })?;
        let own = self.options();
        let applies =
            |option: RuleOptions| option.filled_from(own) == own && option.board != Some(self.men.usual_board());
        let listed: Vec<String> = departures().filter(|&(_, option)| applies(option)).map(|(words, _)| words).collect();
        if listed.is_empty() { Ok(()) } else { write!(f, " ({})", listed.join(", ")) }
    }
}

fn read(text: &str) -> Option<RuleOptions> {
    let (game, listed) = text.strip_suffix(')').and_then(|text| text.split_once('(')).unwrap_or((text, ""));
    let (white, black, flying) = match game.split_whitespace().collect::<Vec<_>>()[..] {
        [men, "men", flying, "flying"] => (men, men, flying),
        [white, "men", "against", black, flying, "flying"] => (white, black, flying),
        _ => return None,
    };
    let number = |word| NUMBERS.iter().position(|&number| number == word);
    let game = RuleOptions {
        men: Some(Hands::new(number(white)?, number(black)?).ok()?),
        flying: Some(["without", "with"].iter().position(|&word| word == flying)? == 1),
        ..RuleOptions::default()
    };
    listed.split_terminator(',').try_fold(game, |options, given| {
        let (_, option) = departures().find(|(words, _)| words.eq_ignore_ascii_case(given.trim()))?;
        // Two values for one option contradict each other.
        Some(options.filled_from(option)).filter(|&both| both == option.filled_from(options))
    })
}

impl FromStr for Rules {
    type Err = RulesError;

    /// Reads what [`Display`](fmt::Display) writes, in any case.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        read(&text.trim().to_ascii_lowercase()).ok_or_else(|| RulesError::Unknown(excerpt(text)))?.resolve(None)
    }
}
