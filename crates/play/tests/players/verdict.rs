//! A review of games whose verdict is in doubt. The verdict itself is tested in `probe/tests/`.

#[path = "../../../../probe/tests/verdict/games.rs"]
mod games;

pub use games::assert_line_keeps;

use crate::master::{both_metrics, positions, without_clock_tables};
use games::repetitive_games;
use merels_play::Review;
use merels_probe::Metric;

#[test]
fn a_review_marks_only_what_is_certain() {
    let both = both_metrics();
    let to_end = without_clock_tables();
    let mut mistakes = 0;
    for game in repetitive_games(positions(), 60..90, &both).take(100) {
        let whole = Review::new(&both, &game, Metric::ToEnd).unwrap();
        let partial = Review::new(&to_end, &game, Metric::ToEnd).unwrap();
        for (sure, ply) in whole.plies.iter().zip(&partial.plies) {
            if ply.mistake().is_none() {
                continue;
            }
            assert!(sure.mistake().is_some(), "{game:?}: {ply:?}");
            for each in [sure, ply] {
                assert!(each.best.is_some_and(|best| best != each.play), "{game:?}");
            }
            mistakes += 1;
        }
    }
    assert!(mistakes > 0);
}
