//! Master on six men, which is solved in memory.

use crate::{choose, no_tables};
use fastrand::Rng;
use merels_play::{Level, Limits, Player};
use merels_probe::{Metric, Outcome, Tablebase, Value};
use merels_rules::{Colour, Game, Move, Position, Rules, Side};
use merels_solver::Job;
use merels_tables::Table;
use std::{sync::LazyLock, time::Duration};

static FILES: LazyLock<[Vec<Vec<u8>>; 2]> = LazyLock::new(|| {
    [Metric::ToEnd, Metric::ToCapture]
        .map(|metric| Job::new(Rules::SIX, metric).solve_in_memory().unwrap())
});

pub fn tables(metrics: &[Metric]) -> Tablebase {
    Tablebase::from_bytes(metrics.iter().flat_map(|&metric| &FILES[metric as usize])).unwrap()
}

/// The tables by depth to end without their clock tables, as the solve of a game without a clock
/// leaves them.
pub fn without_clock_tables() -> Tablebase {
    let is_table =
        |file: &&'static Vec<u8>| Table::new(Box::new(*file)).unwrap().clock_notes().is_none();
    Tablebase::from_bytes(FILES[0].iter().filter(is_table)).unwrap()
}

pub fn both_metrics() -> Tablebase {
    tables(&[Metric::ToEnd, Metric::ToCapture])
}

fn master(tables: &Tablebase, game: &Game) -> Move {
    let player = Player::new(Level::Master).with_seed(game.start().empty().bits() as u64);
    let choice = choose(
        player.with_limits(Limits::time(Duration::from_millis(1))),
        tables,
        game,
    );
    assert_eq!(choice.level, Level::Master);
    choice.play
}

/// Seeded positions of the movement phase, with White to move.
pub fn positions() -> impl Iterator<Item = Position> {
    let mut dice = Rng::with_seed(1);
    let mut points = Vec::from_iter(Rules::SIX.board().points());
    let random = move || {
        dice.shuffle(&mut points);
        let mut side = |from: usize| Side {
            men: points[from..][..dice.usize(3..=6)]
                .iter()
                .copied()
                .collect(),
            hand: 0,
        };
        Position::new(Rules::SIX, Colour::White, side(0), side(6)).unwrap()
    };
    std::iter::repeat_with(random).filter(|position| position.ending().is_none())
}

/// Plays `game` to its end. Gives White's outcome, and the plies that it took.
fn play_out(
    mut game: Game,
    white: impl Fn(&Game) -> Move,
    black: impl Fn(&Game) -> Move,
) -> (Outcome, usize) {
    let before = game.moves().len();
    while game.ending().is_none() {
        let play = match game.position().turn() {
            Colour::White => white(&game),
            Colour::Black => black(&game),
        };
        game.play(play).unwrap();
    }
    let outcome = match game.ending().unwrap().winner() {
        Some(Colour::White) => Outcome::Win,
        Some(Colour::Black) => Outcome::Loss,
        None => Outcome::Draw,
    };
    (outcome, game.moves().len() - before)
}

/// The fastest win and slowest loss by depth to end, with no thought for what the clock or
/// repetition will do.
fn naive(tables: &Tablebase, game: &Game) -> Move {
    by_depth_alone(tables, game)[0].1
}

/// The moves by their depth to end, best first, where only a move into a third repetition counts as
/// a draw.
fn by_depth_alone(tables: &Tablebase, game: &Game) -> Vec<(Value, Move)> {
    let repeats = |play| game.occurrences(&game.position().after(play)) >= 2;
    let mut moves = Vec::new();
    for ranked in tables.moves(&game.position(), Metric::ToEnd).unwrap() {
        let value = if repeats(ranked.play) {
            Value::Draw
        } else {
            ranked.value
        };
        moves.push((value, ranked.play));
    }
    moves.sort_by_key(|&(value, _)| std::cmp::Reverse(value));
    moves
}

#[test]
fn wins_and_loses_in_exactly_the_announced_plies() {
    let tables = tables(&[Metric::ToEnd]);
    let decided = positions().filter_map(|position| {
        let value = tables.value(&position, Metric::ToEnd).unwrap();
        value
            .depth()
            .filter(|depth| depth.plies() <= 100)
            .map(|depth| (position, (value.outcome(), depth.plies())))
    });
    for (position, expected) in decided.take(200) {
        let played = play_out(
            Game::new(position),
            |game| master(&tables, game),
            |game| naive(&tables, game),
        );
        assert_eq!(played, expected, "{position}");
    }
}

