//! The tables that a program answers from: those of its folder, and those of quick games.
//!
//! A game that solves in about a second needs no files. Before a program asks about a game, it gets
//! its tablebase here, and such a game is then solved in memory.

use crate::folder::Folder;
use crate::solve::job;
use merels_probe::{Metric, Rules, TableSet, Tablebase};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// How many games share one tablebase. A quick one keeps a few megabytes there, and a server can be
/// asked about thousands. After so many, the tablebase is dropped and another is begun.
const MOST_GAMES: usize = 64;

/// A tablebase, and the games that it has been prepared for.
struct Prepared {
    tablebase: Arc<Tablebase>,
    /// Whether each has been solved in memory. Threads that need one game wait at its cell.
    games: HashMap<Rules, Arc<OnceLock<bool>>>,
}

impl Prepared {
    fn new(tablebase: Tablebase) -> Self {
        Self {
            tablebase: Arc::new(tablebase),
            games: HashMap::new(),
        }
    }
}

fn tablebase_of(folder: &Folder, is_folder_hidden: bool) -> Tablebase {
    let tablebase = Tablebase::open(folder.to_path_buf());
    if is_folder_hidden {
        tablebase.with_folder_hidden()
    } else {
        tablebase
    }
}

/// Gives the tablebase for any game. Clones share what has been solved.
#[derive(Clone)]
pub struct Tables {
    folder: Folder,
    is_folder_hidden: bool,
    prepared: Arc<Mutex<Prepared>>,
}

impl Tables {
    /// The tables of `folder`. Nothing is read or solved yet.
    pub fn new(folder: Folder) -> Self {
        Self::open(folder, false)
    }

    /// The tables of the same folder, whose errors leave out its path.
    #[must_use]
    pub fn with_folder_hidden(self) -> Self {
        Self::open(self.folder, true)
    }

    fn open(folder: Folder, is_folder_hidden: bool) -> Self {
        let prepared = Prepared::new(tablebase_of(&folder, is_folder_hidden));
        Self {
            folder,
            is_folder_hidden,
            prepared: Arc::new(Mutex::new(prepared)),
        }
    }

    /// The tablebase for a game under these `rules`.
    pub fn of(&self, rules: Rules) -> Arc<Tablebase> {
        self.of_all([rules])
    }

    /// One tablebase for all these `games`. If they have over 64 different rules, only the first 64
    /// are solved, and the others have what the folder has.
    pub fn of_all(&self, games: impl IntoIterator<Item = Rules>) -> Arc<Tablebase> {
        let mut wanted = Vec::new();
        for rules in games {
            if wanted.len() < MOST_GAMES && !wanted.contains(&rules) {
                wanted.push(rules);
            }
        }

        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = |rules: &&Rules| !prepared.games.contains_key(rules);
        if prepared.games.len() + wanted.iter().filter(is_new).count() > MOST_GAMES {
            *prepared = Prepared::new(tablebase_of(&self.folder, self.is_folder_hidden));
        }
        let tablebase = Arc::clone(&prepared.tablebase);
        let preparations: Vec<_> = wanted
            .iter()
            .map(|&rules| Arc::clone(prepared.games.entry(rules).or_default()))
            .collect();
        // A solve takes a while, and questions about other games must not wait for it.
        drop(prepared);

        for (rules, preparation) in wanted.into_iter().zip(preparations) {
            let set = TableSet {
                rules,
                metric: Metric::ToEnd,
            };
            preparation.get_or_init(|| self.solve_if_needed(set, &tablebase));
        }
        tablebase
    }

    /// The answer to `ask`, for a program that has one question about `set` and then ends.
    ///
    /// The clock is half of a solve, and few questions need it. So `ask` first gets the tables of
    /// its own metric alone, and is called again if it has missed one.
    pub fn ask_once<A>(&self, set: TableSet, ask: impl Fn(&Tablebase) -> A) -> A {
        // It is never freed, since freeing its cache piece by piece would only delay the end.
        let tablebase = Box::leak(Box::new(tablebase_of(&self.folder, self.is_folder_hidden)));
        let mut alone = set;
        if set.metric == Metric::ToEnd {
            alone.rules = set.rules.without_clock();
        }
        self.solve_if_needed(alone, tablebase);
        let answer = ask(tablebase);

        let whole = TableSet {
            metric: Metric::ToEnd,
            ..set
        };
        if tablebase.has_missed_a_table() && self.solve_if_needed(whole, tablebase) {
            return ask(tablebase);
        }
        answer
    }

    /// Adds the tables of `set` to `tablebase`, if it is a quick game and the folder lacks some.
    /// Says whether it has.
    fn solve_if_needed(&self, set: TableSet, tablebase: &Tablebase) -> bool {
        let job = job(set);
        if !job.is_quick() || self.folder.has_all(set) {
            return false;
        }
        // If memory runs out, the tables stay missing, and their error says how to build them.
        let Ok(files) = job.solve_in_memory() else {
            return false;
        };
        files.into_iter().all(|file| tablebase.add(file).is_ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_probe::{ErrorKind, HasKind, Position, Value};

    fn three_men(clock_limit: usize) -> Rules {
        let name = format!("three men without flying ({clock_limit}-ply rule)");
        name.parse().unwrap()
    }

    #[test]
    fn a_quick_game_is_solved_in_memory_and_a_slow_one_is_missing() {
        let empty = tempfile::tempdir().unwrap();
        let tables = Tables::new(Folder(empty.path().into()));
        let start = |rules| tables.of(rules).result(&Position::start(rules));
        assert_eq!(start(three_men(10)).unwrap(), Value::Draw);
        assert_eq!(
            start(Rules::NINE).unwrap_err().kind(),
            ErrorKind::MissingTable
        );
        assert_eq!(empty.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn many_games_do_not_shut_out_the_next() {
        let empty = tempfile::tempdir().unwrap();
        let tables = Tables::new(Folder(empty.path().into()));
        let first = Arc::downgrade(&tables.of(three_men(2)));
        for clock_limit in 3..MOST_GAMES + 5 {
            let rules = three_men(clock_limit);
            let by_capture = tables
                .of(rules)
                .value(&Position::start(rules), Metric::ToCapture);
            assert_eq!(by_capture.unwrap(), Value::Draw);
        }
        assert!(first.upgrade().is_none(), "the first tables are freed");
    }
}
