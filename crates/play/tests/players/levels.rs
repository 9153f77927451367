//! The levels that search, with no tables.

use crate::{choose, game, no_tables};
use merels_play::{Level, Limits, Player, Rating, Score};
use merels_probe::{Depth, Outcome, Value};
use merels_rules::{Board, Colour, ErrorKind, Game, HasKind, Position, Rules};
use std::{collections::HashSet, sync::atomic::AtomicBool, time::Duration};

const START: &str = ".../.../.../....../.../.../... w 9 9";

fn quick(level: Level, seed: u64) -> Player {
    Player::new(level)
        .with_seed(seed)
        .with_limits(Limits::time(Duration::from_millis(3)))
}

fn play_out(rules: Rules, levels: [Level; 2], seed: u64) -> Game {
    let mut game = Game::new(Position::start(rules));
    let tables = no_tables();
    while game.ending().is_none() {
        let level = levels[game.position().turn() as usize];
        let choice = choose(quick(level, seed), &tables, &game);
        game.play(choice.play).unwrap();
    }
    game
}

#[test]
fn names_are_read_back() {
    for &level in Level::ALL {
        assert_eq!(level.name().parse(), Ok(level));
        assert_eq!(level.to_string().parse(), Ok(level));
        assert_eq!(level.number().to_string().parse(), Ok(level));
    }
    assert!(
        ["0", "13", "level", ""]
            .iter()
            .all(|text| text.parse::<Level>().is_err())
    );
    let unknown = "perfect".parse::<Level>().unwrap_err();
    assert_eq!(unknown.kind(), ErrorKind::BadInput);
}

#[test]
fn every_level_takes_a_win_in_one() {
    let game = game(".BB/.W./.WW/....../.../.../B.. w 0 0", "");
    for &level in Level::ALL {
        assert_eq!(
            choose(quick(level, 1), &no_tables(), &game).score,
            Score::Seen(Value::Win(Depth::new(1)))
        );
    }
}

#[test]
fn easy_takes_and_blocks_the_mills_it_can_see() {
    for seed in 0..20 {
        let reply = |moves| {
            choose(quick(Level::Easy, seed), &no_tables(), &game(START, moves))
                .play
                .text(Board::Nine)
        };
        assert_eq!(reply("a7 b2 d7"), "g7");
        assert!(reply("a7 b2 d7 e5").starts_with("g7x"));
    }
}

#[test]
fn the_search_knows_the_clock_and_repetitions() {
    let behind = "W.W/.W./.../W....B/.../.B./B.B b 0 0";
    let far_behind = "W.W/.WW/WW./W....B/.../.B./B.B b 0 0";
    let choice = |game| choose(quick(Level::Strong, 1), &no_tables(), &game);
    assert_eq!(
        choice(game(
            &format!("{} 99", far_behind.replace("B.B", ".BB")),
            ""
        ))
        .score,
        Score::Estimate(0)
    );
    assert!(
        choice(game(&format!("{behind} 99"), ""))
            .play
            .capture
            .is_some()
    );
    let lost = far_behind.replace("B.B b", ".BB w");
    let repeated = choice(game(&lost, "a4-b4 d2-d3 b4-a4 d3-d2 a4-b4 d2-d3 b4-a4"));
    assert_eq!(
        (repeated.play.text(Board::Nine).as_str(), repeated.score),
        ("d3-d2", Score::Estimate(0))
    );
}

#[test]
fn a_seed_repeats_a_game_and_other_games_differ() {
    let levels = [Level::Hard, Level::Beginner];
    assert_eq!(
        play_out(Rules::NINE, levels, 1),
        play_out(Rules::NINE, levels, 1)
    );
    let first_move = |_| choose(Player::new(Level::Strong), &no_tables(), &game(START, "")).play;
    assert!((0..40).map(first_move).collect::<HashSet<_>>().len() > 1);
}

#[test]
fn hard_beats_beginner_under_all_rules() {
    for rules in Rules::all() {
        let winners = (0..5).map(|seed| {
            play_out(rules, [Level::Hard, Level::Beginner], seed)
                .ending()
                .unwrap()
                .winner()
        });
        assert!(
            winners
                .filter(|&winner| winner == Some(Colour::White))
                .count()
                >= 3,
            "{rules}"
        );
    }
}

