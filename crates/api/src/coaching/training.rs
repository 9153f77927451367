//! Training. The caller keeps the progress and the exercise, and sends them back with each
//! question.

use super::request::{About, Proceed, Side, next_move};
use crate::ignored::{Fields, Reading};
use crate::question::Question;
use crate::view::GameView;
use crate::{ApiError, Settings};
use merels_coach::Coach;
use merels_coach::puzzle::Filter;
use merels_coach::summary::Mistake;
use merels_coach::train::{Course, Day, Exercise, Men, Progress, Standing, Status, Wish};
use merels_probe::{Rules, Tablebase};
use merels_rules::Game;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct ExerciseRequest {
    course: Course,
    today: Day,
    #[serde(default)]
    seed: u64,
    progress: Option<Progress>,
    ending: Option<Men>,
    #[serde(default)]
    side: Side,
    #[serde(default)]
    stock: bool,
    #[serde(flatten)]
    filter: Filter,
    #[serde(flatten)]
    question: Question,
}

impl About for ExerciseRequest {
    fn games(&self, settings: Settings) -> Vec<Rules> {
        self.question.games(settings)
    }
}

impl Fields for ExerciseRequest {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Assignment {
    /// The caller only hands it back.
    #[cfg_attr(test, ts(type = "unknown"))]
    exercise: Exercise,
    title: String,
    brief: String,
    game: GameView,
}

pub fn exercise(
    tables: &Tablebase,
    settings: Settings,
    request: ExerciseRequest,
    proceed: Proceed,
) -> Result<Assignment, ApiError> {
    let wish = Wish {
        course: request.course,
        rules: request.question.game(settings)?.rules(),
        filter: request.filter,
        men: request.ending,
        colour: request.side.into(),
        from_stock: request.stock,
    };
    let progress = request.progress.unwrap_or_default();
    let goes_on = || proceed().is_ok();
    let mut coach = Coach::new(tables);
    let exercise = coach.exercise(wish, &progress, request.today, request.seed, goes_on)?;
    let game = GameView::new(&Game::new(exercise.start()), None);
    Ok(Assignment {
        title: exercise.title(),
        brief: exercise.brief(),
        game,
        exercise,
    })
}

#[derive(Deserialize)]
pub struct AttemptRequest {
    exercise: Exercise,
    /// The move to judge, after the question's moves. Without one, a hint is asked for.
    #[serde(rename = "move")]
    text: Option<String>,
    #[serde(flatten)]
    question: Question,
}

impl About for AttemptRequest {
    fn games(&self, _: Settings) -> Vec<Rules> {
        vec![self.exercise.start().rules()]
    }
}

impl Fields for AttemptRequest {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Response {
    Hint { hint: Option<String> },
    Judged(Box<Feedback>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Feedback {
    #[cfg_attr(test, ts(type = "AttemptStatus"))]
    status: Status,
    text: String,
    /// The game after the move.
    game: GameView,
    /// The game after the reply, if there is one.
    answered: Option<GameView>,
}

pub fn attempt(
    tables: &Tablebase,
    _: Settings,
    request: AttemptRequest,
    _: Proceed,
) -> Result<Response, ApiError> {
    let AttemptRequest {
        exercise,
        text,
        question,
    } = request;
    let mut game = question.game_from(exercise.start())?;
    let mut coach = Coach::new(tables);
    let Some(text) = text else {
        let hint = coach.hint(&exercise, &game)?;
        return Ok(Response::Hint {
            hint: hint.map(|play| play.text(game.rules().board())),
        });
    };
    let play = next_move(&game, &text)?;
    let feedback = coach.attempt(&exercise, &game, play)?;
    let mut view_after = |legal| {
        game.play_on(legal).expect("the coach has tried the move");
        GameView::new(&game, None)
    };
    let game = view_after(play);
    let answered = feedback.reply.map(view_after);
    Ok(Response::Judged(Box::new(Feedback {
        status: feedback.status,
        text: feedback.text,
        game,
        answered,
    })))
}

#[derive(Deserialize)]
pub struct ProgressRequest {
    today: Day,
    progress: Option<Progress>,
    /// An exercise whose first try is over, and how that went.
    exercise: Option<Exercise>,
    #[serde(default)]
    solved: bool,
    /// Whether it was passed over without a try, which counts for nothing.
    #[serde(default)]
    skipped: bool,
    /// Mistakes to repeat, as a summary has them.
    #[serde(default)]
    pub(crate) mistakes: Vec<Mistake>,
    #[serde(flatten)]
    question: Question,
}

impl About for ProgressRequest {
    fn games(&self, _: Settings) -> Vec<Rules> {
        self.mistakes.iter().map(Mistake::rules).collect()
    }
}

impl Fields for ProgressRequest {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
pub struct ProgressReport {
    progress: Progress,
    standing: Standing,
    added: usize,
}

pub fn progress(
    tables: &Tablebase,
    _: Settings,
    request: ProgressRequest,
    proceed: Proceed,
) -> Result<ProgressReport, ApiError> {
    let mut progress = request.progress.unwrap_or_default();
    let today = request.today;
    if let Some(exercise) = &request.exercise {
        if request.skipped {
            progress.skip(exercise, today);
        } else {
            progress.note(exercise, request.solved, today);
        }
    }
    let goes_on = || proceed().is_ok();
    let mut coach = Coach::new(tables);
    let added = coach.keep_mistakes(&mut progress, &request.mistakes, today, goes_on)?;
    Ok(ProgressReport {
        standing: progress.standing(today),
        progress,
        added,
    })
}
