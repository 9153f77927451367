//! Tables that come in ranges give the answers of whole ones, and the best moves are the first of
//! all.

use fastrand::Rng;
use merels_probe::remote::{Ranges, RemoteTables, Supply};
use merels_probe::{Game, Metric, Position, Rules, Tablebase};
use merels_solver::Job;
use merels_tables::Table;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex};

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let job = Job::new(Rules::SIX, Metric::ToEnd);
    job.solve_in_memory().unwrap()
});

/// Seeded random games of every length, so that the clock and repetition come into some.
fn games() -> impl Iterator<Item = Game> {
    let mut dice = Rng::with_seed(3);
    let random = move |plies| {
        let mut game = Game::new(Position::start(Rules::SIX));
        while game.moves().len() < plies && game.ending().is_none() {
            let moves = game.position().moves();
            game.play(moves[dice.usize(..moves.len())]).unwrap();
        }
        game
    };
    (0..60).cycle().map(random)
}

/// Ranges, by the number of their file.
#[derive(Default)]
struct Network {
    wanted: HashSet<(usize, Range<usize>)>,
    arrived: HashSet<(usize, Range<usize>)>,
}

struct Remote(usize, Arc<Mutex<Network>>);

impl Ranges for Remote {
    fn read(&self, range: Range<usize>) -> Option<Vec<u8>> {
        let Self(file, network) = self;
        let mut network = network.lock().unwrap();
        if network.arrived.contains(&(*file, range.clone())) {
            return Some(FILES[*file][range].to_vec());
        }
        network.wanted.insert((*file, range));
        None
    }
}

#[test]
fn only_a_pass_without_guesses_answers_and_it_answers_as_whole_tables_do() {
    let whole = Tablebase::from_bytes(&*FILES).unwrap();
    let path = |(number, file): (usize, &'static Vec<u8>)| {
        let table = Table::new(Box::new(file)).unwrap();
        (table.id().path_of(table.form()), number)
    };
    let numbers: HashMap<_, _> = FILES.iter().enumerate().map(path).collect();
    let network = Arc::<Mutex<Network>>::default();
    let shared = Arc::clone(&network);
    let supply = move |path: &_| {
        let file = *numbers.get::<std::path::Path>(path)?;
        let ranges = Remote(file, Arc::clone(&shared));
        Some(Supply::Ranged(FILES[file].len(), Box::new(ranges)))
    };
    let remote = RemoteTables::new(supply, 1 << 20);

    let mut fetches = 0;
    for game in games().take(60) {
        let describe = |tables: &Tablebase| format!("{:?}", tables.judgement(&game));
        let answer = loop {
            if let Some(answer) = remote.pass(|tables| describe(tables)) {
                break answer;
            }
            let mut network = network.lock().unwrap();
            let wanted = std::mem::take(&mut network.wanted);
            assert!(!wanted.is_empty());
            network.arrived.extend(wanted);
            fetches += 1;
        };
        assert_eq!(answer, describe(&whole), "{game}");
    }
    assert!(fetches > 60, "{fetches}");
}

#[test]
fn the_best_moves_are_the_first_of_all_moves() {
    let tables = Tablebase::from_bytes(&*FILES).unwrap();
    let late = |game: &Game| game.position().with_clock(88).ok().map(Game::new);
    for game in games()
        .take(400)
        .flat_map(|game| [late(&game), Some(game)])
        .flatten()
    {
        let mut moves = tables.judge(Metric::ToEnd).moves(&game).unwrap();
        let best = moves.first().map(|best| best.merit());
        moves.retain(|judged| Some(judged.merit()) == best);
        let found = tables.judge(Metric::ToEnd).best_moves(&game).unwrap();
        assert_eq!(found, moves, "{game}");
    }
}
