//! The limits that follow `go`.

use crate::fault::{Fault, quote};
use merels_play::Limits;
use merels_rules::Colour;
use std::time::Duration;

/// The share of a game's remaining time that one move gets.
const MOVES_TO_GO: u64 = 30;

#[derive(Clone, Copy, Default)]
pub struct Request {
    pub limits: Limits,
    /// Whether the answer waits for `stop`.
    pub infinite: bool,
    /// How many of the best actions to list.
    pub top: usize,
}

/// A clock that has run out may be negative, which counts as 0.
fn number(word: &str, text: Option<&str>) -> Result<u64, Fault> {
    let text = text.unwrap_or_default();
    let number = text.parse().or_else(|_| text.parse::<i64>().map(|_| 0));
    number.map_err(|_| {
        Fault::limit(format_args!(
            "{word} is {}, but must be a number",
            quote(text)
        ))
    })
}

impl Request {
    /// Reads the limits for `mover`, who has `move_time` where they set neither a time nor nodes.
    pub fn parse(text: &str, mover: Colour, move_time: Option<Duration>) -> Result<Self, Fault> {
        let mut request = Self::default();
        let mut left = None;
        let mut increment = 0;
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            let mut number = || number(word, words.next());
            let count = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
            match (word, mover) {
                ("infinite" | "ponder", _) => request.infinite = true,
                ("movetime", _) => request.limits.time = Some(Duration::from_millis(number()?)),
                // Depth 0 leaves the depth to the engine.
                ("depth", _) => {
                    request.limits.depth = Some(count(number()?)).filter(|&depth| depth > 0)
                }
                ("nodes", _) => request.limits.nodes = Some(number()?),
                ("topn", _) => request.top = count(number()?),
                ("wtime", Colour::White) | ("btime", Colour::Black) => left = Some(number()?),
                ("winc", Colour::White) | ("binc", Colour::Black) => increment = number()?,
                ("wtime" | "btime" | "winc" | "binc" | "movestogo", _) => drop(number()?),
                _ => {
                    return Err(Fault::limit(format_args!(
                        "there is no limit {}",
                        quote(word)
                    )));
                }
            }
        }
        let share = left.map(|left| {
            (left / MOVES_TO_GO)
                .saturating_add(increment / 2)
                .min(left / 2)
        });
        let limits = &mut request.limits;
        limits.time = limits
            .time
            .or(share.map(Duration::from_millis))
            .or(move_time.filter(|_| limits.nodes.is_none()));
        if request.infinite {
            *limits = Limits::INFINITE;
        }
        Ok(request)
    }
}
