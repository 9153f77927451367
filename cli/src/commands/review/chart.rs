//! The course of a game, as three rows: White wins, draw, Black wins.

use merels_play::Review;
use merels_rules::Colour;

/// The plies in one strip of the chart, which then fits 80 columns.
const STRIP: usize = 60;
const ROWS: [(&str, Option<Colour>); 3] = [
    ("White wins", Some(Colour::White)),
    ("draw", None),
    ("Black wins", Some(Colour::Black)),
];

/// One column for each ply: `#` for its value,  `?` if the ply changed the result,
/// and nothing if the value is unknown.
pub fn draw(review: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    for (first, strip) in (0..).step_by(STRIP).zip(review.plies.chunks(STRIP)) {
        for (label, winner) in ROWS {
            let cells =
                strip.iter().map(
                    |ply| match ply.after.filter(|after| after.winner() == winner) {
                        Some(_) if ply.mistake().is_some() => '?',
                        Some(_) => '#',
                        None => ' ',
                    },
                );
            lines.push(
                format!("{label:>10} |{}", String::from_iter(cells))
                    .trim_end()
                    .to_owned(),
            );
        }
        let ticks = (1..=strip.len()).map(|ply| if ply % 10 == 0 { '+' } else { '-' });
        lines.push(format!("{:>10} +{}", "ply", String::from_iter(ticks)));
        let numbers = (10..=strip.len())
            .step_by(10)
            .map(|ply| format!("{:>10}", first + ply));
        lines.push(
            format!("{:12}{}", "", String::from_iter(numbers))
                .trim_end()
                .to_owned(),
        );
    }
    lines.pop_if(|last| last.is_empty());
    lines
}
