//! What drawn positions mean for people.
//!
//! The tables say which moves hold a draw, and nothing of how hard they are to find. One `model` of
//! a fallible player says what a person will play, and a `forecast` asks the tables about those
//! moves. Grades, the best line of a draw, the replies in a drill and Master's traps all come from
//! that.

mod forecast;
mod grade;
mod model;

pub(crate) use forecast::Forecaster;
pub use grade::{DrawKind, Grade};
pub(crate) use model::{CERTAIN, Chance, prospects};

use crate::effort::Halt;
use crate::evaluation::{Evaluation, TUNED};
use crate::limits::Budget;
use crate::search::AlphaBeta;
use crate::{Choice, Level, ScoredMove};
use merels_probe::{Judge, Metric, TableError, Tablebase, Value, Verdict, if_covered};
use merels_rules::{Game, Move, Position, Symmetry};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The nodes that the grades of one position share.
const EFFORT: u64 = 80_000;
/// A careful look at one position takes about as many nodes as ten times both sides' moves
/// multiplied. If that product for all draws together is above this, as where men fly, the model is
/// always hasty.
const MOST_FOR_CARE: usize = 10_000;
/// The plies of a best line.
const LINE_PLIES: usize = 8;

/// No budget here has a limit, so only a table halts the work.
fn unless_halted<T: Default>(answer: Result<T, Halt>) -> Result<T, TableError> {
    match answer {
        Ok(answer) => Ok(answer),
        Err(Halt::Spent) => Ok(T::default()),
        Err(Halt::Table(error)) => Err(error),
    }
}

/// Whether `searches` careful looks around `position` would take too long.
fn is_too_wide(position: &Position, searches: usize) -> bool {
    let moves = position.moves();
    let replies = moves
        .first()
        .map_or(0, |&play| position.after(play).moves().len());
    searches * moves.len() * replies > MOST_FOR_CARE
}

/// Grades the `draws` of `game`, which are all its moves that draw, and gives them best first.
///
/// The best is the one whose pressure is furthest above its risk, and no dangerous one while there
/// is another. The effort is counted, so every machine gives the same grades, and mirror images get
/// the same.
///
/// ```
/// use merels_play::grade_draws;
/// use merels_probe::{Game, Metric, Outcome, Position, Rules, Tablebase};
///
/// # let job = merels_solver::Job::new(Rules::NINE, Metric::ToEnd).up_to(3);
/// # let files = job.solve_in_memory()?;
/// let tables = Tablebase::from_bytes(files)?;
/// let game = Game::new(Position::parse("W../.../..B/.W..B./.B./.../..W w 0 0", Rules::NINE)?);
/// let mut judge = tables.judge(Metric::ToEnd);
/// let mut moves = judge.moves(&game)?;
/// moves.retain(|judged| judged.verdict.outcome() == Some(Outcome::Draw));
/// let draws: Vec<_> = moves.iter().map(|judged| judged.play).collect();
/// for (play, grade) in grade_draws(&mut judge, &game, &draws)? {
///     println!("{play} is {grade}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a table that the next turns lead to is missing or damaged.
pub fn grade_draws(
    judge: &mut Judge,
    game: &Game,
    draws: &[Move],
) -> Result<Vec<(Move, Grade)>, TableError> {
    let position = game.position();
    let image_after = |play| {
        let after = position.after(play);
        let image = Symmetry::least_image(&after);
        image.with_clock(after.clock()).unwrap_or(image)
    };
    let images: BTreeMap<_, _> = draws
        .iter()
        .map(|&play| image_after(play))
        .map(|image| (image.key(), image))
        .collect();
    let nodes = EFFORT / images.len().max(1) as u64;
    let hurries = is_too_wide(&Symmetry::least_image(&position), images.len());
    let mut grades = BTreeMap::new();
    for (&key, &image) in &images {
        // Each has a search of its own, so that its grade does not depend on the order.
        let mut forecaster = Forecaster::new(judge, &Game::new(image), Budget::endless(), nodes);
        if hurries {
            forecaster.hurry();
        }
        grades.insert(
            key,
            unless_halted(grade::grade(&mut forecaster, image, nodes))?,
        );
    }

    let mut graded = Vec::new();
    for &play in draws {
        let mut next = game.clone();
        let goes_on = next.play(play).is_ok() && next.ending().is_none();
        let grade = if goes_on {
            grades[&image_after(play).key()]
        } else {
            Grade::default()
        };
        graded.push((play, grade));
    }
    graded.sort_by_cached_key(|&(play, grade)| (Reverse(grade.merit()), image_after(play).key()));
    Ok(graded)
}

/// A move that is a draw in the tables, and then the likeliest moves that keep the draw: eight
/// plies, unless the game or the tables end first.
///
/// # Errors
/// If a table is damaged.
pub fn drawn_line(judge: &mut Judge, game: &Game, draw: Move) -> Result<Vec<Move>, TableError> {
    let mut forecaster = Forecaster::new(judge, game, Budget::endless(), EFFORT);
    if is_too_wide(&game.position(), LINE_PLIES) {
        forecaster.hurry();
    }
    let mut game = game.clone();
    let mut line = Vec::new();
    let mut next = Some(draw);
    while let Some(play) = next
        && game.play(play).is_ok()
    {
        line.push(play);
        if line.len() == LINE_PLIES || game.ending().is_some() {
            break;
        }
        let sound = unless_halted(forecaster.likeliest_sound(&game.position()));
        next = if_covered(sound)?.flatten();
    }
    Ok(line)
}

/// The moves that a person is likely to play in `game`, each with its chance, the likeliest first.
/// This needs no tables, so some may lose.
pub fn likely_moves(game: &Game) -> Vec<(Move, f64)> {
    let mut search = AlphaBeta::new(game, Evaluation::Sum(&TUNED), Budget::endless(), EFFORT);
    let moves =
        model::view(&mut search, &game.position(), true).map_or(Vec::new(), |view| view.moves);
    let likely = moves.into_iter().filter(|&(_, chance)| chance > 0);
    likely
        .map(|(play, chance)| (play, chance as f64 / CERTAIN as f64))
        .collect()
}

/// The draw with the best grade, if `game` is a draw in the tables and they have all that it takes.
pub(crate) fn best_draw(tables: &Tablebase, game: &Game) -> Option<Choice> {
    let mut judge = tables.judge(Metric::ToEnd);
    let best = judge.best_moves(game).ok()?;
    if !matches!(best.first()?.verdict, Verdict::Exact(Value::Draw, _)) {
        return None;
    }
    let draws: Vec<_> = best.iter().map(|judged| judged.play).collect();
    let (play, _) = *grade_draws(&mut judge, game, &draws).ok()?.first()?;
    let judged = best.iter().find(|judged| judged.play == play)?;
    Choice::first_of(vec![ScoredMove::from(judged)], Level::Master, 1, EFFORT)
}