#[test]
fn wins_what_the_clock_allows_and_takes_the_draws_that_it_offers() {
    let both = both_metrics();
    let clock_only = tables(&[Metric::ToCapture]);
    let mut dice = Rng::with_seed(2);
    let usual = tables(&[Metric::ToEnd]);
    let mut beaten_naive = [0; 3];
    for position in positions()
        .take(3000)
        .map(|position| position.with_clock(dice.usize(85..100)).unwrap())
    {
        let expected = both.value(&position, Metric::ToCapture).unwrap().outcome();
        let against_best = |white: &dyn Fn(&Game) -> Move| {
            play_out(Game::new(position), white, |game| {
                clock_only
                    .moves(&game.position(), Metric::ToCapture)
                    .unwrap()[0]
                    .play
            })
            .0
        };
        if against_best(&|game| naive(&both, game)) < expected {
            beaten_naive[expected as usize] += 1;
            assert!(
                against_best(&|game| master(&usual, game)) >= expected,
                "{position}"
            );
            assert!(
                against_best(&|game| master(&clock_only, game)) >= expected,
                "{position}"
            );
        }
    }
    assert!(
        beaten_naive[1] > 0 && beaten_naive[2] > 0,
        "{beaten_naive:?}"
    );
}

#[test]
fn what_depth_to_end_alone_calls_certain_is_true_under_the_clock() {
    let both = both_metrics();
    let to_end = without_clock_tables();
    let mut dice = Rng::with_seed(3);
    let mut doubts = 0;
    for position in positions()
        .take(300)
        .map(|position| position.with_clock(dice.usize(85..100)).unwrap())
    {
        for judged in to_end
            .judge(Metric::ToEnd)
            .moves(&Game::new(position))
            .unwrap()
        {
            let truth = both
                .prober(Metric::ToCapture)
                .value_of_move(&position, judged.play)
                .unwrap();
            assert!(
                judged.verdict.range().contains(&truth.outcome()),
                "{position}: {judged:?}"
            );
            doubts += usize::from(!judged.is_certain());
        }
    }
    assert!(doubts > 0);
}

/// A game in which both sides have moved back and forth, so that some positions have occurred
/// twice, and then moved on.
fn dithered(start: Position, dice: &mut Rng) -> Option<Game> {
    let mut game = Game::new(start);
    let mut play_any = |game: &mut Game| {
        let any = *dice
            .choice(game.position().moves().iter())
            .filter(|legal| legal.capture.is_none())?;
        game.play(any).ok().map(|()| any)
    };
    let there = [play_any(&mut game)?, play_any(&mut game)?];
    for play in there {
        let back = Move {
            from: Some(play.to),
            to: play.from?,
            ..play
        };
        game.play(back).ok()?;
    }
    play_any(&mut game).and(play_any(&mut game))?;
    game.ending().is_none().then_some(game)
}

#[test]
fn goes_round_a_third_repetition_that_lies_on_the_fastest_way() {
    // Depths to capture find the cases sooner. Master must manage without them.
    let both = both_metrics();
    let tables = tables(&[Metric::ToEnd]);
    let mut dice = Rng::with_seed(4);
    let mut detours = 0;
    let value = |position: &Position| tables.value(position, Metric::ToEnd).unwrap();
    let won = positions().filter(|start| value(start).outcome() == Outcome::Win);
    for start in won.take(6000) {
        let Some(game) = dithered(start, &mut dice) else {
            continue;
        };
        // The start has occurred twice, but the way from a faster win does not lead through it.
        if value(&game.position()) >= value(&start) {
            continue;
        }

        let best = both.judge(Metric::ToEnd).moves(&game).unwrap()[0];
        if best.verdict.outcome() == Some(Outcome::Win)
            && best.value(Metric::ToEnd) < Some(by_depth_alone(&tables, &game)[0].0)
        {
            let master = |game: &Game| master(&tables, game);
            assert_eq!(
                play_out(game.clone(), master, master).0,
                Outcome::Win,
                "{game:?}"
            );
            detours += 1;
        }
        if detours == 5 {
            break;
        }
    }
    assert!(detours > 0);
}

#[test]
fn traps_win_more_games_than_drawing_moves_at_random() {
    let tables = both_metrics();
    let wins = |white: &dyn Fn(&Game, u64) -> Move| {
        let strong = |game: &Game, seed| {
            choose(
                Player::new(Level::Strong).with_seed(seed),
                &no_tables(),
                game,
            )
            .play
        };
        let start = || Game::new(Position::start(Rules::SIX));
        let outcomes: Vec<_> = (0..12)
            .map(|seed| play_out(start(), |g| white(g, seed), |g| strong(g, seed)).0)
            .collect();
        assert!(!outcomes.contains(&Outcome::Loss));
        outcomes
            .iter()
            .filter(|&&outcome| outcome == Outcome::Win)
            .count()
    };
    let trapper = Player::new(Level::Master).with_limits(Limits::time(Duration::from_millis(10)));
    let at_random = |game: &Game, seed: u64| {
        let moves = by_depth_alone(&tables, game);
        let best = moves
            .iter()
            .take_while(|ranked| ranked.0 == moves[0].0)
            .count();
        moves[Rng::with_seed(seed << 16 | game.moves().len() as u64).usize(..best)].1
    };
    let with_traps = wins(&|game, seed| choose(trapper.with_seed(seed), &tables, game).play);
    let without = wins(&at_random);
    assert!(with_traps > without, "{with_traps} against {without}");
}
