//! `merels stats`

use crate::context::Context;
use crate::exit::{Result, Status, printable, warn};
use crate::progress::Bar;
use crate::{advice, units};
use merels_api::report::{RulesReport, metric_name};
use merels_local::solve::job;
use merels_research::query::{Conditions, Query, Source};
use merels_tables::{Census, Material, Outcome, Store, TableError, TableSet};
use serde_json::json;
use std::collections::BTreeMap;
use std::io::{self, Write};

const OUTCOMES: [Outcome; 3] = [Outcome::Win, Outcome::Draw, Outcome::Loss];
const BAR_WIDTH: f64 = 40.0;
const DEEPEST_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// Print one row for each table, with tabs between the fields
    #[arg(long, conflicts_with = "json")]
    tsv: bool,
    /// Print everything as JSON, each table's depths and deepest positions included
    #[arg(long)]
    json: bool,
    /// Also count the symmetry classes of each value. That reads every table whole
    #[arg(long)]
    classes: bool,
}

/// What is known of a table. All but its classes is in its header.
struct Entry {
    material: Material,
    census: Census,
    bytes: u64,
    /// By outcome, if they have been counted.
    classes: Option<[u64; 3]>,
}

impl Entry {
    /// Its classes of wins, draws and losses.
    fn classes(&self) -> Option<[u64; 3]> {
        self.classes
            .map(|classes| OUTCOMES.map(|outcome| classes[outcome as usize]))
    }

    fn positions(&self) -> u64 {
        self.census.values().map(|(_, count)| count).sum()
    }

    fn longest(&self, outcome: Outcome) -> usize {
        self.census
            .longest(outcome)
            .map_or(0, |depth| depth.plies())
    }

    fn deepest(&self, set: TableSet, outcome: Outcome) -> Option<String> {
        Some(
            self.material
                .position(set.rules, self.census.deepest(outcome)?)
                .ok()?
                .to_string(),
        )
    }
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let set = context.set();
    let mut entries = Vec::new();
    let mut status = Status::Done;
    let mut missing = None::<TableError>;
    let store = context.folder.store(set)?;
    for id in set.stored() {
        match store.census_by_rules(id) {
            Ok((census, bytes)) => entries.push(Entry {
                material: id.material,
                census,
                bytes: bytes as u64,
                classes: None,
            }),
            Err(error) if error.is_missing() => missing = Some(error),
            Err(error) => {
                warn(error);
                status = Status::Failed;
            }
        }
    }
    if args.classes {
        count_classes(
            &mut entries,
            Source {
                set,
                job: job(set),
                store: &store,
                tables: &context.tablebase(),
            },
        )?;
    }
    let mut out = io::BufWriter::new(io::stdout());
    if args.tsv {
        write_tsv(&mut out, &entries, args.classes)?;
    } else if args.json {
        writeln!(out, "{}", to_json(set, &entries))?;
    } else {
        write_summary(&mut out, set, &entries, &store)?;
    }
    out.flush()?;
    // A table that is there, and yet has no row, is worth a word even to a program.
    let lacks_row = set
        .stored()
        .filter(|&id| context.folder.has(id) || context.folder.has_pocket(id))
        .count()
        > entries.len();
    if entries.is_empty() || lacks_row || !(args.tsv || args.json) {
        missing.iter().for_each(advice::name_cure);
    }
    Ok(status)
}

fn count_classes(entries: &mut [Entry], source: Source) -> Result<()> {
    let bar = Bar::new();
    let all = entries.iter().map(Entry::positions).sum::<u64>() as f64;
    let mut done = 0.0;
    for entry in entries {
        let name = entry.material.to_string();
        let share = entry.positions() as f64 / all;
        let query = Query::new(source, entry.material, Conditions::default())?;
        entry.classes = Some(
            query
                .count(&|part| bar.show_part("counting classes", &name, done + part * share))?
                .classes,
        );
        done += share;
    }
    Ok(())
}

fn write_tsv(out: &mut impl Write, entries: &[Entry], has_classes: bool) -> io::Result<()> {
    writeln!(
        out,
        "movers\twaiters\tmover_hand\twaiter_hand\twins\tdraws\tlosses\tlongest_win\tlongest_loss\tsum_of_plies{}",
        if has_classes {
            "\twin_classes\tdraw_classes\tloss_classes"
        } else {
            ""
        }
    )?;
    for entry @ Entry {
        material: Material { board, hand },
        census,
        ..
    } in entries
    {
        let men = board.iter().chain(hand).map(|&men| u64::from(men));
        let longest = [Outcome::Win, Outcome::Loss].map(|outcome| entry.longest(outcome) as u64);
        let fields = men
            .chain(OUTCOMES.map(|outcome| census.count(outcome)))
            .chain(longest)
            .chain([census.sum_of_plies()]);
        let fields = fields.chain(entry.classes().into_iter().flatten());
        writeln!(
            out,
            "{}",
            fields
                .map(|field| field.to_string())
                .collect::<Vec<_>>()
                .join("\t")
        )?;
    }
    Ok(())
}

fn to_json(set: TableSet, entries: &[Entry]) -> serde_json::Value {
    let table = |entry: &Entry| {
        let Entry {
            material: Material { board, hand },
            census,
            bytes,
            ..
        } = entry;
        let depths = census.values().filter_map(|(value, positions)| {
            Some(json!({"value": value.outcome().to_string(), "plies": value.depth()?.plies(), "positions": positions}))
        });
        let mut table = json!({
            "movers": board[0], "waiters": board[1], "mover_hand": hand[0], "waiter_hand": hand[1], "bytes": bytes,
            "wins": census.count(Outcome::Win), "draws": census.count(Outcome::Draw), "losses": census.count(Outcome::Loss),
            "longest_win": entry.longest(Outcome::Win), "longest_loss": entry.longest(Outcome::Loss),
            "deepest_win": entry.deepest(set, Outcome::Win), "deepest_loss": entry.deepest(set, Outcome::Loss),
            "sum_of_plies": census.sum_of_plies(), "depths": depths.collect::<Vec<_>>(),
        });
        if let Some([wins, draws, losses]) = entry.classes() {
            table["classes"] = json!({"wins": wins, "draws": draws, "losses": losses});
        }
        table
    };
    let tables: Vec<_> = entries.iter().map(table).collect();
    json!({"rules": RulesReport::from(set.rules), "metric": metric_name(set.metric), "tables": tables})
}

