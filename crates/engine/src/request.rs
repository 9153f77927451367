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

/// Reads the number that follows the limit `word`. A negative one counts as 0, since clients send
/// those when a side's time has run out.
fn number(word: &str, text: Option<&str>) -> Result<u64, Fault> {
    let text = text.unwrap_or_default();
    if let Ok(number) = text.parse() {
        return Ok(number);
    }
    if text.parse::<i64>().is_ok() {
        return Ok(0);
    }
    let text = quote(text);
    Err(Fault::limit(format_args!(
        "{word} is {text}, but must be a number"
    )))
}

/// The time for one move, from the milliseconds that are `left` and the `increment` for each move.
fn share_of_time(left: u64, increment: u64) -> Duration {
    let share = (left / MOVES_TO_GO).saturating_add(increment / 2);
    Duration::from_millis(share.min(left / 2))
}

impl Request {
    /// Reads the limits for `mover`. If they set neither a time nor nodes, he gets `move_time`.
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
                    let depth = count(number()?);
                    request.limits.depth = (depth > 0).then_some(depth);
                }
                ("nodes", _) => request.limits.nodes = Some(number()?),
                ("topn", _) => request.top = count(number()?),
                ("wtime", Colour::White) | ("btime", Colour::Black) => left = Some(number()?),
                ("winc", Colour::White) | ("binc", Colour::Black) => increment = number()?,
                ("wtime" | "btime" | "winc" | "binc" | "movestogo", _) => drop(number()?),
                // Sanmill also passes over the words that it does not know.
                _ => {}
            }
        }
        let limits = &mut request.limits;
        if limits.time.is_none() {
            if let Some(left) = left {
                limits.time = Some(share_of_time(left, increment));
            } else if limits.nodes.is_none() {
                limits.time = move_time;
            }
        }
        if request.infinite {
            *limits = Limits::INFINITE;
        }
        Ok(request)
    }
}
