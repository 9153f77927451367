//! The course of a game, as three rows: White wins, draw, Black wins.

use merels_language::{Language, say};
use merels_play::{Review, ReviewedPly};
use merels_rules::Colour;

/// The plies in one strip of the chart, which then fits 80 columns.
const STRIP: usize = 60;
const WINNERS: [Option<Colour>; 3] = [Some(Colour::White), None, Some(Colour::Black)];

/// The mark of `ply` in the row of `winner`: `?` if the ply changed the result, and otherwise `#`.
/// It is blank if the value after the ply belongs in another row, or is unknown.
fn mark(ply: &ReviewedPly, winner: Option<Colour>) -> char {
    let is_in_row = ply.after.is_some_and(|after| after.winner() == winner);
    if !is_in_row {
        ' '
    } else if ply.mistake().is_some() {
        '?'
    } else {
        '#'
    }
}

/// The lines of the chart, which has one column for each ply.
pub fn draw(review: &Review, language: Language) -> Vec<String> {
    let labels = WINNERS.map(|winner| match winner {
        Some(side) => say!(language, "side-wins", side = side),
        None => say!(language, "terminal-chart-draw"),
    });
    let width = labels
        .iter()
        .map(|label| label.chars().count())
        .max()
        .unwrap_or(0);
    let axis = say!(language, "terminal-column", column = "ply");
    let mut lines = Vec::new();
    let mut add = |line: String| lines.push(line.trim_end().to_owned());
    for (nth, strip) in review.plies.chunks(STRIP).enumerate() {
        for (label, winner) in labels.iter().zip(WINNERS) {
            let marks: String = strip.iter().map(|ply| mark(ply, winner)).collect();
            add(format!("{label:>width$} |{marks}"));
        }
        let mut ticks = String::new();
        let mut numbers = String::new();
        for column in 1..=strip.len() {
            if column % 10 == 0 {
                ticks.push('+');
                numbers += &format!("{:>10}", nth * STRIP + column);
            } else {
                ticks.push('-');
            }
        }
        add(format!("{axis:>width$} +{ticks}"));
        add(format!("{:width$}  {numbers}", ""));
    }
    lines.pop_if(|last| last.is_empty());
    lines
}