fn write_summary(
    out: &mut impl Write,
    set: TableSet,
    entries: &[Entry],
    store: &Store,
) -> io::Result<()> {
    let positions = entries.iter().map(Entry::positions).sum();
    let size = units::size(entries.iter().map(|entry| entry.bytes).sum());
    let all = set.stored().count();
    let place = store
        .folder()
        .map_or("memory".to_owned(), |folder| printable(folder.display()));
    writeln!(out, "Tables of {set}, in {place}")?;
    writeln!(
        out,
        "{} of {all} tables, {} positions, {size}",
        entries.len(),
        units::count(positions)
    )?;
    write_classes(out, entries)?;
    let movement: Vec<&Entry> = entries
        .iter()
        .filter(|entry| entry.material.hand == [0, 0])
        .collect();
    if movement.is_empty() {
        return Ok(());
    }
    write_grid(out, &movement)?;
    write_histogram(out, &movement)?;
    for outcome in [Outcome::Win, Outcome::Loss] {
        let mut deepest: Vec<_> = entries
            .iter()
            .filter_map(|entry| Some((entry.longest(outcome), entry.deepest(set, outcome)?)))
            .collect();
        deepest.sort_by_key(|&(plies, _)| std::cmp::Reverse(plies));
        writeln!(
            out,
            "\nDeepest {}",
            if outcome == Outcome::Win {
                "wins"
            } else {
                "losses"
            }
        )?;
        for (plies, position) in deepest.iter().take(DEEPEST_SHOWN) {
            writeln!(
                out,
                "  {plies:3} plies  merels analyze{} \"{position}\"",
                set.options()
            )?;
        }
    }
    Ok(())
}

/// A line for each movement table, and the sums of movement and of placement.
fn write_classes(out: &mut impl Write, entries: &[Entry]) -> io::Result<()> {
    let counted = entries
        .iter()
        .filter_map(|entry| Some((entry.material, entry.classes()?)));
    let (movement, placement): (Vec<_>, Vec<_>) =
        counted.partition(|(material, _)| material.hand == [0, 0]);
    let mut rows: Vec<_> = movement
        .iter()
        .map(|(material, classes)| (material.to_string(), *classes))
        .collect();
    for (name, tables) in [("movement", movement), ("placement", placement)] {
        let sums =
            [0, 1, 2].map(|outcome| tables.iter().map(|(_, classes)| classes[outcome]).sum());
        rows.extend((!tables.is_empty()).then(|| (name.to_owned(), sums)));
    }
    let cells = |cells: [String; 4]| cells.map(|cell| format!("{cell:>16}")).concat();
    if !rows.is_empty() {
        writeln!(
            out,
            "\nSymmetry classes{}",
            &cells(["wins", "draws", "losses", "all"].map(String::from))[5..]
        )?;
    }
    for (name, [wins, draws, losses]) in rows {
        writeln!(
            out,
            "  {name:9}{}",
            cells([wins, draws, losses, wins + draws + losses].map(units::count))
        )?;
    }
    Ok(())
}

fn write_grid(out: &mut impl Write, movement: &[&Entry]) -> io::Result<()> {
    let men = 3..=movement
        .iter()
        .flat_map(|entry| entry.material.board)
        .max()
        .unwrap_or(3);
    writeln!(
        out,
        "\nMovement: the mover's wins/draws/losses in percent. His men down, the other side's across"
    )?;
    writeln!(
        out,
        "  {}",
        men.clone()
            .map(|waiters| format!("{waiters:>10}"))
            .collect::<String>()
    )?;
    for movers in men.clone() {
        let cell = |waiters| {
            let Some(entry) = movement
                .iter()
                .find(|entry| entry.material.board == [movers, waiters])
            else {
                return "-".to_owned();
            };
            let counts = OUTCOMES.map(|outcome| entry.census.count(outcome));
            counts
                .map(|count| units::percent(count, counts.iter().sum()))
                .join("/")
        };
        writeln!(
            out,
            "{movers:2}{}",
            men.clone()
                .map(|waiters| format!("{:>10}", cell(waiters)))
                .collect::<String>()
        )?;
    }
    Ok(())
}

fn write_histogram(out: &mut impl Write, movement: &[&Entry]) -> io::Result<()> {
    let mut bins = BTreeMap::<usize, u64>::new();
    for (value, count) in movement.iter().flat_map(|entry| entry.census.values()) {
        value
            .depth()
            .into_iter()
            .for_each(|depth| *bins.entry(depth.plies() / 10 * 10).or_default() += count);
    }
    let decades = |count: u64| (count as f64).ln_1p();
    let most = decades(bins.values().copied().max().unwrap_or(1));
    writeln!(
        out,
        "\nMovement: wins and losses by their depth in plies, on a logarithmic scale"
    )?;
    for (first, count) in bins {
        let bar = "#".repeat((BAR_WIDTH * decades(count) / most).ceil() as usize);
        writeln!(
            out,
            "  {:>7}  {:>15}  {bar}",
            format!("{first}-{}", first + 9),
            units::count(count)
        )?;
    }
    Ok(())
}
