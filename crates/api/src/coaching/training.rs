//! Training. The caller keeps the progress and the exercise, and sends them back with each
//! question.

use super::request::{About, Proceed, Side, next_move};
use crate::ignored::{Fields, Ignored, Reading};
use crate::names::point_names;
use crate::question::Question;
use crate::view::GameView;
use crate::{ApiError, Settings};
use merels_coach::Coach;
use merels_coach::puzzle::Filter;
use merels_coach::summary::Mistake;
use merels_coach::train::{
    Additions, Code, Course, Day, Exercise, Hint, Lesson, LessonStanding, MOST_PLIES, Men, OwnLine,
    Progress, Standing, Status, Wish,
};
use merels_language::{Language, message};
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
    lesson: Option<Lesson>,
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
    /// How it is done, if a lesson says that.
    method: Option<String>,
    /// What `prove` takes, to set the same exercise again.
    code: String,
    game: GameView,
}

impl Assignment {
    fn new(exercise: Exercise, language: Language) -> Self {
        Self {
            title: language.say(&exercise.title()),
            brief: language.say(&exercise.brief()),
            method: exercise.method().map(|method| language.say(&method)),
            code: exercise.code().to_string(),
            game: GameView::new(&Game::new(exercise.start()), None),
            exercise,
        }
    }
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
        lesson: request.lesson,
        colour: request.side.into(),
        from_stock: request.stock,
    };
    let progress = request.progress.unwrap_or_default();
    let goes_on = || proceed().is_ok();
    let mut coach = Coach::new(tables);
    let exercise = coach.exercise(wish, &progress, request.today, request.seed, goes_on)?;
    Ok(Assignment::new(exercise, settings.language))
}

#[derive(Deserialize)]
pub struct ProofRequest {
    code: String,
    #[serde(flatten)]
    ignored: Ignored,
}

impl About for ProofRequest {
    fn games(&self, _: Settings) -> Vec<Rules> {
        Vec::from_iter(Code::parse(&self.code).map(|code| code.position.rules()))
    }
}

impl Fields for ProofRequest {
    fn reading(&self) -> Reading<'_> {
        self.ignored.reading()
    }
}

/// The exercise of a link or a file, if the tables bear it out.
pub fn prove(
    tables: &Tablebase,
    settings: Settings,
    request: ProofRequest,
    _: Proceed,
) -> Result<Assignment, ApiError> {
    let code = Code::parse(&request.code).ok_or(ApiError::Unusable(message!("unproved-link")))?;
    let exercise = Coach::new(tables).prove(&code)?;
    Ok(Assignment::new(exercise, settings.language))
}

