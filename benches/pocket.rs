//! How often Master wins on a pocket, against the best defence of the tables that it was packed
//! from.
//!
//! `MERELS_TABLES=DIR MERELS_POCKET=DIR cargo bench --bench pocket -- GAMES`. The starts are wins
//! in 15 to 80 plies, after 6 to 45 plies of play by Easy with a random move in three. It counts,
//! and times nothing.

use fastrand::Rng;
use merels_play::{Level, Player};
use merels_probe::{Game, Metric, Position, Rules, Tablebase, Value};
use rayon::prelude::*;

const WHOLE: &str = "a whole nine-men solve";

/// The position after some play by Easy with a random move in three, unless the game ends first.
fn after_easy_play(tables: &Tablebase, dice: &mut Rng) -> Option<Position> {
    let mut game = Game::new(Position::start(Rules::NINE));
    for _ in 0..dice.u8(6..=45) {
        let easy = Player::new(Level::Easy).with_seed(dice.u64(..));
        let mut play = easy.choose(tables, &game, &false.into())?.play;
        if dice.u8(..3) == 0 {
            play = *dice.choice(game.position().moves().iter())?;
        }
        game.play(play).ok()?;
    }
    Some(game.position().without_clock())
}

/// A won position, and its depth.
fn start(tables: &Tablebase, seed: u64) -> (Position, usize) {
    let mut dice = Rng::with_seed(seed);
    loop {
        let Some(position) = after_easy_play(tables, &mut dice) else {
            continue;
        };
        let Value::Win(depth) = tables.value(&position, Metric::ToEnd).expect(WHOLE) else {
            continue;
        };
        // Shallow wins are far more common, so they are thinned out.
        let plies = depth.plies();
        if (15..=80).contains(&plies) && dice.usize(..80 * 80) < plies.pow(2) {
            return (position, plies);
        }
    }
}

fn play(tables: &Tablebase, pocket: &Tablebase, start: Position) -> Game {
    let mut game = Game::new(start);
    let master = Player::new(Level::Master).with_seed(1);
    while let Some(choice) = master.choose(pocket, &game, &false.into()) {
        assert!(choice.fallback.is_none(), "the pocket of {WHOLE}");
        game.play(choice.play).expect("Master's move is legal");
        if let Some(best) = tables.best_move(&game).expect(WHOLE) {
            game.play(best).expect("the defence is legal");
        }
    }
    game
}

fn main() {
    let [Some(tables), Some(pocket)] = ["MERELS_TABLES", "MERELS_POCKET"].map(std::env::var_os)
    else {
        return eprintln!(
            "pocket: skipped, since MERELS_TABLES and MERELS_POCKET do not both name a folder"
        );
    };
    let tables = Tablebase::open(tables);
    let pocket = Tablebase::open(pocket);
    let games = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(200u32);
    let result = |seed| {
        let (start, depth) = start(&tables, u64::from(seed));
        let game = play(&tables, &pocket, start);
        let winner = game.ending().and_then(|ending| ending.winner());
        assert_ne!(winner, Some(!start.turn()), "Master has lost from {start}");
        if winner.is_none() {
            println!("drawn: {start}, a win in {depth}, at {}", game.position());
        }
        winner.map(|_| [depth, game.moves().len()])
    };
    let wins: Vec<_> = (0..games)
        .into_par_iter()
        .with_max_len(1)
        .filter_map(result)
        .collect();
    let mean = |total: usize| total / wins.len().max(1);
    let least = mean(wins.iter().map(|&[depth, _]| depth).sum());
    let taken = mean(wins.iter().map(|&[_, plies]| plies).sum());
    println!(
        "Master won {} of {games}, in {taken} plies on average where {least} would do",
        wins.len()
    );
}
