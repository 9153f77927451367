//! The trainer: one exercise after another, with the progress saved as each is decided.

mod face;
#[cfg(test)]
mod tests;

use super::app::{App, PAUSE};
use super::thought::Thought;
use super::why::Why;
use crate::contest::{Computer, Contest, Seat};
use crate::wording::{lack, sentence};
use merels_coach::train::{
    Challenge, Course, Day, Exercise, Feedback, Hint, Progress, Sequel, Status, Wish,
};
use merels_coach::why::Explanation;
use merels_coach::{Coach, CoachError};
use merels_language::{Language, Message, message, say};
use merels_local::Tables;
use merels_local::progress::{ProgressError, ProgressFile, today};
use merels_play::{Level, Limits};
use merels_rules::{Game, Move, MoveError, Position};
use std::sync::atomic::Ordering;

/// What the coach has worked out.
#[derive(Clone)]
enum News {
    Exercise(Exercise),
    Feedback(Feedback),
    Hint(Option<Hint>),
    Sequel(Option<Sequel>),
    Why(Box<Explanation>),
    Failure(String),
}

/// How the first try at an exercise went.
struct FirstTry {
    exercise: Exercise,
    solved: bool,
    day: Day,
}

/// Exercises that are given, and the place of the one on the board.
struct Set {
    exercises: Vec<Exercise>,
    place: usize,
}

pub struct Trainer {
    language: Language,
    /// It takes the place of the wish, until its end.
    set: Option<Set>,
    tables: Tables,
    wish: Wish,
    seed: u64,
    file: ProgressFile,
    progress: Progress,
    /// What could not be saved yet.
    unsaved: Vec<FirstTry>,
    /// The mistakes that the player has passed over without a try, the latest last.
    skipped: Vec<Exercise>,
    /// A game for two, which takes the player's moves.
    board: App,
    exercise: Option<Exercise>,
    /// What the last move came to. Before the first, it counts as right.
    status: Status,
    /// Whether the first try at this exercise is over.
    is_counted: bool,
    remark: String,
    /// The hint, and which of its steps is shown.
    hint: Option<(Hint, usize)>,
    work: Option<Thought<News>>,
    why: Option<Why>,
    quits: bool,
}

fn contest(game: Game) -> Contest {
    Contest::new(game, Level::Master, Seat::Both)
}

impl Trainer {
    pub fn new(
        tables: Tables,
        wish: Wish,
        file: ProgressFile,
        seed: u64,
        language: Language,
    ) -> Result<Self, ProgressError> {
        let computer = Computer {
            tables: tables.clone(),
            seed: None,
            limits: Limits::default(),
        };
        let mut trainer = Self {
            progress: file.load()?,
            unsaved: Vec::new(),
            skipped: Vec::new(),
            board: App::new(
                contest(Game::new(Position::start(wish.rules))),
                computer,
                false,
                String::new(),
                language,
            ),
            exercise: None,
            status: Status::Right,
            is_counted: false,
            remark: String::new(),
            hint: None,
            work: None,
            why: None,
            quits: false,
            set: None,
            language,
            tables,
            wish,
            seed,
            file,
        };
        trainer.begin(wish.course);
        Ok(trainer)
    }

    /// Goes through these `exercises` first.
    pub fn begin_set(&mut self, exercises: Vec<Exercise>) {
        self.set = Some(Set {
            exercises,
            place: 0,
        });
        self.set_exercise_of_set();
    }

    /// After its last, the course takes over.
    fn set_exercise_of_set(&mut self) {
        self.work = None;
        match self
            .set
            .as_ref()
            .and_then(|set| set.exercises.get(set.place))
        {
            Some(exercise) => self.set_exercise(exercise.clone()),
            None => {
                self.set = None;
                self.begin(self.wish.course);
            }
        }
    }

    fn set_exercise(&mut self, exercise: Exercise) {
        self.set_up(Game::new(exercise.start()));
        self.exercise = Some(exercise);
        self.is_counted = false;
    }

    /// Puts a question about the game on the board to the coach, on another thread.
    fn ask(
        &mut self,
        question: impl FnOnce(&mut Coach, &dyn Fn() -> bool) -> Result<News, CoachError>
        + Send
        + 'static,
    ) {
        let tables = self.tables.clone();
        let rules = self.board.contest.game.rules();
        let language = self.language;
        self.work = Some(Thought::start(move |stop| {
            let tables = tables.of(rules);
            match question(&mut Coach::new(&tables), &|| !stop.load(Ordering::Relaxed)) {
                Ok(news) => news,
                Err(CoachError::Table(error)) => News::Failure(
                    [lack(&error, language), say!(language, "terminal-six-men")].join(" "),
                ),
                Err(error) => News::Failure(sentence(language.say(&error.message()))),
            }
        }));
    }

    fn begin(&mut self, course: Course) {
        self.set_up(Game::new(Position::start(self.wish.rules)));
        self.wish.course = course;
        self.exercise = None;
        let wish = self.wish;
        // A skipped mistake would come again at once. So this copy, which is never saved, has it as
        // failed: that puts it behind the others.
        let mut progress = self.progress.clone();
        for skipped in &self.skipped {
            progress.note(skipped, false, today());
        }
        let seed = self.seed;
        self.seed = seed.wrapping_add(1);
        self.ask(move |coach, proceed| {
            coach
                .exercise(wish, &progress, today(), seed, proceed)
                .map(News::Exercise)
        });
    }

