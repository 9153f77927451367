//! The game's own words as messages: points, lines, values, endings, rules and levels.
//!
//! The libraries beneath say these things in English by `Display`, and know no catalogue. The tests
//! hold the English catalogue to the same words.

mod records;
mod refusals;
#[cfg(test)]
mod tests;

pub use records::{cause, problem, read_error};
pub use refusals::{move_error, position_error, rules_error, table_error};

use merels_language::{Message, message};
use merels_play::{Appraisal, Grade, Level, Score};
use merels_probe::{Depth, DrawRule, Metric, Outcome, Value, Verdict};
use merels_rules::{Board, Choice, Colour, Ending, Move, Points, RuleOption, Rules};

pub fn line_text(board: Board, moves: &[Move]) -> String {
    let texts: Vec<_> = moves.iter().map(|play| play.text(board)).collect();
    texts.join(" ")
}

/// Names with commas between them.
pub fn list(names: impl IntoIterator<Item = Message>) -> Message {
    let joined = |first, last| message!("list-comma", first = first, last = last);
    names
        .into_iter()
        .reduce(joined)
        .unwrap_or(Message::verbatim(""))
}

fn points_joined(board: Board, points: Points, joint: Message) -> Message {
    let mut names: Vec<_> = points.map(|point| board.name(point)).collect();
    names.sort();
    let last = names.pop().unwrap_or_default();
    if names.is_empty() {
        Message::Verbatim(last)
    } else {
        joint.with("first", names.join(", ")).with("last", last)
    }
}

/// As in "a1, d2 and g7".
pub fn all_of(board: Board, points: impl Into<Points>) -> Message {
    points_joined(board, points.into(), message!("list-and"))
}

/// As in "a1, d2 or g7".
pub fn any_of(board: Board, points: Points) -> Message {
    points_joined(board, points, message!("list-or"))
}

/// Gives `entry` the variables `outcome` and `how` of a certain verdict.
pub fn with_verdict(entry: Message, verdict: Verdict) -> Message {
    let outcome = verdict.outcome().unwrap_or(Outcome::Draw);
    let entry = entry.with("outcome", outcome.to_string());
    let plies = verdict.value().and_then(Value::depth).map(Depth::plies);
    let (how, plies) = match (verdict, plies) {
        (Verdict::Drawn(rule), _) => return with_draw_rule(entry, rule),
        (Verdict::Exact(_, Metric::ToCapture), Some(plies @ 1..)) => ("capture", plies),
        (Verdict::Exact(..), Some(plies)) => ("exact", plies),
        (Verdict::Proved(_, Metric::ToEnd), Some(plies)) => ("least", plies),
        _ => ("plain", 0),
    };
    entry.with("how", how).with("plies", plies)
}

fn with_draw_rule(entry: Message, rule: DrawRule) -> Message {
    match rule {
        DrawRule::Clock(limit) => entry.with("how", "clock").with("limit", limit.plies()),
        DrawRule::Clocks(limit, endgame) => entry
            .with("how", "clocks")
            .with("limit", limit.plies())
            .with("endgame", endgame.plies()),
        _ => entry.with("how", "repetition"),
    }
}

/// As [`with_verdict`], to say what a move does. The plies to the next capture say little of that.
pub fn with_effect(entry: Message, verdict: Verdict) -> Message {
    match verdict {
        Verdict::Exact(value, Metric::ToCapture) => {
            let plain = Value::without_depth(value.outcome());
            with_verdict(entry, Verdict::Exact(plain, Metric::ToEnd))
        }
        _ => with_verdict(entry, verdict),
    }
}

/// As in "loses in 12 plies".
pub fn effect(verdict: Verdict) -> Message {
    with_effect(message!("effect"), verdict)
}

/// As in "loss in 12 plies".
pub fn verdict(verdict: Verdict) -> Message {
    match (verdict.outcome(), verdict.unproved()) {
        (Some(_), _) => with_verdict(message!("value"), verdict),
        (None, Some(value)) => message!("value-unproved", outcome = value.outcome().to_string()),
        (None, None) => message!("value-unknown"),
    }
}

/// As in "White wins in 11 plies".
pub fn appraisal(appraisal: Appraisal) -> Message {
    match appraisal.winner() {
        Some(winner) if appraisal.value().depth() == Some(Depth::new(0)) => {
            message!("value-has-won", side = winner)
        }
        Some(winner) => with_verdict(message!("value-winner", side = winner), appraisal.verdict),
        None => verdict(appraisal.verdict),
    }
}

pub fn score(score: Score) -> Message {
    match score {
        Score::Judged(judged) => verdict(judged),
        Score::Seen(value) => {
            with_verdict(message!("value-seen"), Verdict::Exact(value, Metric::ToEnd))
        }
        Score::Estimate(hundredths) => {
            let tenths = (f64::from(hundredths).abs() / 10.0).round() as usize;
            message!(
                "value-estimate",
                sign = if hundredths < 0 { "-" } else { "+" },
                whole = tenths / 10,
                tenths = tenths % 10,
            )
        }
        other => Message::verbatim(other),
    }
}

pub fn percent(chance: f64) -> usize {
    (100.0 * chance).round() as usize
}

pub fn grade(grade: Grade) -> Message {
    message!(
        "grade",
        kind = grade.kind().name(),
        risk = percent(grade.risk()),
        pressure = percent(grade.pressure()),
    )
}

/// As in "turns a win into a draw".
pub fn mistake((had, left): (Outcome, Outcome)) -> Message {
    message!("mistake", had = had.to_string(), left = left.to_string())
}

pub fn level(level: Level) -> Message {
    message!("level-title", number = level.number())
}

/// Why a game under `rules` is over.
pub fn ending(ending: Ending, rules: Rules) -> Message {
    if ending != Ending::Clock {
        return ending_of_any_game(ending);
    }
    let endgame = if rules.shortest_clock() == rules.clock_limit() {
        None
    } else {
        rules.endgame_clock().plies()
    };
    message!(
        "ending-clock",
        limit = rules.clock_limit().to_string(),
        endgame = endgame.unwrap_or(0),
    )
}

/// As [`ending`], where the rules are not known.
fn ending_of_any_game(ending: Ending) -> Message {
    let entry = Message::of_family("ending", ending.name());
    match ending.winner() {
        Some(winner) => entry.with("side", !winner),
        None if ending == Ending::Clock => message!("refused-many-plies"),
        None => entry,
    }
}

/// What `option` has of `rules`, if that is not the custom.
fn departure(option: &RuleOption, rules: Rules) -> Option<Message> {
    let value = option.value_in(rules);
    let is_chosen = |choice: &&Choice| [&value[..], Choice::ANY_NUMBER].contains(&choice.value);
    let choice = option.about.choices.iter().find(is_chosen)?;
    let is_usual_board = option.name == "board" && rules.board() == rules.hands().usual_board();
    if choice.words.is_none() || is_usual_board {
        return None;
    }
    let entry = Message::of_family("departure", option.name);
    Some(match value.parse::<usize>() {
        Ok(number) => entry.with("value", number),
        Err(_) => entry.with("value", value),
    })
}

/// As in "nine men with flying".
pub fn rules(rules: Rules) -> Message {
    let options = RuleOption::ALL.iter();
    let departures: Vec<_> = options
        .filter_map(|option| departure(option, rules))
        .collect();
    message!(
        "rules-name",
        men = rules.men(Colour::White),
        black = rules.men(Colour::Black),
        equal = rules.hands().are_equal(),
        flying = rules.flying(),
        departs = !departures.is_empty(),
        departures = list(departures),
    )
}
