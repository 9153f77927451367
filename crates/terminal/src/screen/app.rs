//! The state of a game on the screen, and what a player can do to it.

use super::board::Scene;
use super::menu::Menu;
use super::pick::Pick;
use super::thought::Thought;
use super::tour::Tour;
use crate::contest::{Computer, Contest, Seat};
use crate::file;
use crate::keeper::Keeper;
use crate::wording::{self, sentence};
use merels_coach::listing::Listed;
use merels_coach::{Coach, words};
use merels_language::{Language, say};
use merels_play::Choice;
use merels_probe::TableError;
use merels_rules::{Move, MoveError, Point};
use std::time::{Duration, Instant};

/// The computer waits this long at least, so that its move is seen as one of its own.
pub const PAUSE: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 400 });

/// A dialog, which takes the keys from the board while it is open.
pub enum Dialog {
    Menu(Menu),
    Help,
    /// Asks for a file name. `replaces` is set once the player has been told that the file exists.
    Save {
        replaces: bool,
    },
    Open,
}

pub struct App {
    pub contest: Contest,
    computer: Computer,
    pub language: Language,
    pub dialog: Option<Dialog>,
    /// Hidden until an arrow key is pressed.
    pub cursor: Option<Point>,
    pub pick: Pick,
    /// The move or file name that is being typed.
    pub typed: String,
    pub notice: String,
    /// How far the list is scrolled: the moves back from their end, or the values on from their
    /// start.
    pub scroll: usize,
    pub shows_values: bool,
    pub quits: bool,
    /// The review of the game, while it is shown in place of all else.
    pub tour: Option<Tour>,
    /// What saves the finished games for training, if they are to be saved.
    pub keeper: Option<Keeper>,
    /// Whether a person has moved in this game. One that was only opened to look at is not kept for
    /// training.
    has_moved: bool,
    reply: Option<Thought<Option<Choice>>>,
    hint: Option<Thought<Option<Choice>>>,
    values: Option<Thought<Result<Vec<Listed>, TableError>>>,
}

impl App {
    pub fn new(
        contest: Contest,
        computer: Computer,
        opens_menu: bool,
        notice: String,
        language: Language,
    ) -> Self {
        Self {
            dialog: opens_menu.then(|| Dialog::Menu(Menu::new(&contest, language))),
            cursor: None,
            pick: Pick::Nothing,
            typed: String::new(),
            scroll: 0,
            shows_values: false,
            quits: false,
            tour: None,
            keeper: None,
            has_moved: false,
            reply: None,
            hint: None,
            values: None,
            contest,
            computer,
            notice,
            language,
        }
    }

    pub fn hint(&self) -> Option<&Choice> {
        self.hint.as_ref()?.answer()?.as_ref()
    }

    pub fn values(&self) -> Option<&Result<Vec<Listed>, TableError>> {
        if !self.shows_values {
            return None;
        }
        self.values.as_ref()?.answer()
    }

