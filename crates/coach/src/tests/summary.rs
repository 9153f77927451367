//! Summaries of games.

use super::{game, tables};
use crate::summary::Summary;
use crate::why::Idea;
use crate::{Coach, Phase};
use merels_rules::Colour;
use merels_rules::record::Record;

/// White leaves the mill at d4 open, and then does the same in the mirror.
pub fn summary_of_two_games() -> Summary {
    let mut summary = Summary::default();
    for (start, moves) in [
        (".W./BB./..../.../.W. w 4 4", "e1 d4xe1"),
        (".W./.BB/..../.../.W. w 4 4", "a1 b4xa1"),
    ] {
        let mut record = Record::from(game(start, moves));
        record.set_tag("Result", "0-1");
        summary.merge(
            Coach::new(tables())
                .summary(&record, Colour::White, || true)
                .unwrap(),
        );
    }
    summary
}

#[test]
fn a_summary_finds_the_same_mistake_in_a_mirror() {
    let summary = summary_of_two_games();
    let accuracy = summary.accuracy[&Phase::Placing];
    let repeats = summary.repeats();
    assert_eq!(
        (
            summary.lost,
            summary.lost_in[&Phase::Placing],
            accuracy.moves,
            accuracy.kept
        ),
        (2, 2, 2, 0)
    );
    assert_eq!(
        (
            repeats.len(),
            repeats[0].count,
            &repeats[0].first.better[..]
        ),
        (1, 2, "d4")
    );
    assert_eq!(
        (summary.kinds()[0].idea, summary.kinds()[0].count),
        (Some(Idea::OpenMill), 2)
    );
}
