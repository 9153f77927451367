//! The players and the verdict under other rules, on games that are small enough to solve in
//! memory.

use crate::verdict::assert_line_keeps;
use crate::{choose, no_tables};
use fastrand::Rng;
use merels_play::{Level, Limits, Player};
use merels_probe::{
    Board, ClockLimit, Colour, FromMills, Game, Metric, Outcome, Position, RuleOptions, Rules,
    Tablebase,
};
use merels_solver::Job;
use std::time::Duration;

fn rules(men: &str, board: Board, change: impl FnOnce(&mut RuleOptions)) -> Rules {
    let mut options = RuleOptions::default();
    options.men = Some(men.parse().unwrap());
    options.board = Some(board);
    change(&mut options);
    options.resolve(None).unwrap()
}

fn quick(level: Level, seed: u64) -> Player {
    Player::new(level)
        .with_seed(seed)
        .with_limits(Limits::time(Duration::from_millis(2)))
}

/// From every position of some random games: the verdict is certain, Master keeps it, and so does
/// its line.
fn assert_master_keeps_the_verdict(rules: Rules) {
    let solved = |rules, metric| {
        Tablebase::from_bytes(Job::new(rules, metric).solve_in_memory().unwrap()).unwrap()
    };
    let usual = solved(rules, Metric::ToEnd);
    let to_end = solved(rules.without_clock(), Metric::ToEnd);
    let to_capture = solved(rules, Metric::ToCapture);
    let mut dice = Rng::with_seed(1);
    let mut wins = 0;
    for seed in 0..6 {
        let mut game = Game::new(Position::start(rules));
        while game.ending().is_none() && game.moves().len() < 30 {
            let judgement = usual.judgement(&game).unwrap();
            let partial = to_end.judgement(&game).unwrap();
            let outcome = to_capture
                .value(&game.position(), Metric::ToCapture)
                .unwrap()
                .outcome();
            let certain = judgement.verdict.outcome().unwrap();
            // Only a repetition can make it differ from the tables of the clock.
            let has_repeated = game
                .positions()
                .iter()
                .any(|past| game.occurrences(past) >= 2);
            assert!(
                certain == outcome || has_repeated && certain == Outcome::Draw,
                "{game:?}"
            );
            assert!(partial.verdict.range().contains(&certain), "{game:?}");
            assert_line_keeps(&game, &judgement, &usual);
            assert_line_keeps(&game, &partial, &usual);

            let choice = choose(quick(Level::Master, seed), &usual, &game);
            let mut after = game.clone();
            after.play(choice.play).unwrap();
            assert_eq!(
                (
                    choice.level,
                    usual.judgement(&after).unwrap().verdict.outcome()
                ),
                (Level::Master, Some(!certain))
            );
            wins += usize::from(certain == Outcome::Win);
            game.play(*dice.choice(game.position().moves().iter()).unwrap())
                .unwrap();
        }
    }
    assert!(wins > 0);
}

#[test]
fn master_plays_lasker_morris() {
    assert_master_keeps_the_verdict(rules("4", Board::Six, |options| {
        options.lasker = Some(true)
    }));
}

#[test]
fn master_plays_with_unequal_men() {
    assert_master_keeps_the_verdict(rules("6v3", Board::Six, |options| {
        options.clock_limit = ClockLimit::new(12).ok()
    }));
}

#[test]
fn master_plays_under_a_short_clock() {
    assert_master_keeps_the_verdict(rules("5", Board::Six, |options| {
        options.clock_limit = ClockLimit::new(6).ok()
    }));
}

#[test]
fn master_plays_with_the_ban_two_captures_and_a_short_endgame_clock() {
    let rules = "six men without flying (a capture for each mill, no swinging back, 30-ply rule, 6-ply rule with three men)";
    assert_master_keeps_the_verdict(rules.parse().unwrap());
}

#[test]
fn strong_beats_beginner_under_other_rules() {
    for rules in [
        rules("10", Board::Nine, |options| options.lasker = Some(true)),
        rules("7v9", Board::Nine, |_| {}),
        rules("9", Board::Nine, |options| {
            options.clock_limit = ClockLimit::new(20).ok()
        }),
        rules("9", Board::Nine, |options| {
            options.from_mills = Some(FromMills::Never)
        }),
    ] {
        let winner = |seed| {
            let mut game = Game::new(Position::start(rules));
            while game.ending().is_none() {
                let level = [Level::Strong, Level::Beginner][game.position().turn() as usize];
                game.play(choose(quick(level, seed), &no_tables(), &game).play)
                    .unwrap();
            }
            game.ending().unwrap().winner()
        };
        assert!(
            (0..5)
                .filter(|&seed| winner(seed) == Some(Colour::White))
                .count()
                >= 3,
            "{rules}"
        );
    }
}

#[test]
fn the_search_takes_the_limit_of_the_clock_from_the_rules() {
    let short = rules("9", Board::Nine, |options| {
        options.clock_limit = ClockLimit::new(10).ok()
    });
    let far_behind = Position::parse("W.W/.WW/WW./W....B/.../.B./.BB b 0 0 9", short).unwrap();
    let choice = choose(
        quick(Level::Strong, 1),
        &no_tables(),
        &Game::new(far_behind),
    );
    assert_eq!(choice.score, merels_play::Score::Estimate(0));
}
