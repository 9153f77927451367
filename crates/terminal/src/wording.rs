//! Sentences that the screen and the pipe share.

use merels_coach::listing::Listed;
use merels_coach::words;
use merels_language::{Language, Message, message, say};
use merels_play::Choice;
use merels_probe::{TableError, Verdict};
use merels_rules::{Board, Colour, Game};

/// Why the tables give no answer, and what to do about it.
pub fn lack(error: &TableError, language: Language) -> String {
    if error.is_missing()
        && let Some(cure) = error.cure()
    {
        say!(language, "terminal-no-table", command = cure)
    } else {
        sentence(language.say(&words::table_error(error)))
    }
}

/// What to say when the chooser of the computer's moves has changed.
pub fn change_of_player(choice: &Choice, language: Language) -> String {
    match &choice.fallback {
        Some(error) => [
            say!(language, "terminal-hard-stands-in"),
            lack(error, language),
        ]
        .join(" "),
        None => say!(language, "terminal-master-back"),
    }
}

/// Whose hint it is, and what he knows of the move.
pub fn hint_source(hint: &Choice) -> Message {
    let tables = match &hint.fallback {
        Some(error) if error.is_missing() => "missing",
        Some(_) => "damaged",
        None => "sound",
    };
    message!(
        "terminal-hint-source",
        number = hint.level.number(),
        tables = tables,
        score = words::score(hint.score),
    )
}

pub fn side(colour: Colour, language: Language) -> String {
    say!(language, "side", side = colour)
}

/// Each run of moves whose values read the same, with the moves' texts. Mirror images are joined,
/// as in `a1=g7`.
pub fn value_groups(moves: &[Listed], board: Board) -> impl Iterator<Item = (Verdict, String)> {
    let text = move |listed: &Listed| {
        listed
            .moves()
            .map(|play| play.text(board))
            .collect::<Vec<_>>()
            .join("=")
    };
    let groups =
        moves.chunk_by(|first, second| first.verdict.to_string() == second.verdict.to_string());
    groups.map(move |group| {
        (
            group[0].verdict,
            group.iter().map(text).collect::<Vec<_>>().join(" "),
        )
    })
}

/// White's and Black's moves in pairs. A game that Black begins has `...` for White's first.
pub fn move_pairs(game: &Game) -> Vec<[String; 2]> {
    let mut texts = Vec::new();
    if game.start().turn() == Colour::Black && !game.moves().is_empty() {
        texts.push("...".to_owned());
    }
    texts.extend(
        game.moves()
            .iter()
            .map(|play| play.text(game.rules().board())),
    );
    texts
        .chunks(2)
        .map(|pair| [pair[0].clone(), pair.get(1).cloned().unwrap_or_default()])
        .collect()
}

/// The library's lower-case message as a sentence.
pub fn sentence(message: impl ToString) -> String {
    let text = message.to_string();
    let mut letters = text.chars();
    // A point keeps its name: `d2 is not next to d6`.
    let starts_with_point = text.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    match letters.next() {
        Some(first) if !starts_with_point => {
            format!("{}{}.", first.to_uppercase(), letters.as_str())
        }
        _ => text + ".",
    }
}
