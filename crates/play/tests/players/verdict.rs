//! The verdict on six men, against a search that knows only the rules. It is tested here, where the solver is at hand.

use crate::master::{both_metrics, positions, tables, without_clock_tables};
use crate::{game, no_tables};
use fastrand::Rng;
use merels_play::Review;
use merels_probe::{DrawRule, Judgement, Metric, Outcome, Prober, Tablebase, Verdict};
use merels_rules::{Colour, Game, Move, Position};

/// Whether `side` can force a win, by trying every line up to its next capture. No position is remembered.
fn can_win(game: &mut Game, side: Colour, by_capture: &mut Prober) -> bool {
    let position = game.position();
    let attacks = game.position().turn() == side;
    if let Some(ending) = game.ending() {
        return ending.winner() == Some(side);
    }
    // History only adds draws, and a capture wipes it out.
    let may_win = by_capture.outcome(&position).unwrap()
        == if attacks { Outcome::Win } else { Outcome::Loss };
    if !may_win || position.clock() == 0 {
        return may_win;
    }
    let decides = |&legal: &Move| {
        game.play(legal).unwrap();
        let wins = can_win(game, side, by_capture);
        game.undo();
        wins == attacks
    };
    position.moves().iter().any(decides) == attacks
}

/// The outcome for `side` of a game whose clock is about to run out.
fn truth(mut game: Game, side: Colour, tables: &Tablebase) -> Outcome {
    let mut wins = |side| can_win(&mut game, side, &mut tables.prober(Metric::ToCapture));
    [(side, Outcome::Win), (!side, Outcome::Loss)]
        .into_iter()
        .find(|&(side, _)| wins(side))
        .map_or(Outcome::Draw, |w| w.1)
}

/// A game that has gone to and fro along best play and back, so that positions on the winner's way are barred.
fn to_and_fro(start: Position, tables: &Tablebase, dice: &mut Rng) -> Option<Game> {
    let mut game = Game::new(start);
    for _ in 0..dice.u32(1..=2) {
        let mut any = |game: &mut Game| {
            let mut slides = tables.moves(&game.position(), Metric::ToEnd).unwrap();
            slides.retain(|ranked| ranked.play.capture.is_none());
            let slide = dice.choice(slides.iter().take(3))?.play;
            game.play(slide).ok().map(|()| slide)
        };
        for Move {
            from, to, board, ..
        } in [any(&mut game)?, any(&mut game)?]
        {
            game.play(Move {
                from: Some(to),
                to: from?,
                capture: None,
                board,
            })
            .ok()?;
        }
        any(&mut game).and(any(&mut game))?;
    }
    game.ending().is_none().then_some(game)
}

fn repetitive_games(
    clocks: std::ops::Range<usize>,
    tables: &Tablebase,
) -> impl Iterator<Item = Game> {
    let mut dice = Rng::with_seed(5);
    let is_decided = |start: &Position| {
        tables
            .value(start, Metric::ToEnd)
            .unwrap()
            .depth()
            .is_some()
    };
    let at_any_clock = move |start: Position| {
        to_and_fro(
            start.with_clock(dice.usize(clocks.clone())).unwrap(),
            tables,
            &mut dice,
        )
    };
    positions().filter(is_decided).filter_map(at_any_clock)
}

/// The line is legal, keeps the outcome at every ply, and ends a win or loss that way.
pub fn assert_line_keeps(game: &Game, judgement: &Judgement, both: &Tablebase) {
    let mut played = game.clone();
    let side = game.position().turn();
    let Some(outcome) = judgement.verdict.outcome() else {
        return assert_eq!(judgement.line, []);
    };
    for &next in &judgement.line {
        played.play(next).unwrap();
        let kept = if played.position().turn() == side {
            outcome
        } else {
            !outcome
        };
        assert_eq!(
            both.judge(Metric::ToEnd)
                .verdict(&played)
                .unwrap()
                .outcome(),
            Some(kept),
            "{played:?}"
        );
    }
    let winner = [Some(!side), None, Some(side)][outcome as usize];
    assert_eq!(
        played.ending().and_then(|ending| ending.winner()),
        winner,
        "{played:?}"
    );
    if let Verdict::Exact(value, Metric::ToEnd) = judgement.verdict {
        assert!(
            value
                .depth()
                .is_none_or(|depth| depth.plies() == judgement.line.len()),
            "{played:?}"
        );
    }
}

