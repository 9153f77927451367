//! The remarks on a whole game, and the level that a player is found to play like.

use super::{played, tables};
use crate::commentary::{Commentary, Remark};
use crate::{Coach, Goal};
use merels_play::{Level, Review};
use merels_probe::{Metric, Outcome};
use merels_rules::{Colour, Game};
use std::collections::BTreeSet;

fn commented(game: &Game) -> (Review, Commentary) {
    let mut review = Review::new(tables(), game, Metric::ToEnd).unwrap();
    let commentary = Coach::new(tables())
        .comment(game, &mut review, || true)
        .unwrap();
    (review, commentary)
}

#[test]
fn each_remark_is_true_of_its_ply() {
    let mut coach = Coach::new(tables());
    let mut kinds = BTreeSet::new();
    for seed in 0..25 {
        let game = played(
            [[Level::Three, Level::Five][seed as usize % 2], Level::Seven],
            seed,
        );
        let (review, commentary) = commented(&game);
        for (nth, remark) in commentary.remarks.iter().enumerate() {
            let Some(remark) = *remark else { continue };
            let position = game.positions()[nth];
            let ply = &review.plies[nth];
            let outcome = ply.before.unwrap().outcome();
            assert_eq!(ply.mistake(), None);
            match remark {
                Remark::OnlyMove(goal) => {
                    let reached = |play| merels_rules::Symmetry::least_image(&position.after(play));
                    let keepers = coach.keepers(&position, goal, usize::MAX).unwrap();
                    assert!(
                        keepers
                            .into_iter()
                            .all(|keeper| reached(keeper) == reached(ply.play))
                    );
                }
                Remark::Trouble {
                    grade,
                    safer: (safer, its_grade),
                } => {
                    assert!(
                        its_grade.risk() < grade.risk()
                            && coach.keeps(&position, safer, Goal::Draw).unwrap()
                    );
                    assert!(
                        review.plies[nth..]
                            .iter()
                            .step_by(2)
                            .take(4)
                            .any(|later| later.mistake().is_some())
                    );
                }
                Remark::Longer(best, own) => assert!(outcome == Outcome::Win && own >= best + 10),
                Remark::Shorter(best, own) => assert!(outcome == Outcome::Loss && own + 10 <= best),
            }
            kinds.insert(remark.name());
        }
    }
    assert_eq!(
        Vec::from_iter(kinds),
        ["longer", "only-move", "shorter", "trouble"]
    );
}

#[test]
fn master_is_found_flawless_and_stronger_than_a_child() {
    for seed in 0..4 {
        let (_, commentary) = commented(&played([Level::Master, Level::One], seed));
        let [master, child] = [Colour::White, Colour::Black].map(|side| commentary.habits(side));
        assert_eq!(master.accuracy(), Some(100));
        assert!(child.accuracy() < Some(100) && child.level() < master.level());
    }
}

#[test]
fn a_game_without_values_has_no_conclusion() {
    let game = played([Level::Easy; 2], 1);
    let mut review = Review::without_values(&game, Metric::ToEnd);
    let commentary = Coach::new(tables())
        .comment(&game, &mut review, || true)
        .unwrap();
    assert_eq!(commentary.conclusion(Colour::White), None);
    assert!(commentary.remarks.iter().all(Option::is_none));
}
