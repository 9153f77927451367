//! The coach's counts, on the nine-men tables that `MERELS_TABLES` names. They are the same on
//! every machine.
//!
//! `ideas [N]` counts the mistakes of Easy and Strong that get a named idea, and with `show` prints
//! each. `puzzles [N]` counts the puzzles of each difficulty that Strong solves.

use merels_coach::puzzle::{Difficulty, Filter, Puzzle, Puzzles};
use merels_coach::why::Explanation;
use merels_coach::{Coach, Named, Phase};
use merels_play::{Level, Player, Review};
use merels_probe::{Game, Metric, Position, Rules, Tablebase};
use std::collections::BTreeMap;

/// The mistakes of both sides in a game. The two lowest bits of its `seed` choose their levels.
fn mistakes(tables: &Tablebase, seed: u64) -> Vec<Explanation> {
    let level = |bit: usize| {
        if seed >> bit & 1 == 0 {
            Level::Easy
        } else {
            Level::Strong
        }
    };
    let mut game = Game::new(Position::start(Rules::NINE));
    loop {
        let player = Player::new(level(game.moves().len() % 2)).with_seed(seed);
        let Some(choice) = player.choose(tables, &game, &false.into()) else {
            break;
        };
        game.play(choice.play).expect("players move legally");
    }
    let mut review = Review::new(tables, &game, Metric::ToEnd).expect("the tables are sound");
    assert!(
        review.missing.is_none(),
        "this needs the tables of `merels solve`"
    );
    let explained = Coach::new(tables).explain_mistakes(&game, &mut review, || true);
    let explained = explained.expect("the tables are sound");
    explained.into_iter().flatten().collect()
}

fn ideas(tables: &Tablebase, count: usize, shows: bool) {
    let mut plies: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for why in (0..).flat_map(|seed| mistakes(tables, seed)).take(count) {
        if shows {
            let phase = Phase::of(&why.position).name();
            println!(
                "{}\t{}\t{phase}\t{}",
                why.position,
                why.play.text(why.position.board()),
                why.text()
            );
        }
        let idea = why.idea.as_ref().map(|seen| seen.idea);
        let turning_ply = why.turning_point().0.len();
        plies.entry(idea).or_default().push(turning_ply);
    }
    let named = count - plies.remove(&None).map_or(0, |unnamed| unnamed.len());
    println!("idea\tmistakes\tmedian ply of the turning point");
    for (idea, plies) in &mut plies {
        plies.sort_unstable();
        println!(
            "{}\t{}\t{}",
            idea.map_or("", Named::name),
            plies.len(),
            plies[plies.len() / 2]
        );
    }
    println!("{named} of {count} mistakes have a named idea");
}

/// Whether Strong finds every move of the solution.
fn is_solved(tables: &Tablebase, puzzle: &Puzzle, seed: u64) -> bool {
    let strong = Player::new(Level::Strong).with_seed(seed);
    let mut game = Game::new(puzzle.position);
    for (ply, &right) in puzzle.solution.iter().enumerate() {
        let is_solvers_turn = ply % 2 == 0;
        if is_solvers_turn {
            let choice = strong.choose(tables, &game, &false.into());
            if choice.is_none_or(|own| own.play != right) {
                return false;
            }
        }
        if game.play(right).is_err() {
            return false;
        }
    }
    true
}

fn puzzles(tables: &Tablebase, count: usize) {
    let mut puzzles = Puzzles::new(Rules::NINE, Filter::default(), 1);
    let mut coach = Coach::new(tables);
    let mut results = BTreeMap::from(Difficulty::ALL.map(|difficulty| (difficulty, Vec::new())));
    for seed in 1.. {
        let puzzle = puzzles
            .next(&mut coach, || true)
            .expect("this needs the tables of `merels solve`");
        results
            .entry(puzzle.difficulty)
            .or_default()
            .push(is_solved(tables, &puzzle, seed));
        if results.values().all(|solved| solved.len() >= count) {
            break;
        }
    }
    println!("difficulty\tdrawn\tsolved by Strong, of the first {count}");
    for (difficulty, solved) in results {
        println!(
            "{difficulty}\t{}\t{}",
            solved.len(),
            solved[..count].iter().filter(|&&solved| solved).count()
        );
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let count = arguments.iter().find_map(|argument| argument.parse().ok());
    let tables =
        Tablebase::open(std::env::var_os("MERELS_TABLES").expect("MERELS_TABLES names the tables"));
    if !has("puzzles") {
        ideas(&tables, count.unwrap_or(500), has("show"));
    }
    if !has("ideas") {
        puzzles(&tables, count.unwrap_or(200));
    }
}
