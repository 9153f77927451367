//! Every question of a judge, against a reference that reads no table.
//!
//! The game is six men with a clock of eight plies, from positions with at most four men a side.
//! Every line ends soon, so the reference can simply play them all. It ignores repetition, because
//! a position cannot occur for the third time before the eighth ply. A second game has five men a
//! side, and a clock of only two plies once a side has three.

use crate::{positions, without_clock_tables};
use fastrand::Rng;
use merels_probe::{
    Colour, Game, Judge, Metric, Move, Outcome, Position, Rules, TableError, Tablebase, Value,
    Verdict,
};
use merels_solver::Job;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const MOST_MEN: usize = 4;
/// The deepest win whose depth is checked by trying every line.
const CHECKED_DEPTH: usize = 9;

/// The tables by depth to end, with their clock tables.
static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let job = Job::new(rules(), Metric::ToEnd).up_to(MOST_MEN);
    job.solve_in_memory().unwrap()
});

fn rules() -> Rules {
    "six men without flying (8-ply rule)".parse().unwrap()
}

/// Positions at every clock. Most positions are drawn at any clock, so only a few of those are
/// kept.
fn samples(tables: &Tablebase, rules: Rules, most_men: usize) -> Vec<Position> {
    let mut dice = Rng::with_seed(3);
    let mut samples = Vec::new();
    for position in positions(rules, most_men).take(1_000) {
        let is_decided = tables.value(&position, Metric::ToEnd).unwrap() != Value::Draw;
        if is_decided || dice.u32(..20) == 0 {
            let clock = dice.usize(..=position.plies_left().unwrap());
            samples.push(position.with_clock(clock).unwrap());
        }
    }
    samples
}

/// Perfect play, by the rules alone.
#[derive(Default)]
struct Reference {
    /// Whether a side can force a win, by the position with its clock.
    wins: FxHashMap<(Position, Colour), bool>,
}

impl Reference {
    fn can_win(&mut self, position: Position, side: Colour) -> bool {
        if let Some(&wins) = self.wins.get(&(position, side)) {
            return wins;
        }
        let wins = wins_by_moves(position, side, |after| self.can_win(after, side));
        self.wins.insert((position, side), wins);
        wins
    }

    /// The outcome for the side to move.
    fn outcome(&mut self, position: Position) -> Outcome {
        if self.can_win(position, position.turn()) {
            Outcome::Win
        } else if self.can_win(position, !position.turn()) {
            Outcome::Loss
        } else {
            Outcome::Draw
        }
    }

    /// The outcome of a move for its maker.
    fn outcome_of_move(&mut self, position: Position, play: Move) -> Outcome {
        !self.outcome(position.after(play))
    }
}

/// Whether `side` wins `position`, if `wins_after` tells that of each position that a move leads
/// to.
fn wins_by_moves(
    position: Position,
    side: Colour,
    wins_after: impl FnMut(Position) -> bool,
) -> bool {
    if let Some(ending) = position.ending() {
        return ending.winner() == Some(side);
    }
    if !position.has_time_for(1) {
        return false;
    }
    let moves = position.moves();
    let mut children = moves.iter().map(|&legal| position.after(legal));
    if position.turn() == side {
        children.any(wins_after)
    } else {
        children.all(wins_after)
    }
}

/// Whether `side` can end the game with a win within so many `plies`.
fn wins_within(position: Position, side: Colour, plies: usize) -> bool {
    if plies == 0 && position.ending().is_none() {
        return false;
    }
    wins_by_moves(position, side, |after| wins_within(after, side, plies - 1))
}

/// An exact depth is the true one, and a proved one is no more than the true one.
fn assert_depth_holds(position: Position, verdict: Verdict) {
    let Some(value) = verdict.value_in(Metric::ToEnd) else {
        return;
    };
    let plies = value.depth().map_or(0, |depth| depth.plies());
    if !(1..=CHECKED_DEPTH).contains(&plies) {
        return;
    }
    let mover = position.turn();
    let winner = if value.outcome() == Outcome::Win {
        mover
    } else {
        !mover
    };
    assert!(
        !wins_within(position, winner, plies - 1),
        "{position}: {verdict}"
    );
    if let Verdict::Exact(..) = verdict {
        assert!(
            wins_within(position, winner, plies),
            "{position}: {verdict}"
        );
    }
}

/// The answer, unless the judge says that its tables cannot tell.
fn if_known<T>(answer: Result<T, TableError>) -> Option<T> {
    match answer {
        Ok(answer) => Some(answer),
        Err(error) if error.is_missing() => None,
        Err(error) => panic!("{error}"),
    }
}

