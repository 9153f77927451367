//! `merels solve`

use crate::context::Context;
use crate::exit::{BadInput, Doing, Result, Status, printable, warn};
use crate::progress::Bar;
use crate::{signals, units};
use merels_api::names::metric_name;
use merels_api::report::{RulesReport, ValueReport};
use merels_local::solve::{self, Room, job};
use merels_probe::{Outcome, Tablebase, Verdict};
use merels_rules::{Game, Position};
use merels_solver::{Forecast, Job, Solve, SolveError, SolveObserver, Written};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde_json::json;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Args {
    /// Build only the movement tables with at most this many men a side; with --lasker, all tables
    /// with so many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=12))]
    up_to: Option<u8>,
    /// Use at most this much memory, such as 4G; less is slower [default: half of what is free, up
    /// to 8G]
    // The unit may be a word of its own, since the plan writes it so.
    #[arg(long, value_names = ["SIZE", "UNIT"], num_args = 1..=2, action = clap::ArgAction::Set)]
    memory: Option<Vec<String>>,
    /// Print the time, memory and disk that it needs, and build nothing
    #[arg(long)]
    plan: bool,
    /// List each table as it is finished, with the bytes of its file and those that wait for later
    /// tables
    #[arg(long, short)]
    verbose: bool,
    /// Print the value of the start, or the plan, as JSON
    #[arg(long)]
    json: bool,
}

/// To do without the last but one would double the time, and save only a few megabytes.
const FEWEST_THREADS: usize = 2;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Shows the solver's progress, and tells the solver of a Ctrl-C.
struct Meter {
    bar: Bar,
    began: Instant,
    verbose: bool,
}

impl SolveObserver for Meter {
    fn working(&self, task: &str, done: f64) {
        self.bar.show_part("solving", task, done);
    }

