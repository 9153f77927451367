use crate::{images, men_on};
use merels_rules::Board;
use merels_tables::{GridIndex, Men, Metric, Score, Symmetry};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;

fn positions() -> impl Strategy<Value = (Board, Men)> {
    proptest::sample::select(&Board::ALL[..]).prop_flat_map(|board| {
        let points = Just(board.points().collect::<Vec<_>>()).prop_shuffle();
        (points, [0..=board.men(), 0..=board.men()])
            .prop_map(move |(points, men)| (board, men_on(&points, men)))
    })
}

fn copies(index: &GridIndex, men: Men) -> BTreeSet<usize> {
    let mut copies = BTreeSet::new();
    index.for_each_copy(men, |slot| _ = copies.insert(slot));
    copies
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn all_images_of_a_position_share_their_slots((board, men) in positions()) {
        let index = GridIndex::new(board, [men.mover.len(), men.waiter.len()]);
        let slots = copies(&index, men);
        for image in images(board, men) {
            prop_assert!(slots.contains(&index.slot(image)));
            prop_assert_eq!(&copies(&index, image), &slots);
        }
    }

    #[test]
    fn slots_lead_back_to_an_image_of_their_position((board, men) in positions()) {
        let index = GridIndex::new(board, [men.mover.len(), men.waiter.len()]);
        let slots = copies(&index, men);
        let found: Vec<Men> = slots.into_iter().filter_map(|slot| index.men_in(slot)).collect();
        prop_assert!(!found.is_empty());
        prop_assert!(found.iter().all(|found| images(board, men).contains(found)));
    }
}

#[test]
fn symmetries_compose_and_undo_as_their_lanes_do() {
    for (first, second) in (0..64).map(|n| (Symmetry::new(n), Symmetry::new(n / 8))) {
        assert_eq!(first.inverse().after(first), Symmetry::IDENTITY);
        assert!(
            (0..16).all(|lane| second.after(first).move_lane(lane)
                == second.move_lane(first.move_lane(lane)))
        );
    }
}

#[test]
fn scores_are_values_in_order_from_the_best() {
    for metric in [Metric::ToEnd, Metric::ToCapture] {
        let scores: Vec<Score> = (0..=u8::MAX)
            .map(Score)
            .filter(|score| score.is_valid())
            .collect();
        assert!(
            scores
                .iter()
                .all(|&score| Score::of(score.value(metric), metric) == Some(score))
        );
        assert!(
            scores
                .windows(2)
                .all(|pair| pair[0].value(metric) > pair[1].value(metric))
        );
    }
}
