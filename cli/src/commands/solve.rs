//! `merels solve`

use crate::context::Context;
use crate::exit::{Doing, Failure, Result, Status, printable, warn};
use crate::progress::Bar;
use crate::units;
use merels_local::solve::job;
use merels_local::solve::{self, Room};

use merels_probe::{Outcome, Tablebase};
use merels_rules::{Game, Position};
use merels_solver::{Forecast, Job, Progress, Solve, SolveError, Written};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Args {
    /// Build only the movement tables with at most this many men a side; with --lasker, all tables with so many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=12))]
    up_to: Option<u8>,
    /// Use at most this much memory, such as 4G; less is slower [default: half of what is free, up to 8G]
    #[arg(long, value_name = "SIZE", value_parser = units::parse_size)]
    memory: Option<u64>,
    /// Print the time, memory and disk that it needs, and build nothing
    #[arg(long)]
    plan: bool,
    /// List each table as it is finished, with the bytes of its file and those that wait for later tables
    #[arg(long, short)]
    verbose: bool,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

struct Meter {
    bar: Bar,
    began: Instant,
    verbose: bool,
}

impl Progress for Meter {
    fn working(&self, task: &str, done: f64) {
        self.bar.show_part("solving", task, done);
    }

    fn wrote(
        &self,
        &Written {
            material,
            is_clock_table,
            table_bytes,
            scratch_bytes,
            ..
        }: &Written,
    ) {
        if self.verbose {
            let seconds = self.began.elapsed().as_secs_f64();
            let ending = if is_clock_table { ".clock" } else { "" };
            self.bar.note(format_args!(
                "{material}{ending}\t{table_bytes}\t{scratch_bytes}\t{seconds:.2} s"
            ));
        }
    }

    fn is_cancelled(&self) -> bool {
        INTERRUPTED.load(Relaxed)
    }
}

/// A solve of more than this is worth a trial of the machine's speed.
const LONG: Duration = Duration::from_secs(45);

fn describe(context: &Context, job: Job, forecast: Forecast) -> String {
    let Forecast {
        tables,
        to_build,
        time,
        memory,
        least_memory,
        disk,
        size,
        ..
    } = forecast;
    let time = if time > LONG {
        time.mul_f64(job.pace())
    } else {
        time
    };
    let threads = units::threads(rayon::current_num_threads());
    let [memory, least, disk, size] = [memory, least_memory, disk, size].map(units::size);
    let set = context.set();
    let folder = printable(context.folder.display());
    let time = units::time(time);
    format!(
        "Plan for {set}: {to_build} of {tables} tables to build in {folder}\n  time    about {time} on {threads}\n  \
         memory  {memory}; at least {least}\n  disk    {disk} at the peak; the tables take {size}"
    )
}

/// Waits its turn if another solve of the same tables is running.
fn prepare(job: Job, folder: &Path) -> Result<Solve, SolveError> {
    let mut has_told = false;
    solve::prepare(job, folder, || {
        if !has_told {
            let folder = folder.display();
            warn(format_args!(
                "another solve is building these tables in {folder}; waiting for it"
            ));
            has_told = true;
        }
        true
    })
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let set = context.set();
    let began = Instant::now();
    let job = args
        .up_to
        .map_or(job(set), |men| job(set).up_to(men.into()));
    let room = Room::new(args.memory);
    let job = job.memory(room.budget());
    if args.plan {
        writeln!(
            io::stdout(),
            "{}",
            describe(context, job, job.forecast(&context.folder)?)
        )?;
        return Ok(Status::Done);
    }
    let solve = prepare(job, &context.folder)?;
    let forecast = solve.forecast();
    solve
        .damaged()
        .iter()
        .for_each(|error| warn(format_args!("rebuilding now: {error}")));
    let bar = Bar::new();
    if forecast.to_build > 0 {
        bar.note(describe(context, job, forecast));
    }
    room.check(forecast, &context.folder)?;

    // The first Ctrl-C lets what waits in memory be saved. The files are safe after a second one too.
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(Status::Interrupted as i32);
        }
    })
    .map_err(Failure::other)?;
    let result = solve.run(&Meter {
        bar,
        began: Instant::now(),
        verbose: args.verbose,
    });
    if matches!(result, Err(SolveError::Cancelled)) {
        warn("stopped; the same command goes on from here");
        return Ok(Status::Interrupted);
    }
    let advice = match result {
        Err(SolveError::Overflow(_)) => {
            "this game is too deep to be solved whole, but the finished tables are sound"
        }
        _ => "the solve stopped, and the same command goes on from the last finished table",
    };
    result.doing(advice)?;

    let mut out = io::stdout();
    match forecast.to_build {
        0 => writeln!(out, "All {} tables are built and sound.", forecast.tables)?,
        built => writeln!(
            out,
            "Built {built} of {} tables in {}.",
            forecast.tables,
            units::time(began.elapsed())
        )?,
    }
    let game = Game::new(Position::start(set.rules));
    let start = match Tablebase::open(&*context.folder)
        .judge(set.metric)
        .certain_verdict(&game)
    {
        Ok(verdict) if verdict.outcome() == Some(Outcome::Draw) => format!("a {verdict}"),
        Ok(verdict) => format!("a {verdict} for White"),
        Err(error) => match error.cure().filter(|_| error.is_missing()) {
            Some(cure) => format!("unknown until `{}` has built the rest", printable(cure)),
            None => return Err(error.into()),
        },
    };
    writeln!(out, "In {}, the start is {start}.", set.rules)?;
    Ok(Status::Done)
}
