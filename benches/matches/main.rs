//! Plays the levels against each other, and scores them against the tables. Every game is seeded,
//! so every figure but the times repeats exactly. `docs/play.md` has the results.

mod entrant;

use clap::Parser;
use entrant::{Entrant, Referee};
use merels_play::Level;
use merels_probe::{Metric, Outcome, Tablebase};
use merels_rules::{Colour, DoubleMills, Game, Hands, Move, NamedRules, RuleOptions};
use rayon::prelude::*;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Parser)]
struct Args {
    /// What to run: `ladder`, `accuracy`, or a pairing such as `master:strong`. Beside the levels
    /// there are `blocker`, who only takes mills and blocks them, and `perfect`, who picks among
    /// the best moves at random
    #[arg(default_values = ["ladder", "accuracy", "perfect:strong", "master:strong"])]
    events: Vec<String>,
    /// The games of each pairing
    #[arg(long, default_value_t = 200)]
    games: u64,
    /// The positions that accuracy is measured on
    #[arg(long, default_value_t = 1000)]
    positions: usize,
    /// Hard's time for a move, in milliseconds
    #[arg(long, default_value_t = 100)]
    hard_ms: u64,
    /// The first plies of each game, which are sound moves at random. Without them, strong players
    /// repeat a few openings
    #[arg(long, default_value_t = 0)]
    opening: usize,
    /// The game
    #[arg(long, default_value = "nine")]
    rules: NamedRules,
    /// Other men for it, such as 9v8
    #[arg(long)]
    men: Option<Hands>,
    /// Whether two mills at once take `one` man or a man `each`
    #[arg(long)]
    double_mills: Option<DoubleMills>,
    /// Its tables. What needs them is skipped without
    #[arg(long, env = "MERELS_TABLES", default_value = "tables")]
    tables: PathBuf,
    /// Given by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut changes = RuleOptions::default();
    changes.men = args.men;
    changes.double_mills = args.double_mills;
    let rules = args.rules.with(changes).resolve(None)?;
    let referee = Referee {
        rules,
        opening: args.opening,
        tables: Tablebase::open(&args.tables),
        hard_time: Duration::from_millis(args.hard_ms),
    };
    if !args.bench {
        return Ok(());
    }
    for event in &args.events {
        let played = match event.split_once(':') {
            Some((first, second)) => {
                pairing(&referee, [first.parse()?, second.parse()?], args.games)
            }
            None if event == "ladder" => ladder(&referee, args.games),
            None if event == "accuracy" => accuracy(&referee, args.positions),
            // Other benchmarks' filters come here too.
            None => continue,
        };
        println!(
            "{event}: {}",
            played.unwrap_or_else(|error| format!("skipped, since {error}"))
        );
    }
    Ok(())
}

/// How one game went for the first entrant of a pairing.
struct Played {
    colour: Colour,
    /// `None` for a draw.
    won: Option<bool>,
    plies: usize,
    slowest_move: Duration,
}

/// Plays `games` games with colours alternating, and reports on the first entrant.
fn pairing(referee: &Referee, [first, second]: [Entrant; 2], games: u64) -> anyhow::Result<String> {
    let play = |seed: u64| {
        let (colour, seats) = if seed.is_multiple_of(2) {
            (Colour::White, [first, second])
        } else {
            (Colour::Black, [second, first])
        };
        let (game, slowest) = referee.play(seats, seed)?;
        let won = game
            .ending()
            .and_then(|ending| ending.winner())
            .map(|winner| winner == colour);
        anyhow::Ok(Played {
            colour,
            won,
            plies: game.moves().len(),
            slowest_move: slowest[colour as usize],
        })
    };
    let results = (0..games)
        .into_par_iter()
        .map(play)
        .collect::<anyhow::Result<Vec<_>>>()?;
    let count = |won| results.iter().filter(|game| game.won == won).count();
    let wins = count(Some(true));
    let draws = count(None);
    let losses = count(Some(false));
    let points = 100.0 * (wins as f64 + draws as f64 / 2.0) / games as f64;
    let plies = results.iter().map(|game| game.plies).sum::<usize>() / results.len().max(1);
    let slowest = results.iter().map(|game| game.slowest_move).max();
    let slowest = slowest.unwrap_or_default();
    // Where the start is a win, even perfect play can lose with the other colour.
    let as_white = || results.iter().filter(|game| game.colour == Colour::White);
    let white_games = as_white().count();
    let white_wins = as_white().filter(|game| game.won == Some(true)).count();
    Ok(format!(
        "{wins} wins, {draws} draws, {losses} losses, {points:.1}% of the points; \
         {white_wins} wins in {white_games} games as White; \
         {plies} plies a game; slowest move {slowest:.0?}"
    ))
}