    pub fn scene(&self) -> Scene<'_> {
        let values = self
            .values()
            .and_then(|values| values.as_deref().ok())
            .unwrap_or_default();
        let hint = self.hint().map(|hint| hint.play);
        Scene {
            pick: self.pick,
            cursor: self.cursor,
            hint,
            values,
            ..Scene::of(&self.contest.game)
        }
    }

    /// Saves the game for training, if one person has just finished it against the computer.
    fn keep_if_finished(&mut self) {
        let counts = self.contest.is_over() && self.contest.seat != Seat::Both && self.has_moved;
        if counts
            && let Some(keeper) = &mut self.keeper
            && let Err(error) = keeper.keep(file::record(&self.contest))
        {
            self.notice = say!(
                self.language,
                "terminal-not-kept",
                cause = error.to_string()
            );
        }
    }

    pub fn review(&mut self) {
        if self.contest.is_over() {
            self.tour = Some(Tour::new(
                self.computer.tables.clone(),
                self.contest.game.clone(),
                self.language,
            ));
        } else {
            self.notice = say!(self.language, "terminal-review-later");
        }
    }

    /// Starts the thoughts that the game calls for, and acts on those that are done. Says whether
    /// any was.
    pub fn take_thoughts(&mut self) -> Result<bool, MoveError> {
        self.start_thoughts();
        let valued = self.values.as_mut().is_some_and(Thought::arrives);
        let hinted = self.hint.as_mut().is_some_and(Thought::arrives);
        if hinted && let Some(hint) = self.hint() {
            self.notice = say!(self.language, "terminal-hint", move = hint.play, source = wording::hint_source(hint));
        }
        let replied = self.reply.as_mut().is_some_and(Thought::arrives);
        if let Some(reply) = &self.reply
            && let Some(Some(choice)) = reply.answer().cloned()
        {
            self.forget_position();
            if self.contest.play_choice(&choice)? {
                self.notice = wording::change_of_player(&choice, self.language);
            }
            self.keep_if_finished();
        }
        Ok(valued || hinted || replied)
    }

    fn start_thoughts(&mut self) {
        if self.reply.is_none()
            && self.contest.awaits_computer()
            && !matches!(self.dialog, Some(Dialog::Menu(_)))
        {
            let computer = self.computer.clone();
            let game = self.contest.game.clone();
            let level = self.contest.level;
            let began = Instant::now();
            self.reply = Some(Thought::start(move |stop| {
                let choice = computer.choose(level, &game, stop);
                std::thread::sleep(PAUSE.saturating_sub(began.elapsed()));
                choice
            }));
        }
        if self.values.is_none() && self.shows_values && self.contest.awaits_person() {
            let computer = self.computer.clone();
            let game = self.contest.game.clone();
            self.values = Some(Thought::start(move |_| {
                Coach::new(&computer.tables.of(game.rules())).listing(&game)
            }));
        }
    }

    /// Drops all that belonged to the position before.
    fn forget_position(&mut self) {
        self.reply = None;
        self.hint = None;
        self.values = None;
        self.pick = Pick::Nothing;
        self.scroll = 0;
        self.notice.clear();
    }

    pub fn begin(&mut self, contest: Contest) {
        self.forget_position();
        if let Some(keeper) = &mut self.keeper {
            keeper.begin_game();
        }
        self.contest = contest;
        self.cursor = None;
        self.has_moved = false;
        self.close_dialog();
    }

    pub fn close_dialog(&mut self) {
        self.dialog = None;
        self.typed.clear();
    }

    /// Whether a person is to move. If none is, the notice says why.
    fn may_move(&mut self) -> bool {
        if self.contest.is_over() {
            self.notice = say!(self.language, "terminal-over");
        } else if self.contest.awaits_computer() {
            self.notice = say!(self.language, "terminal-computers-turn");
        }
        self.contest.awaits_person()
    }

    fn refusal(&self, cause: &MoveError) -> String {
        sentence(self.language.say(&words::move_error(cause)))
    }

    fn play(&mut self, wanted: Move) {
        match self.contest.game.play(wanted) {
            Ok(()) => {
                self.has_moved = true;
                self.forget_position();
                self.keep_if_finished();
            }
            Err(MoveError::CaptureOwed(_)) => {
                self.pick = Pick::Mill(wanted);
                self.notice.clear();
            }
            // In Lasker morris the click may be a slip, or mean a placement after all. So it only
            // lets go of the man, and a second click places one.
            Err(cause @ MoveError::NotAdjacent(..))
                if self.contest.game.position().is_placing() =>
            {
                self.pick = Pick::Nothing;
                self.notice = [
                    self.refusal(&cause),
                    say!(self.language, "terminal-place-instead"),
                ]
                .join(" ");
            }
            Err(cause) => self.notice = self.refusal(&cause),
        }
    }

    /// A click on `point`, or its like from the keys.
    pub fn touch(&mut self, point: Point) {
        if !self.may_move() {
            return;
        }
        let position = self.contest.game.position();
        match self.pick.add(point, &position) {
            Ok(Some(wanted)) => self.play(wanted),
            Ok(None) if self.pick.options(&position).is_empty() => {
                self.pick = Pick::Nothing;
                self.notice = say!(self.language, "refused-penned");
            }
            Ok(None) => self.notice.clear(),
            Err(cause) => self.notice = self.refusal(&cause),
        }
    }

    /// Acts on the typed text: a whole move, or one point of it.
    pub fn enter_typed(&mut self) {
        let typed = std::mem::take(&mut self.typed);
        let text = if matches!(self.pick, Pick::Mill(_)) {
            typed.trim_start_matches(['x', 'X'])
        } else {
            &typed
        };
        match Move::parse(text, self.contest.game.rules().board()) {
            Ok(Move {
                from: None,
                to,
                capture: None,
                ..
            }) => self.touch(to),
            Ok(wanted) if self.may_move() => self.play(wanted),
            Ok(_) => {}
            Err(cause) => self.notice = self.refusal(&cause),
        }
    }

    pub fn open_menu(&mut self) {
        let mut menu = Menu::new(&self.contest, self.language);
        menu.rating = self.keeper.as_ref().and_then(Keeper::rating);
        self.dialog = Some(Dialog::Menu(menu));
    }

    /// Has `keeper` save the finished games. Those that it has give the menu a rating.
    pub fn keep_games(&mut self, keeper: Keeper) {
        self.keeper = Some(keeper);
        if matches!(self.dialog, Some(Dialog::Menu(_))) {
            self.open_menu();
        }
    }

    pub fn ask_hint(&mut self) {
        if self.may_move() {
            let computer = self.computer.clone();
            let game = self.contest.game.clone();
            self.hint = Some(Thought::start(move |stop| computer.hint(&game, stop)));
            self.notice = say!(self.language, "terminal-seeking-hint");
        }
    }

    pub fn play_hint(&mut self) {
        match self.hint() {
            Some(hint) => self.play(hint.play),
            None if self.hint.is_none() => self.ask_hint(),
            None => {}
        }
    }

    pub fn undo(&mut self) {
        if matches!(self.pick, Pick::Mill(_)) {
            self.pick = Pick::Nothing;
        } else if self.contest.undo() {
            self.forget_position();
        } else {
            self.notice = say!(self.language, "terminal-no-undo");
        }
    }

    pub fn resign(&mut self) {
        if !self.contest.is_over() {
            self.contest.resign();
            self.forget_position();
            self.notice = say!(self.language, "terminal-resigned");
            self.keep_if_finished();
        }
    }
}