#[test]
fn limits_bound_the_search_and_more_time_takes_it_deeper() {
    let tables = no_tables();
    let game = game(START, "d2 d6");
    let hard = Player::new(Level::Hard).with_seed(1);
    let timed = |ms| {
        choose(
            hard.with_limits(Limits::time(Duration::from_millis(ms))),
            &tables,
            &game,
        )
    };
    let short = timed(1);
    let long = timed(50);
    assert!(
        short.depth < long.depth && (4000..4100).contains(&short.nodes),
        "{short:?} {long:?}"
    );
    let mut three_plies = Limits::default();
    three_plies.depth = Some(3);
    assert_eq!(
        choose(hard.with_limits(three_plies), &tables, &game).depth,
        3
    );
    let stopped = hard
        .with_limits(Limits::INFINITE)
        .choose(&tables, &game, &AtomicBool::new(true));
    assert_eq!(stopped.unwrap().depth, 1);
}

#[test]
fn the_top_moves_are_distinct_and_begin_with_the_choice() {
    for (count, expected) in [(0, 1), (3, 3), (1000, 21)] {
        let choice = choose(
            quick(Level::Hard, 1).with_top(count),
            &no_tables(),
            &game(START, "a7 b2 d7"),
        );
        assert_eq!(
            choice
                .top
                .iter()
                .map(|scored| scored.play)
                .collect::<HashSet<_>>()
                .len(),
            expected
        );
        assert_eq!(choice.top[0].play, choice.play);
        assert!(
            choice
                .top
                .iter()
                .all(|scored| matches!(scored.score, Score::Estimate(_))),
            "{choice:?}"
        );
    }
}

#[test]
fn master_without_tables_is_hard_and_says_why() {
    let choice = choose(quick(Level::Master, 1), &no_tables(), &game(START, ""));
    assert_eq!(
        (
            choice.level,
            choice.fallback.unwrap().cure().unwrap().as_str()
        ),
        (Level::Hard, "merels solve")
    );
    assert_eq!(
        choice.play,
        choose(quick(Level::Hard, 1), &no_tables(), &game(START, "")).play
    );
}

#[test]
fn each_level_up_to_strong_beats_the_one_below() {
    for pair in Level::ALL[..Level::Strong.number()].windows(2) {
        let mut half_points = 0;
        for seed in 0..60 {
            let (colour, levels) = match seed % 2 {
                0 => (Colour::White, [pair[1], pair[0]]),
                _ => (Colour::Black, [pair[0], pair[1]]),
            };
            let winner = play_out(Rules::NINE, levels, seed)
                .ending()
                .unwrap()
                .winner();
            half_points += winner.map_or(1, |winner| 2 * u32::from(winner == colour));
        }
        assert!(
            (70..=112).contains(&half_points),
            "{}: {half_points}",
            pair[1]
        );
    }
}

#[test]
fn a_weak_level_misses_a_mill_away_from_the_last_move_more_often() {
    let missed = |moves, block| {
        let reply = |seed| {
            choose(
                quick(Level::Beginner, seed),
                &no_tables(),
                &game(START, moves),
            )
        };
        (0..200)
            .filter(|&seed| reply(seed).play.to_string() != block)
            .count()
    };
    let fresh = missed("c3 b2 a7 e5 d7", "g7");
    let stale = missed("d7 b2 a7 e5 c3", "g7");
    assert!(fresh > 20 && stale > fresh + 15, "{fresh} and {stale}");
}

#[test]
fn the_network_has_learnt_that_a_crossing_is_worth_more_than_a_corner() {
    let reply = choose(
        quick(Level::Hard, 1),
        &no_tables(),
        &game(START, "d2 d6 f4"),
    );
    assert_eq!(reply.play.to_string(), "b4");
}

#[test]
fn a_rating_settles_near_the_level_that_a_player_can_just_beat() {
    let mut games = Vec::new();
    for _ in 0..30 {
        let opponent = Rating::of(games.clone()).next_opponent();
        games.push((
            opponent,
            if opponent <= Level::Seven {
                Outcome::Win
            } else {
                Outcome::Loss
            },
        ));
    }
    assert!((Level::Seven..=Level::Strong).contains(&Rating::of(games).next_opponent()));
    assert_eq!(
        Rating::of([(Level::One, Outcome::Loss); 50]).next_opponent(),
        Level::One
    );
}