    fn wrote(&self, written: &Written) {
        let Written {
            material,
            is_clock_table,
            table_bytes,
            scratch_bytes,
            ..
        } = *written;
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

/// If a solve is forecast to take longer than this, the machine's speed is measured to correct the
/// forecast.
const LONG: Duration = Duration::from_secs(45);

fn time_here(job: Job, forecast: Forecast) -> Duration {
    if forecast.time > LONG {
        forecast.time.mul_f64(job.pace())
    } else {
        forecast.time
    }
}

fn describe(context: &Context, job: Job, forecast: Forecast) -> String {
    let Forecast {
        tables,
        to_build,
        memory,
        least_memory,
        disk,
        size,
        ..
    } = forecast;

    let threads = units::threads(rayon::current_num_threads());
    let least = units::least_size(least_memory);
    // Rounded to the nearest figure, the memory could seem less than the least.
    let is_least = memory - least_memory < least_memory / 100;
    let memory = if is_least {
        least.clone()
    } else {
        units::size(memory)
    };
    let disk = units::size(disk);
    let size = units::size(size);
    let set = context.set();
    let folder = printable(context.folder.display());
    let time = units::time(time_here(job, forecast));
    format!(
        "Plan for {set}: {to_build} of {tables} tables to build in {folder}\n  \
         time    about {time} on {threads}\n  \
         memory  {memory}; at least {least}\n  \
         disk    {disk} at the peak; the tables take {size}"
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

/// The first Ctrl-C stops the solve, which then saves what it has in memory. A second one ends the
/// program at once, and leaves the files sound too.
fn catch_interrupts() -> Result<()> {
    let on_interrupt = || {
        let is_second = INTERRUPTED.swap(true, Relaxed);
        if is_second {
            std::process::exit(Status::Interrupted as i32);
        }
    };
    Ok(signals::on_interrupt(on_interrupt)?)
}

/// What the user should know after the solve has failed with `error`.
fn advice_after(error: &SolveError) -> &'static str {
    if matches!(
        error,
        SolveError::Overflow(_) | SolveError::TooDeepForBans(_)
    ) {
        "this game is too deep to be solved whole, but the finished tables are sound"
    } else {
        "the solve stopped, and the same command goes on from the last finished table"
    }
}

fn write_built(out: &mut impl Write, forecast: Forecast, elapsed: Duration) -> io::Result<()> {
    let Forecast {
        tables, to_build, ..
    } = forecast;
    if to_build == 0 {
        return writeln!(out, "All {tables} tables are built and sound.");
    }
    let time = units::time(elapsed);
    writeln!(out, "Built {to_build} of {tables} tables in {time}.")
}

/// The verdict on the start by the tables on disk, or else the command that builds the rest.
fn verdict_on_start(context: &Context) -> Result<Result<Verdict, String>> {
    let game = Game::new(Position::start(context.rules));
    let tables = Tablebase::open(&*context.folder);
    match tables.judge(context.metric).certain_verdict(&game) {
        Ok(verdict) => Ok(Ok(verdict)),
        Err(error) => match error.cure() {
            Some(cure) if error.is_missing() => Ok(Err(cure)),
            _ => Err(error.into()),
        },
    }
}

fn in_words(start: Result<Verdict, String>) -> String {
    match start {
        Ok(verdict) if verdict.outcome() == Some(Outcome::Draw) => format!("a {verdict}"),
        Ok(verdict) => format!("a {verdict} for White"),
        Err(cure) => format!("unknown until `{}` has built the rest", printable(cure)),
    }
}

/// What a solve with this `forecast` builds, in so much `time`.
fn to_json(context: &Context, forecast: Forecast, time: Duration) -> serde_json::Value {
    json!({
        "rules": RulesReport::from(context.rules),
        "metric": metric_name(context.metric),
        "tables": forecast.tables,
        "to_build": forecast.to_build,
        "seconds": time.as_secs_f64(),
    })
}

fn plan_as_json(context: &Context, job: Job, forecast: Forecast) -> serde_json::Value {
    let mut plan = to_json(context, forecast, time_here(job, forecast));
    plan["memory_bytes"] = forecast.memory.into();
    plan["peak_bytes"] = forecast.disk.into();
    plan["bytes"] = forecast.size.into();
    plan
}

fn write_result(
    args: &Args,
    context: &Context,
    forecast: Forecast,
    elapsed: Duration,
) -> Result<()> {
    let mut out = io::stdout();
    if !args.json {
        write_built(&mut out, forecast, elapsed)?;
        let start = in_words(verdict_on_start(context)?);
        return Ok(writeln!(
            out,
            "In {}, the start is {start}.",
            context.rules
        )?);
    }
    let verdict = verdict_on_start(context)?.ok();
    let start = ValueReport::from(verdict.and_then(|verdict| verdict.value_in(context.metric)));
    let mut result = to_json(context, forecast, elapsed);
    result["position"] = Position::start(context.rules).to_string().into();
    result["value"] = start.value.into();
    result["plies"] = start.plies.into();
    Ok(writeln!(out, "{result}")?)
}

/// The bytes that `--memory` allows, if it is given.
fn allowed_memory(args: &Args) -> Result<Option<u64>, BadInput> {
    let Some(words) = &args.memory else {
        return Ok(None);
    };
    let text = words.join(" ");
    let refuse = |advice| BadInput(format!("invalid value '{text}' for --memory: {advice}"));
    units::parse_size(&text).map(Some).map_err(refuse)
}

/// A smaller pool, if the solve fits into the `allowed` memory only with fewer threads.
///
/// Each thread takes some memory. Without this, a figure that will do on one machine would be
/// refused on another with more cores.
fn smaller_pool(forecast: Forecast, allowed: Option<u64>, context: &Context) -> Option<ThreadPool> {
    let too_many = forecast.threads_too_many(allowed?);
    let threads = rayon::current_num_threads().saturating_sub(too_many);
    if too_many == 0 || threads < FEWEST_THREADS || context.has_chosen_threads() {
        return None;
    }
    ThreadPoolBuilder::new().num_threads(threads).build().ok()
}

pub fn run(args: &Args, context: &Context) -> Result<Status> {
    let began = Instant::now();
    let mut job = job(context.set());
    if let Some(men) = args.up_to {
        job = job.up_to(men.into());
    }
    let allowed = allowed_memory(args)?;
    let room = Room::new(allowed);
    let job = job.memory(room.budget());
    if args.plan {
        let forecast = job.forecast(&context.folder)?;
        if let Some(pool) = smaller_pool(forecast, allowed, context) {
            return pool.install(|| run(args, context));
        }
        let plan = if args.json {
            plan_as_json(context, job, forecast).to_string()
        } else {
            describe(context, job, forecast)
        };
        writeln!(io::stdout(), "{plan}")?;
        return Ok(Status::Done);
    }

    let solve = prepare(job, &context.folder)?;
    let forecast = solve.forecast();
    if let Some(pool) = smaller_pool(forecast, allowed, context) {
        // The solve is planned for its threads, so it is prepared again.
        drop(solve);
        return pool.install(|| run(args, context));
    }
    for error in solve.damaged() {
        warn(format_args!("rebuilding now: {error}"));
    }
    let bar = Bar::new();
    if forecast.to_build > 0 {
        bar.note(describe(context, job, forecast));
    }
    room.check(forecast, &context.folder)?;

    catch_interrupts()?;
    let meter = Meter {
        bar,
        began: Instant::now(),
        verbose: args.verbose,
    };
    let result = solve.run(&meter);
    // This clears the bar, before anything else is printed.
    drop(meter);
    if let Err(error) = result {
        if matches!(error, SolveError::Cancelled) {
            warn("stopped; the same command goes on from here");
            return Ok(Status::Interrupted);
        }
        let advice = advice_after(&error);
        return Err(error).doing(advice);
    }

    write_result(args, context, forecast, began.elapsed())?;
    Ok(Status::Done)
}
