//! Games of six men with repetitions, against a search of every line up to the next capture.

use crate::games::{assert_line_keeps, repetitive_games};
use crate::{positions, without_clock_tables};
use merels_probe::{
    Colour, DrawRule, Game, JudgedMove, Metric, Outcome, Position, Prober, Rules, Tablebase,
    Verdict,
};
use merels_solver::Job;
use std::sync::LazyLock;

type Files = Vec<Vec<u8>>;

/// The tables by depth to end, with their clock tables.
static TO_END: LazyLock<Files> = LazyLock::new(|| solve(Metric::ToEnd));
static TO_CAPTURE: LazyLock<Files> = LazyLock::new(|| solve(Metric::ToCapture));

/// No test here has men in hand, so the movement tables are enough.
fn solve(metric: Metric) -> Files {
    let job = Job::new(Rules::SIX, metric).up_to(6);
    job.solve_in_memory().unwrap()
}

fn tables(files: &'static Files) -> Tablebase {
    Tablebase::from_bytes(files).unwrap()
}

/// Whether `side` can force a win, by trying every line up to its next capture. No position is
/// remembered.
fn can_win(game: &mut Game, side: Colour, to_capture: &mut Prober) -> bool {
    if let Some(ending) = game.ending() {
        return ending.winner() == Some(side);
    }
    let position = game.position();
    let is_to_move = position.turn() == side;
    // History only adds draws, and a capture wipes it out.
    let needed = if is_to_move {
        Outcome::Win
    } else {
        Outcome::Loss
    };
    let may_win = to_capture.outcome(&position).unwrap() == needed;
    if !may_win || position.clock() == 0 {
        return may_win;
    }
    let wins_after = |&legal| {
        game.play(legal).unwrap();
        let wins = can_win(game, side, to_capture);
        game.undo();
        wins
    };
    if is_to_move {
        position.moves().iter().any(wins_after)
    } else {
        position.moves().iter().all(wins_after)
    }
}

/// The outcome for `side` of a game whose clock is about to run out.
fn truth(mut game: Game, side: Colour, tables: &Tablebase) -> Outcome {
    let mut prober = tables.prober(Metric::ToCapture);
    if can_win(&mut game, side, &mut prober) {
        Outcome::Win
    } else if can_win(&mut game, !side, &mut prober) {
        Outcome::Loss
    } else {
        Outcome::Draw
    }
}

#[test]
fn is_true_with_any_tables_and_certain_with_those_of_the_clock() {
    const GAMES: usize = 400;
    let both = Tablebase::from_bytes(TO_END.iter().chain(TO_CAPTURE.iter())).unwrap();
    // Each set of tables, with the fewest games in which it must be certain of every move.
    let sets = [
        (&both, GAMES),
        (&tables(&TO_END), GAMES),
        (&tables(&TO_CAPTURE), GAMES),
        (&without_clock_tables(&TO_END), GAMES / 2 + 1),
        (&Tablebase::from_bytes(Files::new()).unwrap(), 1),
    ];
    let mut certain = [0; 5];
    let mut by_repetition = 0;
    for game in repetitive_games(positions(Rules::SIX, 6), 80..93, &both).take(GAMES) {
        let side = game.position().turn();
        let expected = truth(game.clone(), side, &both);
        let judgements = sets.map(|(tables, _)| tables.judgement(&game).unwrap());
        for (judgement, certain) in judgements.iter().zip(&mut certain) {
            let possible = judgement.verdict.range();
            assert!(possible.contains(&expected), "{game:?}: {judgement:?}");
            assert_line_keeps(&game, judgement, &both);
            if judgement.moves.iter().all(JudgedMove::is_certain) {
                *certain += 1;
            }
            if judgement.verdict == Verdict::Drawn(DrawRule::Repetition) {
                by_repetition += 1;
            }
        }
        for &play in game.position().moves().iter() {
            let mut after = game.clone();
            after.play(play).unwrap();
            let expected = truth(after, side, &both);
            for judgement in &judgements {
                let judged = judgement.moves.iter().find(|judged| judged.play == play);
                let possible = judged.unwrap().verdict.range();
                assert!(possible.contains(&expected), "{game:?}: {judged:?}");
            }
        }
    }
    for (count, (_, fewest)) in certain.into_iter().zip(sets) {
        assert!(count >= fewest, "{certain:?}");
    }
    assert!(by_repetition > 0);
}

#[test]
fn after_a_plain_solve_no_repetition_leaves_a_doubt() {
    let usual = tables(&TO_END);
    let lacking = without_clock_tables(&TO_END);
    for game in repetitive_games(positions(Rules::SIX, 6), 0..40, &usual).take(400) {
        let judgement = usual.judgement(&game).unwrap();
        assert!(
            judgement.moves.iter().all(JudgedMove::is_certain),
            "{game:?}"
        );
        assert_line_keeps(&game, &judgement, &usual);

        let outcome = judgement.verdict.outcome().unwrap();
        let partial = lacking.judgement(&game).unwrap();
        assert!(partial.verdict.range().contains(&outcome), "{game:?}");
        assert_line_keeps(&game, &partial, &usual);
    }
}

#[test]
fn a_win_that_the_fastest_way_would_spoil_goes_by_the_next_capture() {
    let tables = tables(&TO_END);
    let slow = Position::parse("WBW/.WW/.BBW/W.B/.B. w 0 0", Rules::SIX).unwrap();
    let at_clock = |clock| {
        let game = Game::new(slow.with_clock(clock).unwrap());
        tables.judgement(&game).unwrap()
    };
    let judgement = at_clock(0);
    assert_eq!(judgement.value.unwrap().to_string(), "win in 101 plies");
    assert_eq!(judgement.verdict.to_string(), "win in 101 plies or more");
    assert_line_keeps(&Game::new(slow), &judgement, &tables);
    assert_eq!(at_clock(5).verdict, judgement.verdict);
    assert_eq!(at_clock(6).verdict.to_string(), "draw by the 100-ply rule");
}