/// Checks that no answer about `position` is wrong. Returns whether all of them are certain.
fn check(judge: &mut Judge, reference: &mut Reference, position: Position) -> bool {
    let game = Game::new(position);
    let truth = reference.outcome(position);
    let legal_moves = match game.ending() {
        Some(_) => 0,
        None => position.moves().len(),
    };

    let value = if_known(judge.value(&position));
    if let Some(value) = value {
        assert_eq!(value.outcome(), truth, "{position}");
    }

    let best = if_known(judge.best_move(&game));
    match best {
        Some(Some(play)) => assert_eq!(
            reference.outcome_of_move(position, play),
            truth,
            "{position}: {play}"
        ),
        Some(None) => assert_eq!(legal_moves, 0, "{position}"),
        None => {}
    }

    let moves = judge.moves(&game).unwrap();
    let judgement = judge.judgement(&game).unwrap();
    for moves in [&moves, &judgement.moves] {
        assert_eq!(moves.len(), legal_moves, "{position}");
        for judged in moves {
            let truth = reference.outcome_of_move(position, judged.play);
            assert!(
                judged.verdict.range().contains(&truth),
                "{position}: {judged:?}"
            );
        }
        let certain = moves.iter().filter_map(|judged| judged.verdict.outcome());
        assert!(certain.rev().is_sorted(), "{position}: {moves:?}");
    }

    assert!(judgement.verdict.range().contains(&truth), "{position}");
    assert_depth_holds(position, judgement.verdict);
    if judgement.verdict.outcome().is_some() {
        assert_eq!(
            judgement.value.map(Value::outcome),
            Some(truth),
            "{position}"
        );
        assert_line_is_perfect(reference, game, &judgement.line);
    }

    value.is_some()
        && best.is_some()
        && moves.iter().all(|judged| judged.is_certain())
        && judgement.value.is_some()
        && judgement.missing.is_none()
}

/// Every move of `line` keeps the outcome, and the line of a win or loss ends the game.
fn assert_line_is_perfect(reference: &mut Reference, mut game: Game, line: &[Move]) {
    for &play in line {
        let position = game.position();
        let kept = reference.outcome_of_move(position, play);
        assert_eq!(kept, reference.outcome(position), "{game:?}: {play}");
        game.play(play).unwrap();
    }
    let is_drawn = reference.outcome(game.position()) == Outcome::Draw;
    assert!(is_drawn || game.ending().is_some(), "{game:?}");
}

#[test]
fn with_clock_tables_every_answer_is_certain_and_right() {
    let tables = Tablebase::from_bytes(FILES.iter()).unwrap();
    let samples = samples(&tables, rules(), MOST_MEN);
    let mut reference = Reference::default();
    for metric in [Metric::ToEnd, Metric::ToCapture] {
        let mut judge = tables.judge(metric);
        for &position in &samples {
            assert!(check(&mut judge, &mut reference, position), "{position}");
        }
    }

    // The samples have wins and losses that stand, and others that the clock spoils.
    for outcome in [Outcome::Win, Outcome::Loss] {
        let mut standing = 0;
        let mut spoiled = 0;
        for &position in &samples {
            let in_tables = tables.value(&position, Metric::ToEnd).unwrap();
            if reference.outcome(position) == outcome {
                standing += 1;
            } else if in_tables.outcome() == outcome {
                spoiled += 1;
            }
        }
        assert!(standing >= 10, "{outcome}: {standing} stand");
        assert!(spoiled >= 10, "{outcome}: {spoiled} are spoiled");
    }
}

#[test]
fn without_clock_tables_an_answer_may_be_unknown_but_is_never_wrong() {
    let tables = without_clock_tables(&FILES);
    let samples = samples(&tables, rules(), MOST_MEN);
    let mut judge = tables.judge(Metric::ToEnd);
    let mut reference = Reference::default();
    let mut certain = 0;
    for &position in &samples {
        if check(&mut judge, &mut reference, position) {
            certain += 1;
        }
    }
    assert!(
        certain > samples.len() / 2,
        "{certain} of {}",
        samples.len()
    );
}

#[test]
fn a_shorter_clock_for_three_men_spoils_wins_that_fit_the_longer_one() {
    let rules: Rules = "six men without flying (8-ply rule, 2-ply rule with three men)"
        .parse()
        .unwrap();
    let files = Job::new(rules, Metric::ToEnd)
        .up_to(5)
        .solve_in_memory()
        .unwrap();
    let tables = Tablebase::from_bytes(files).unwrap();
    let mut reference = Reference::default();
    let mut spoiled = 0;
    for position in samples(&tables, rules, 5) {
        for metric in [Metric::ToEnd, Metric::ToCapture] {
            assert!(
                check(&mut tables.judge(metric), &mut reference, position),
                "{position}"
            );
        }
        let depth = tables.value(&position, Metric::ToEnd).unwrap().depth();
        let fits_own_clock = depth.is_some_and(|depth| position.has_time_for(depth.plies()));
        spoiled += usize::from(fits_own_clock && reference.outcome(position) == Outcome::Draw);
    }
    assert!(spoiled > 0);
}
