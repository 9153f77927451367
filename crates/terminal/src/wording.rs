//! Sentences that the screen and the pipe share.

use merels_coach::listing::Listed;
use merels_play::Choice;
use merels_probe::{TableError, Verdict};
use merels_rules::{Board, Colour, Game};

/// Why the tables give no answer, and what to do about it.
pub fn lack(error: &TableError) -> String {
    if error.is_missing()
        && let Some(cure) = error.cure()
    {
        format!("No table covers this position. Build it with `{cure}`.")
    } else {
        format!("{error}.")
    }
}

/// What to say when the chooser of the computer's moves has changed.
pub fn change_of_player(choice: &Choice) -> String {
    match &choice.fallback {
        Some(error) => format!("Hard plays in Master's place. {}", lack(error)),
        None => "The tables cover the game again, so Master takes over.".into(),
    }
}

/// Whose hint it is, and what he knows of the move.
pub fn hint_source(hint: &Choice) -> String {
    match &hint.fallback {
        Some(error) if error.is_missing() => {
            format!("{}, without tables: {}", hint.level, hint.score)
        }
        Some(_) => format!("{}, as a table is damaged: {}", hint.level, hint.score),
        None => format!("{}: {}", hint.level, hint.score),
    }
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
    let mut text = message.to_string();
    // A point keeps its name: `d2 is not next to d6`.
    let starts_with_point = text.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    if !starts_with_point && let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text + "."
}
