//! Games with repetitions, and the check of a line. The tests of `merels-play` use this file too.

use fastrand::Rng;
use merels_probe::{Game, Judgement, Metric, Move, Outcome, Position, Tablebase, Value, Verdict};
use std::ops::Range;

/// Plays one of the three best slides, if there is one and the game is not over.
fn play_good_slide(game: &mut Game, tables: &Tablebase, dice: &mut Rng) -> Option<Move> {
    let mut slides = tables.moves(&game.position(), Metric::ToEnd).unwrap();
    slides.retain(|ranked| ranked.play.capture.is_none());
    let slide = dice.choice(slides.iter().take(3))?.play;
    game.play(slide).ok()?;
    Some(slide)
}

/// A game that has gone to and fro along best play, so that positions on the winner's way are
/// barred.
fn to_and_fro(start: Position, tables: &Tablebase, dice: &mut Rng) -> Option<Game> {
    let mut game = Game::new(start);
    for _ in 0..dice.u32(1..=2) {
        let first = play_good_slide(&mut game, tables, dice)?;
        let second = play_good_slide(&mut game, tables, dice)?;
        for slide in [first, second] {
            let back = Move {
                from: Some(slide.to),
                to: slide.from?,
                ..slide
            };
            game.play(back).ok()?;
        }
        play_good_slide(&mut game, tables, dice)?;
        play_good_slide(&mut game, tables, dice)?;
    }
    game.ending().is_none().then_some(game)
}

/// Games with repetitions, from those `starts` that are won or lost, each with one of the `clocks`.
pub fn repetitive_games(
    starts: impl Iterator<Item = Position>,
    clocks: Range<usize>,
    tables: &Tablebase,
) -> impl Iterator<Item = Game> {
    let mut dice = Rng::with_seed(5);
    starts.filter_map(move |start| {
        if tables.value(&start, Metric::ToEnd).unwrap() == Value::Draw {
            return None;
        }
        let start = start.with_clock(dice.usize(clocks.clone())).unwrap();
        to_and_fro(start, tables, &mut dice)
    })
}

/// The line is legal, keeps the outcome at every ply, and ends a win or loss that way. The
/// `referee` has tables that leave no doubt.
pub fn assert_line_keeps(game: &Game, judgement: &Judgement, referee: &Tablebase) {
    let Some(outcome) = judgement.verdict.outcome() else {
        assert_eq!(judgement.line, []);
        return;
    };
    let side = game.position().turn();
    let mut played = game.clone();
    let mut for_mover = outcome;
    for &next in &judgement.line {
        played.play(next).unwrap();
        for_mover = !for_mover;
        let verdict = referee.judge(Metric::ToEnd).verdict(&played).unwrap();
        assert_eq!(verdict.outcome(), Some(for_mover), "{played:?}");
    }
    let expected = match outcome {
        Outcome::Win => Some(side),
        Outcome::Draw => None,
        Outcome::Loss => Some(!side),
    };
    let winner = played.ending().and_then(|ending| ending.winner());
    assert_eq!(winner, expected, "{played:?}");
    if let Verdict::Exact(value, Metric::ToEnd) = judgement.verdict
        && let Some(depth) = value.depth()
    {
        assert_eq!(judgement.line.len(), depth.plies(), "{played:?}");
    }
}