#[derive(Deserialize)]
pub struct AttemptRequest {
    exercise: Exercise,
    /// The move to judge, after the question's moves. Without one, a hint is asked for.
    #[serde(rename = "move")]
    text: Option<String>,
    /// Asks instead how a puzzle goes on, which the question's moves have solved.
    #[serde(default)]
    sequel: bool,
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
    Hint(HintReport),
    Sequel(SequelReport),
    Judged(Box<Feedback>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HintStep"))]
pub(crate) struct StepReport {
    text: String,
    points: Vec<String>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Hint"))]
pub struct HintReport {
    hint: Option<String>,
    /// Each tells more, and the last names the move.
    steps: Vec<StepReport>,
}

impl HintReport {
    fn new(Hint { play, steps }: Hint, language: Language) -> Self {
        let steps = steps.map(|step| StepReport {
            text: language.say(&step.text),
            points: point_names(play.board, step.points),
        });
        Self {
            hint: Some(play.to_string()),
            steps: steps.into(),
        }
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Sequel"))]
pub struct SequelReport {
    /// The game after each further move.
    games: Vec<GameView>,
    text: String,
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
    Settings { language, .. }: Settings,
    request: AttemptRequest,
    _: Proceed,
) -> Result<Response, ApiError> {
    let AttemptRequest {
        exercise,
        text,
        sequel,
        question,
    } = request;
    let mut game = question.game_from(exercise.start())?;
    let mut coach = Coach::new(tables);
    if sequel {
        let mut report = SequelReport::default();
        if let Some(sequel) = coach.sequel(&exercise, &game)? {
            report.text = language.say(&sequel.text);
            for legal in sequel.moves {
                game.play_on(legal).expect("the coach has tried the move");
                report.games.push(GameView::new(&game, None));
            }
        }
        return Ok(Response::Sequel(report));
    }
    let Some(text) = text else {
        let hint = coach.hint(&exercise, &game)?;
        return Ok(Response::Hint(
            hint.map(|hint| HintReport::new(hint, language))
                .unwrap_or_default(),
        ));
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
        text: language.say(&feedback.text),
        game,
        answered,
    })))
}

/// Lines to add to one side's repertoire, or to take out. Each goes on from the question's game.
#[derive(Deserialize)]
pub(crate) struct RepertoireChange {
    side: Side,
    #[serde(default)]
    add: Vec<Vec<String>>,
    #[serde(default)]
    forget: Vec<Vec<String>>,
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
    pub(crate) repertoire: Option<RepertoireChange>,
    #[serde(flatten)]
    question: Question,
}

impl About for ProgressRequest {
    fn games(&self, settings: Settings) -> Vec<Rules> {
        let mut games: Vec<_> = self.mistakes.iter().map(Mistake::rules).collect();
        if self.repertoire.is_some() {
            games.extend(self.question.games(settings));
        }
        games
    }
}

impl Fields for ProgressRequest {
    fn reading(&self) -> Reading<'_> {
        self.question.reading()
    }
}

#[derive(Serialize)]
struct LessonReport {
    #[serde(flatten)]
    standing: LessonStanding,
    title: String,
}

#[derive(Serialize)]
pub(crate) struct StandingReport {
    #[serde(flatten)]
    standing: Standing,
    lessons: Vec<LessonReport>,
}

impl StandingReport {
    pub(crate) fn new(standing: Standing, language: Language) -> Self {
        let titled = |&standing: &LessonStanding| LessonReport {
            standing,
            title: language.say(&standing.name.title()),
        };
        Self {
            lessons: standing.lessons.iter().map(titled).collect(),
            standing,
        }
    }
}

#[derive(Serialize)]
pub struct ProgressReport {
    progress: Progress,
    standing: StandingReport,
    /// The mistakes and lines that are new.
    added: usize,
    /// For each line that was left out, the reason.
    refusals: Vec<String>,
    /// The lines of the repertoire that the request names.
    lines: Vec<OwnLine>,
}

/// The game of each of the `lines`, which go on from `start`.
fn games_of(start: &Game, lines: &[Vec<String>]) -> Result<Vec<Game>, ApiError> {
    let mut games = Vec::new();
    for line in lines {
        let mut game = start.clone();
        for text in line.iter().take(MOST_PLIES) {
            game.play_on(next_move(&game, text)?)
                .expect("the move has been tried");
        }
        games.push(game);
    }
    Ok(games)
}

pub fn progress(
    tables: &Tablebase,
    settings: Settings,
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
    let mut goes_on = || proceed().is_ok();
    let mut coach = Coach::new(tables);
    let new_mistakes =
        coach.keep_mistakes(&mut progress, &request.mistakes, today, &mut goes_on)?;
    let mut additions = Additions::default();
    let mut lines = Vec::new();
    if let Some(change) = &request.repertoire {
        let start = request.question.game(settings)?;
        let owner = change.side.into();
        for game in games_of(&start, &change.forget)? {
            progress.repertoire.forget(&game, owner);
        }
        let games = games_of(&start, &change.add)?;
        additions = coach.add_lines(&mut progress.repertoire, owner, &games, today, goes_on)?;
        lines.extend(progress.repertoire.lines(start.rules(), owner).cloned());
    }
    let language = settings.language;
    Ok(ProgressReport {
        standing: StandingReport::new(progress.standing(today), language),
        progress,
        added: new_mistakes + additions.added,
        refusals: additions
            .refusals
            .iter()
            .map(|each| language.say(each))
            .collect(),
        lines,
    })
}
