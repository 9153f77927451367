//! Renews the puzzles that come with merels, from the whole tables of nine men. It judges the
//! present ones anew, and adds what is then lacking:
//!
//! `cargo run --release -p merels-coach --example stock -- TABLES > puzzles.tsv`
//!
//! The file belongs in `crates/coach/data/`. A new one changes the daily puzzle of every date.
//! With `MERELS_TABLES` set, `cargo test -p merels-coach -- --ignored` proves every solution.

use merels_coach::puzzle::{Difficulty, Filter, Puzzle, Puzzles, Theme};
use merels_coach::{Coach, CoachError, Named};
use merels_probe::{Rules, Tablebase};

/// The puzzles that are taken as they come.
const UNFILTERED: usize = 2400;
/// Rare kinds are then made up to so many.
const OF_EACH_DIFFICULTY: usize = 400;
const OF_EACH_THEME: usize = 30;

struct Stock<'a> {
    coach: Coach<'a>,
    run: Puzzles,
    puzzles: Vec<Puzzle>,
}

impl Stock<'_> {
    /// Adds puzzles by `filter`, until there are so many that `count`.
    fn fill(
        &mut self,
        filter: Filter,
        least: usize,
        count: impl Fn(&Puzzle) -> bool,
    ) -> Result<(), CoachError> {
        self.run.set_filter(filter);
        let present = self.puzzles.iter().filter(|puzzle| count(puzzle)).count();
        for _ in present..least {
            self.puzzles.push(self.run.next(&mut self.coach, || true)?);
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args().nth(1).ok_or("name the folder of tables")?;
    let tables = Tablebase::open(folder);
    let any = Filter::default();
    let mut stock = Stock {
        coach: Coach::new(&tables),
        run: Puzzles::new(Rules::NINE, any, 0),
        puzzles: Vec::new(),
    };
    for puzzle in Puzzle::stock() {
        stock.run.leave_out(&puzzle);
        stock.puzzles.extend(stock.coach.judged_anew(puzzle)?);
    }
    stock.fill(any, UNFILTERED, |_| true)?;
    for &theme in Theme::ALL {
        let filter = Filter {
            theme: Some(theme),
            ..any
        };
        stock.fill(filter, OF_EACH_THEME, |puzzle| {
            puzzle.themes.contains(&theme)
        })?;
    }
    for difficulty in Difficulty::ALL {
        let filter = Filter {
            difficulty: Some(difficulty),
            ..any
        };
        stock.fill(filter, OF_EACH_DIFFICULTY, |puzzle| {
            puzzle.difficulty == difficulty
        })?;
    }
    // The daily puzzle takes them in order, and should not have one theme for weeks.
    fastrand::Rng::with_seed(0).shuffle(&mut stock.puzzles);
    for puzzle in &stock.puzzles {
        println!("{}", puzzle.stock_line());
    }
    Ok(())
}