/// Plays each level against the one below.
fn ladder(referee: &Referee, games: u64) -> anyhow::Result<String> {
    let mut report = String::from("each level against the one below");
    for &[lower, upper] in Level::ALL.array_windows() {
        let played = pairing(referee, [upper, lower].map(Entrant::Level), games);
        let played = played.unwrap_or_else(|error| format!("skipped, since {error}"));
        report += &format!("\n  {upper:8} {played}");
    }
    Ok(report)
}

/// Games up to positions in which a mistake is possible, each with the moves that keep the value.
///
/// They are every seventh ply of games between Strong and Strong or Easy, so that they span all
/// phases and both colours.
fn puzzles(referee: &Referee, count: usize) -> anyhow::Result<Vec<(Game, Vec<Move>)>> {
    let mut puzzles = Vec::new();
    let mut prober = referee.tables.prober(Metric::ToEnd);
    for seed in (1_000_000_u64..).take(count) {
        let other = if seed.is_multiple_of(2) {
            Level::Strong
        } else {
            Level::Easy
        };
        let (whole, _) = referee.play([Level::Strong, other].map(Entrant::Level), seed)?;
        for ply in (seed as usize % 7..whole.moves().len()).step_by(7) {
            // Without its history, so that no move is right only because it repeats.
            let position = whole.positions()[ply].without_clock();
            let outcome = prober.outcome(&position)?;
            if outcome == Outcome::Loss {
                continue;
            }
            let moves = position.moves();
            let mut keeping = Vec::new();
            for &legal in moves.iter() {
                let for_mover = !prober.outcome(&position.after(legal))?;
                if for_mover == outcome {
                    keeping.push(legal);
                }
            }
            if (1..moves.len()).contains(&keeping.len()) {
                puzzles.push((Game::new(position), keeping));
            }
        }
        if puzzles.len() >= count {
            break;
        }
    }
    puzzles.truncate(count);
    Ok(puzzles)
}

/// How often each level keeps the value, where a mistake is possible.
fn accuracy(referee: &Referee, positions: usize) -> anyhow::Result<String> {
    let puzzles = puzzles(referee, positions)?;
    let placing = puzzles
        .iter()
        .filter(|(game, _)| game.position().is_placing())
        .count();
    let mut report = format!(
        "{} positions, {placing} of them in placement",
        puzzles.len()
    );
    for &level in Level::ALL.iter().filter(|&&level| level != Level::Master) {
        let solve = |(seed, (game, keeping)): (usize, &(Game, Vec<Move>))| {
            let kept =
                keeping.contains(&referee.choose(Entrant::Level(level), game, seed as u64)?);
            anyhow::Ok(kept.then(|| game.position().is_placing()))
        };
        let solved = puzzles
            .par_iter()
            .enumerate()
            .map(solve)
            .collect::<anyhow::Result<Vec<_>>>()?;
        let kept_in = |is_placing| {
            solved
                .iter()
                .filter(|&&kept| kept == Some(is_placing))
                .count()
        };
        let placed = kept_in(true);
        let moved = kept_in(false);
        let share = |kept: usize, of: usize| 100.0 * kept as f64 / of as f64;
        let all = share(placed + moved, puzzles.len());
        let placed = share(placed, placing);
        let moved = share(moved, puzzles.len() - placing);
        report +=
            &format!("\n  {level:8} {all:.1}% (placement {placed:.1}%, movement {moved:.1}%)");
    }
    Ok(report)
}