#[test]
fn is_true_with_any_tables_and_certain_with_those_of_the_clock() {
    let sets = [
        both_metrics(),
        tables(&[Metric::ToEnd]),
        tables(&[Metric::ToCapture]),
        without_clock_tables(),
        no_tables(),
    ];
    let mut certain = [0; 5];
    let mut by_repetition = 0;
    for game in repetitive_games(80..93, &sets[0]).take(400) {
        let side = game.position().turn();
        let expected = truth(game.clone(), side, &sets[0]);
        for (tables, certain) in sets.iter().zip(&mut certain) {
            let judgement = tables.judgement(&game).unwrap();
            assert!(
                judgement.verdict.range().contains(&expected),
                "{game:?}: {judgement:?}"
            );
            for judged in &judgement.moves {
                let mut after = game.clone();
                after.play(judged.play).unwrap();
                assert!(
                    judged
                        .verdict
                        .range()
                        .contains(&truth(after, side, &sets[0])),
                    "{game:?}: {judged:?}"
                );
            }
            assert_line_keeps(&game, &judgement, &sets[0]);
            *certain += usize::from(
                judgement
                    .moves
                    .iter()
                    .all(|judged| judged.verdict.outcome().is_some()),
            );
            by_repetition += usize::from(judgement.verdict == Verdict::Drawn(DrawRule::Repetition));
        }
    }
    assert!(
        certain[..3] == [400; 3] && certain[3] > 200 && certain[4] > 0,
        "{certain:?}"
    );
    assert!(by_repetition > 0);
}

#[test]
fn after_a_plain_solve_no_repetition_leaves_a_doubt() {
    let both = tables(&[Metric::ToEnd]);
    let to_end = without_clock_tables();
    for game in repetitive_games(0..40, &both).take(400) {
        let judgement = both.judgement(&game).unwrap();
        let partial = to_end.judgement(&game).unwrap();
        assert!(
            judgement
                .moves
                .iter()
                .all(|judged| judged.verdict.outcome().is_some()),
            "{game:?}"
        );
        assert!(
            partial
                .verdict
                .range()
                .contains(&judgement.verdict.outcome().unwrap()),
            "{game:?}"
        );
        assert_line_keeps(&game, &judgement, &both);
        assert_line_keeps(&game, &partial, &both);
    }
}

#[test]
fn a_win_that_the_fastest_way_would_spoil_goes_by_the_next_capture() {
    let tables = tables(&[Metric::ToEnd]);
    let slow = "WBW/.WW/.BBW/W.B/.B. w 0 0";
    let judgement = tables.judgement(&game(slow, "")).unwrap();
    assert_eq!(judgement.value.unwrap().to_string(), "win in 101 plies");
    assert_eq!(judgement.verdict.to_string(), "win in 101 plies or more");
    assert_line_keeps(&game(slow, ""), &judgement, &tables);
    let at_clock = |clock| {
        tables
            .judgement(&game(&format!("{slow} {clock}"), ""))
            .unwrap()
            .verdict
    };
    assert_eq!(at_clock(5), judgement.verdict);
    assert_eq!(at_clock(6).to_string(), "draw by the 100-ply rule");
}

#[test]
fn a_review_marks_only_what_is_certain() {
    let both = both_metrics();
    let to_end = without_clock_tables();
    let mut mistakes = 0;
    for game in repetitive_games(60..90, &both).take(100) {
        let [whole, partial] =
            [&both, &to_end].map(|tables| Review::new(tables, &game, Metric::ToEnd).unwrap());
        for (sure, ply) in whole
            .plies
            .iter()
            .zip(&partial.plies)
            .filter(|(_, ply)| ply.mistake().is_some())
        {
            assert!(sure.mistake().is_some(), "{game:?}: {ply:?}");
            assert!(
                [sure, ply]
                    .iter()
                    .all(|each| each.best.is_some_and(|best| best != each.play)),
                "{game:?}"
            );
            mistakes += 1;
        }
    }
    assert!(mistakes > 0);
}