    fn next(&mut self) {
        if let Some(set) = &mut self.set {
            set.place += 1;
            return self.set_exercise_of_set();
        }
        if self.wish.course == Course::Mistakes
            && !self.is_counted
            && let Some(exercise) = self.exercise.take()
        {
            self.skipped.push(exercise);
        }
        self.begin(if self.wish.course == Course::Daily {
            Course::Puzzles
        } else {
            self.wish.course
        });
    }

    fn awaits_move(&self) -> bool {
        self.exercise.is_some() && self.work.is_none() && self.status == Status::Right
    }

    /// The game before the last move on the board, and that move.
    fn last_move(&self) -> Option<(Game, Move)> {
        let mut game = self.board.contest.game.clone();
        game.undo().map(|last| (game, last))
    }

    /// Asks the coach to judge the move that the player has just made.
    fn submit(&mut self) {
        let Some(exercise) = self.exercise.clone() else {
            return;
        };
        let Some((game, play)) = self.last_move() else {
            return;
        };
        self.hint = None;
        self.remark = String::new();
        self.ask(move |coach, _| {
            let feedback = coach.attempt(&exercise, &game, play)?;
            if feedback.reply.is_some() {
                std::thread::sleep(PAUSE);
            }
            Ok(News::Feedback(feedback))
        });
    }

    fn show_hint(&mut self, hint: Hint, step: usize) {
        let step = step.min(hint.steps.len() - 1);
        self.remark = self.language.say(&hint.steps[step].text);
        self.hint = Some((hint, step));
    }

    fn ask_sequel(&mut self) {
        let Some(exercise) = self.exercise.clone() else {
            return;
        };
        if !matches!(exercise.challenge, Challenge::Puzzle { .. }) {
            return;
        }
        let game = self.board.contest.game.clone();
        self.ask(move |coach, _| {
            let sequel = coach.sequel(&exercise, &game)?;
            if sequel.is_some() {
                std::thread::sleep(2 * PAUSE);
            }
            Ok(News::Sequel(sequel))
        });
    }

    fn ask_hint(&mut self) {
        if !self.awaits_move() {
            return;
        }
        if let Some((hint, step)) = self.hint.take() {
            return self.show_hint(hint, step + 1);
        }
        let Some(exercise) = self.exercise.clone() else {
            return;
        };
        let game = self.board.contest.game.clone();
        self.ask(move |coach, _| Ok(News::Hint(coach.hint(&exercise, &game)?)));
    }

    fn ask_why(&mut self) {
        if self.status != Status::Slip {
            return;
        }
        let Some((game, play)) = self.last_move() else {
            return;
        };
        self.ask(move |coach, _| Ok(News::Why(Box::new(coach.why(&game, play)?))));
    }

    /// Takes back a wrong move, or else starts the exercise again.
    fn retry(&mut self) {
        if self.work.is_some() {
            return;
        }
        let Some(exercise) = &self.exercise else {
            return;
        };
        let was_wrong = matches!(self.status, Status::Slip | Status::Astray);
        let game = match self.last_move() {
            Some((before, _)) if was_wrong => before,
            _ => Game::new(exercise.start()),
        };
        self.set_up(game);
    }

    fn set_up(&mut self, game: Game) {
        self.board.begin(contest(game));
        self.status = Status::Right;
        self.hint = None;
        self.remark = String::new();
    }

    fn add_remark(&mut self, sentence: &Message) {
        self.remark.push(' ');
        self.remark += &self.language.say(sentence);
    }

    /// Saves how the first try went.
    fn count(&mut self, solved: bool) {
        if self.is_counted {
            return;
        }
        let Some(exercise) = &self.exercise else {
            return;
        };
        self.is_counted = true;
        self.skipped.retain(|skipped| skipped != exercise);
        self.unsaved.push(FirstTry {
            exercise: exercise.clone(),
            solved,
            day: today(),
        });
        // It shows on the screen even if it cannot be saved.
        self.progress.note(exercise, solved, today());
        if let Err(error) = self.save() {
            self.add_remark(&message!(
                "terminal-progress-unsaved",
                cause = error.to_string()
            ));
        }
    }

    /// Saves the results that are not yet on disk.
    pub fn save(&mut self) -> Result<(), ProgressError> {
        if self.unsaved.is_empty() {
            return Ok(());
        }
        let (progress, ()) = self.file.update(|progress| {
            for first in &self.unsaved {
                progress.note(&first.exercise, first.solved, first.day);
            }
        })?;
        self.progress = progress;
        self.unsaved.clear();
        Ok(())
    }

    fn take_news(&mut self, news: News) -> Result<(), MoveError> {
        match news {
            News::Exercise(exercise) => self.set_exercise(exercise),
            News::Feedback(Feedback {
                status,
                text,
                reply,
            }) => {
                self.status = status;
                self.remark = self.language.say(&text);
                if let Some(reply) = reply {
                    self.board.contest.game.play(reply)?;
                }
                if status != Status::Right {
                    self.count(status == Status::Solved);
                }
                if status == Status::Solved {
                    self.ask_sequel();
                }
            }
            News::Sequel(sequel) => {
                if let Some(Sequel { moves, text }) = sequel {
                    for play in moves {
                        self.board.contest.game.play(play)?;
                    }
                    self.add_remark(&text);
                }
            }
            News::Hint(hint) => {
                if let Some(hint) = hint {
                    self.show_hint(hint, 0);
                }
                self.count(false);
            }
            News::Why(why) => self.why = Some(Why::new(*why, self.language)),
            // `Astray` lets `retry` take back a move that could not be judged.
            News::Failure(message) => {
                self.status = Status::Astray;
                self.remark = message;
            }
        }
        Ok(())
    }
}
