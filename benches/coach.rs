//! The coach's counts, on the nine-men tables that `MERELS_TABLES` names. They are the same on
//! every machine.
//!
//! `ideas [N]` counts the mistakes of Easy and Strong that get a named idea, and with `show` prints
//! each. `puzzles [N]` counts the puzzles of each difficulty that Strong solves. `habits [N]` counts
//! the faults of each level in N games, and then finds the level of other games from those.
//! `grades [N]` times the grades of N positions, which alone depends on the machine.

use merels_coach::commentary::Habits;
use merels_coach::puzzle::{Difficulty, Filter, Puzzle, Puzzles};
use merels_coach::why::Explanation;
use merels_coach::{Coach, Named, Phase};
use merels_play::{Level, Limits, Player, Review, grade_draws};
use merels_probe::{Colour, Game, Metric, Outcome, Position, Rules, Tablebase};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// An idea counts if it shows within so many plies.
const SOON: usize = 10;

/// A game between two `levels`, White's first, and its review.
fn reviewed_game(tables: &Tablebase, levels: [Level; 2], seed: u64) -> (Game, Review) {
    let mut game = Game::new(Position::start(Rules::NINE));
    loop {
        let player = Player::new(levels[game.moves().len() % 2]).with_seed(seed);
        let player = player.with_limits(Limits::time(Duration::from_millis(25)));
        let Some(choice) = player.choose(tables, &game, &false.into()) else {
            break;
        };
        game.play(choice.play).expect("players move legally");
    }
    let review = Review::new(tables, &game, Metric::ToEnd).expect("the tables are sound");
    assert!(
        review.missing.is_none(),
        "this needs the tables of `merels solve`"
    );
    (game, review)
}

/// Easy or Strong for each side, by the two lowest bits of a `seed`.
fn club_players(seed: u64) -> [Level; 2] {
    [0, 1].map(|bit| [Level::Easy, Level::Strong][(seed >> bit & 1) as usize])
}

/// The mistakes of both sides in a game.
fn mistakes(tables: &Tablebase, seed: u64) -> Vec<Explanation> {
    let (game, mut review) = reviewed_game(tables, club_players(seed), seed);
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
    let soon = plies.values().flatten().filter(|&&ply| ply <= SOON).count();
    println!("{named} of {count} mistakes have an idea, and {soon} one within {SOON} plies");
}

/// The habits of `level` in the game of this `seed`, against a level next to it or itself.
fn habits_in_game(tables: &Tablebase, level: Level, seed: u64) -> Habits {
    let nth = (level.number() + seed as usize % 3).clamp(2, Level::ALL.len()) - 2;
    let opponent = Level::ALL[nth];
    let (side, levels) = if seed.is_multiple_of(2) {
        (Colour::White, [level, opponent])
    } else {
        (Colour::Black, [opponent, level])
    };
    let (game, review) = reviewed_game(tables, levels, seed << 8 | level.number() as u64);
    Habits::of(&game, &review, side)
}

fn habits(tables: &Tablebase, games: u64) {
    println!("level\tfaults in a thousand\taccuracy\tthe quartiles of the level found");
    for &level in Level::ALL {
        let seeds = (0..games).into_par_iter();
        let each: Vec<_> = seeds
            .map(|seed| habits_in_game(tables, level, seed))
            .collect();
        let mut all = Habits::default();
        each.iter().for_each(|&habits| all += habits);
        let mut found: Vec<_> = each.iter().filter_map(|habits| habits.level()).collect();
        found.sort();
        let quartiles = [1, 2, 3].map(|nth| found[nth * found.len() / 4].number());
        let accuracy = all.accuracy().unwrap_or_default();
        println!(
            "{}\t{:?}\t{accuracy}%\t{quartiles:?}",
            level.number(),
            all.rates()
        );
    }
}

/// Times the grades of drawn positions from games, each with a judge who has just valued the moves.
fn grades(tables: &Tablebase, count: usize) {
    let positions_of = |seed| {
        let (game, review) = reviewed_game(tables, [Level::Nine, Level::Nine], seed);
        let plies = game.positions().iter().zip(review.plies);
        let drawn =
            plies.filter(|(_, ply)| ply.before.is_some_and(|before| before.winner().is_none()));
        let positions: Vec<_> = drawn.map(|(&position, _)| position).take(40).collect();
        positions
    };
    let mut times = Vec::new();
    let mut kinds = BTreeMap::new();
    let positions: Vec<_> = (0..).flat_map(positions_of).take(count).collect();
    for position in positions {
        let game = Game::new(position);
        let mut judge = tables.judge(Metric::ToEnd);
        let mut moves = judge.moves(&game).expect("the tables are sound");
        moves.retain(|judged| judged.verdict.outcome() == Some(Outcome::Draw));
        let draws: Vec<_> = moves.iter().map(|judged| judged.play).collect();
        // The game may have been drawn only by a repetition.
        if draws.is_empty() {
            continue;
        }
        let began = Instant::now();
        let graded = grade_draws(&mut judge, &game, &draws).expect("the tables are sound");
        merels_play::drawn_line(&mut judge, &game, graded[0].0).expect("the tables are sound");
        times.push(began.elapsed());
        for (_, grade) in graded {
            *kinds.entry(grade.kind().name()).or_insert(0) += 1;
        }
    }
    times.sort();
    let count = times.len();
    let [median, slow, slowest] = [count / 2, count * 99 / 100, count - 1].map(|nth| times[nth]);
    println!(
        "grades and line: median {median:.0?}, 99th percentile {slow:.0?}, most {slowest:.0?}"
    );
    println!("draws: {kinds:?}");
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
    let parts = ["ideas", "puzzles", "habits", "grades"];
    let wants = |part: &str| has(part) || !parts.iter().any(|part| has(part));
    if wants("ideas") {
        ideas(&tables, count.unwrap_or(500), has("show"));
    }
    if wants("puzzles") {
        puzzles(&tables, count.unwrap_or(200));
    }
    if wants("habits") {
        habits(&tables, count.unwrap_or(60) as u64);
    }
    if wants("grades") {
        grades(&tables, count.unwrap_or(500));
    }
}
