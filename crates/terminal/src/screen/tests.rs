//! Drives the screen with keys and clicks, and reads it as a player without colour would.

use super::layout::Areas;
use super::{App, face};
use crate::contest::{Computer, Contest, Seat};
use crate::keeper::Keeper;
use merels_language::Language;
use merels_local::{Folder, Tables, played::PlayedFile, progress::ProgressFile};
use merels_play::{Level, Limits};
use merels_rules::{Game, NamedRules, Position, RuleOptions, Rules};
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position as Cell, Rect};
use ratatui::{Terminal, backend::TestBackend};
use std::time::Duration;

const START: &str = ".../.../.../....../.../.../... w 9 9";
/// White closes a mill by d6-d7. Black's men on the first rank stand in one.
const OPEN_MILL: &str = "W.W/.W./.../W....B/.../.B./BBB w 0 0";

struct Desk {
    app: App,
    screen: Rect,
}

impl Desk {
    fn new(position: &str, level: Level, seat: Seat) -> Self {
        Self::at(
            Position::parse(position, RuleOptions::default()).unwrap(),
            level,
            seat,
        )
    }

    fn at(position: Position, level: Level, seat: Seat) -> Self {
        let game = Game::new(position);
        let tables = Tables::new(Folder("no tables".into()));
        let computer = Computer {
            tables,
            seed: Some(1),
            limits: Limits::time(Duration::from_millis(1)),
        };
        let app = App::new(
            Contest::new(game, level, seat),
            computer,
            false,
            String::new(),
            Language::english(),
        );
        Self {
            app,
            screen: Rect::new(0, 0, 80, 24),
        }
    }

    fn for_two(position: &str) -> Self {
        Self::new(position, Level::Easy, Seat::Both)
    }

    fn press(&mut self, key: impl Into<KeyEvent>) {
        self.app.handle(Event::Key(key.into()), self.screen);
    }

    fn type_text(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '\n' => self.press(KeyCode::Enter),
                _ => self.press(KeyCode::Char(c)),
            }
        }
    }

    fn mouse(&mut self, kind: MouseEventKind, Cell { x: column, y: row }: Cell) {
        self.app.handle(
            Event::Mouse(MouseEvent {
                kind,
                column,
                row,
                modifiers: KeyModifiers::NONE,
            }),
            self.screen,
        );
    }

    fn cell(&self, point: &str) -> Cell {
        let rules = self.app.contest.game.rules();
        Areas::new(self.screen, rules, self.app.language)
            .unwrap()
            .grid
            .cell(rules.board().point_named(point).unwrap())
    }

    fn click(&mut self, cell: Cell) {
        self.mouse(MouseEventKind::Down(MouseButton::Left), cell);
        self.mouse(MouseEventKind::Up(MouseButton::Left), cell);
    }

    fn click_text(&mut self, text: &str) {
        let find = |(y, row): (u16, &String)| {
            Some(Cell::new(row.split_once(text)?.0.chars().count() as u16, y))
        };
        self.click((0..).zip(&self.rows()).find_map(find).unwrap());
    }

    fn await_thought(&mut self) {
        while !self.app.take_thoughts().unwrap() {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn rows(&self) -> Vec<String> {
        let mut terminal =
            Terminal::new(TestBackend::new(self.screen.width, self.screen.height)).unwrap();
        let cells = &terminal
            .draw(|frame| face::draw(&self.app, frame))
            .unwrap()
            .buffer
            .content;
        cells
            .chunks(self.screen.width.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect())
            .collect()
    }

    /// A point with what stands to either side of it.
    fn mark(&self, point: &str) -> String {
        let Cell { x, y } = self.cell(point);
        self.rows()[usize::from(y)]
            .chars()
            .skip(usize::from(x) - 1)
            .take(3)
            .collect()
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        let screen = self.rows().join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }

    fn moves(&self) -> Vec<String> {
        self.app
            .contest
            .game
            .moves()
            .iter()
            .map(|&played| self.app.contest.text(played))
            .collect()
    }
}

#[test]
fn clicks_make_a_move_and_its_capture_with_each_step_marked() {
    let mut desk = Desk::for_two(OPEN_MILL);
    desk.click(desk.cell("d6"));
    assert_eq!(
        ["d6", "d7", "d5", "c5"].map(|point| desk.mark(point)),
        ["<W>", " * ", " * ", " o─"]
    );
    desk.click(desk.cell("d7"));
    assert_eq!(
        ["d7", "g4", "d2", "d1"].map(|point| desk.mark(point)),
        ["<W>", "xBx", "xBx", " B "]
    );
    desk.click(desk.cell("d1"));
    desk.shows("The man on d1 is in a mill");
    desk.click(desk.cell("g4"));
    assert_eq!(desk.moves(), ["d6-d7xg4"]);
    assert_eq!(
        ["d6", "d7", "g4"].map(|point| desk.mark(point)),
        ["(o)", "(W)", "(x)"]
    );
}

fn desk_under(rules: &str, position: &str) -> Desk {
    let rules: Rules = rules.parse().unwrap();
    Desk::at(
        Position::parse(position, rules).unwrap(),
        Level::Easy,
        Seat::Both,
    )
}

#[test]
fn a_double_capture_is_picked_man_by_man() {
    let rules = "nine men with flying (a capture for each mill)";
    let mut desk = desk_under(rules, ".WW/.../.../W...../.../BB./WBB w 5 5");
    desk.click(desk.cell("a7"));
    desk.shows("White takes a man for each mill");
    desk.click(desk.cell("d2"));
    desk.shows("White takes another man");
    assert_eq!(desk.mark("b2"), "xBx");
    desk.click(desk.cell("b2"));
    assert_eq!(desk.moves(), ["a7xd2xb2"]);
}

#[test]
fn a_banned_swing_is_marked_and_refused_with_its_reason() {
    let rules = "twelve men with flying (no swinging back)";
    let mut desk = desk_under(rules, "W.W/WWW/.../....../B../BB./..B w 0 0 1 ban:d6-d7");
    assert!(desk.mark("d7").contains('#'));
    desk.click(desk.cell("d6"));
    desk.click(desk.cell("d7"));
    desk.shows("The man on d6 has just come from the mill on d7");
    assert!(desk.moves().is_empty());
}

#[test]
fn dragging_arrows_and_typing_make_the_same_move() {
    let mut dragged = Desk::for_two(OPEN_MILL);
    let mut steered = Desk::for_two(OPEN_MILL);
    let mut typed = Desk::for_two(OPEN_MILL);
    let mut typed_apart = Desk::for_two(OPEN_MILL);

    dragged.mouse(MouseEventKind::Down(MouseButton::Left), dragged.cell("d6"));
    dragged.mouse(MouseEventKind::Up(MouseButton::Left), dragged.cell("d7"));
    dragged.click(dragged.cell("g4"));
    use KeyCode::{Down, Enter, Right, Tab, Up};
    for key in [Right, Right, Down, Enter, Up, Enter, Tab, Enter] {
        steered.press(key);
    }
    typed.type_text("D6-D7xG4\n");
    typed_apart.type_text("d6\nd7\nxg4\n");
    for desk in [dragged, steered, typed, typed_apart] {
        assert_eq!(desk.moves(), ["d6-d7xg4"]);
    }
}

#[test]
fn undo_drops_the_reply_that_is_being_thought_about() {
    let mut desk = Desk::new(START, Level::Easy, Seat::White);
    desk.type_text("d2\n");
    desk.await_thought();
    desk.type_text("a1\n");
    desk.app.take_thoughts().unwrap();
    desk.type_text("u");
    assert!(!desk.app.take_thoughts().unwrap());
    assert_eq!(desk.moves().len(), 2);
    desk.type_text("uu");
    desk.shows("nothing to take back");
}

#[test]
fn without_tables_hard_is_named_for_moves_and_hints() {
    let mut desk = Desk::new(
        "WW./.../.../....../.../.../B.. b 7 8",
        Level::Master,
        Seat::White,
    );
    desk.await_thought();
    assert_eq!(desk.moves(), ["g7"]);
    desk.shows("Hard, for Master");
    desk.shows("merels solve");
    desk.type_text("v");
    desk.await_thought();
    desk.shows("No table covers");
    desk.type_text("h");
    desk.await_thought();
    desk.shows("(Hard, without tables");
    desk.type_text("p");
    assert_eq!(desk.moves().len(), 2);
}

#[test]
fn the_menu_sets_up_a_game_by_mouse() {
    let mut desk = Desk::for_two(START);
    for text in ["n new", "six", "Strong", "Black [", "Start"] {
        desk.click_text(text);
    }
    let contest = &desk.app.contest;
    assert_eq!(
        (contest.game.rules(), contest.level, contest.seat),
        (Rules::SIX, Level::Strong, Seat::Black)
    );
}

#[test]
fn endings_give_their_reason() {
    let mut desk = Desk::for_two(OPEN_MILL);
    desk.type_text("r");
    desk.shows("Black wins, 0-1: White resigned.");
    desk.type_text(&format!("u{}", "a4-b4\nd2-d3\nb4-a4\nd3-d2\n".repeat(2)));
    desk.shows("Draw: the same position has occurred three times.");
}

#[test]
fn saving_asks_before_it_replaces_a_file_and_opening_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.pgn");
    std::fs::write(&path, "precious").unwrap();
    let name_file = |desk: &mut Desk, key| {
        desk.type_text(key);
        desk.press(KeyEvent::new(KeyCode::Char('u'), KeyModifiers::CONTROL));
        desk.type_text(&format!("{}\n", path.display()));
    };
    let mut desk = Desk::for_two(OPEN_MILL);
    desk.type_text("d6-d7xg4\n");
    name_file(&mut desk, "s");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "precious");
    desk.type_text("\n");
    let command = format!("--from {}`", merels_tables::quoted(&path));
    assert!(desk.app.notice.contains(&command), "{}", desk.app.notice);
    let mut later = Desk::new(START, Level::Hard, Seat::White);
    name_file(&mut later, "o");
    assert_eq!(
        (&later.app.contest.game, later.app.contest.seat),
        (&desk.app.contest.game, Seat::Both)
    );
}

#[test]
fn every_board_and_dialog_is_drawn_at_any_size() {
    for rules in Rules::all().filter(|rules| rules.flying()) {
        for (width, height) in [
            (1, 1),
            (72, 24),
            (80, 17),
            (73, 18),
            (80, 24),
            (200, 18),
            (73, 60),
            (150, 50),
        ] {
            let mut desk = Desk::for_two(&Position::start(rules).to_string());
            desk.screen = Rect::new(0, 0, width, height);
            for (keys, text) in [
                ("a1\n", "q quit"),
                ("?", "- loses"),
                ("n", "Start"),
                ("s", "merels.pgn"),
            ] {
                desk.type_text(keys);
                assert_eq!(
                    desk.rows().concat().contains(text),
                    width >= 73 && height >= 18,
                    "{width}x{height}: {text}"
                );
                desk.press(KeyCode::Esc);
            }
        }
    }
}

#[test]
fn in_each_language_the_keys_and_dialogs_fit_a_usual_screen() {
    for (tag, texts) in [
        ("de", ["q Ende", "Start", "aufgegeben"]),
        ("hu", ["q vége", "indítás", "feladta"]),
    ] {
        let mut desk = Desk::for_two(OPEN_MILL);
        desk.app.language = Language::named(tag).unwrap();
        for (key, text) in ["", "n", "r"].into_iter().zip(texts) {
            desk.type_text(key);
            desk.shows(text);
            let screen = desk.rows().concat();
            assert!(
                !screen.contains("White") && !screen.contains("flying"),
                "{screen}"
            );
            desk.press(KeyCode::Esc);
        }
    }
}

#[test]
fn under_lasker_a_click_places_or_slides_and_a_new_game_keeps_the_rules() {
    let rules: Rules = "ten men against nine with flying (Lasker morris, 20-ply rule)"
        .parse()
        .unwrap();
    let mut desk = Desk::for_two(START);
    desk.app.begin(Contest::new(
        Game::new(Position::start(rules)),
        Level::Easy,
        Seat::Both,
    ));
    for point in ["d2", "d6", "d2", "d3", "d6", "d5"] {
        desk.click(desk.cell(point));
    }
    desk.shows("White to place a man, or to move one.");
    desk.shows("Draw clock: 2 of 20 plies");
    desk.shows("20-ply rule)");
    for point in ["d3", "a1"] {
        desk.click(desk.cell(point));
    }
    desk.shows("again to place a man");
    desk.click(desk.cell("a1"));
    assert_eq!(desk.moves(), ["d2", "d6", "d2-d3", "d6-d5", "a1"]);
    desk.type_text("n\n");
    assert_eq!(desk.app.contest.game, Game::new(Position::start(rules)));
    desk.type_text("?");
    desk.shows("place a man or slide one");
    desk.press(KeyCode::Esc);
    for text in ["n new", "six"] {
        desk.click_text(text);
    }
    desk.shows("This game is six men without flying (20-ply rule).");
}

#[test]
fn the_menu_offers_every_known_game_and_a_handicap() {
    let mut desk = Desk::for_two(START);
    for named in NamedRules::ALL {
        desk.type_text("n");
        desk.click_text(&format!(
            "{named}{}",
            if named.rules == Rules::NINE { "]" } else { " " }
        ));
        desk.shows(&format!("[{named}]"));
        desk.shows(&format!("{}.", named.difference));
        desk.type_text("\n");
        assert_eq!(desk.app.contest.game.rules(), named.rules);
    }
    for text in ["n new", "lasker"] {
        desk.click_text(text);
    }
    for key in [KeyCode::Down, KeyCode::Down, KeyCode::Left] {
        desk.press(key);
    }
    desk.shows("[lasker]");
    desk.type_text("\n");
    assert_eq!(
        desk.app.contest.game.rules().to_string(),
        "ten men against nine with flying (Lasker morris)"
    );
}

/// A game against the computer, whose finished games go to `played.pgn` in `folder`.
fn keeping_in(folder: &std::path::Path, position: &str) -> Desk {
    let progress = ProgressFile::new(folder.join("progress.json"));
    let mut desk = Desk::new(position, Level::Strong, Seat::White);
    desk.app.keeper = Some(Keeper::new(PlayedFile::beside(&progress)));
    desk
}

#[test]
fn a_game_is_kept_as_it_ends_and_once_though_it_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let played = || std::fs::read_to_string(folder.path().join("played.pgn")).unwrap();
    let entry = |desk: &Desk| crate::file::record(&desk.app.contest) + "\n";
    // Either side closes a mill with its next move, and that ends the game.
    let mut desk = keeping_in(folder.path(), "WW./.../..W/....../.../.B./B.B w 0 0");
    desk.type_text("e5-c3\n");
    desk.await_thought();
    desk.shows("Black wins");
    assert_eq!(played(), entry(&desk));

    desk.type_text("ue5-g7xa1\n");
    desk.shows("White wins");
    let first_game = entry(&desk);
    assert_eq!(played(), first_game);

    desk.type_text("n\nd2\nrur");
    assert_eq!(played(), first_game + &entry(&desk));
}

#[test]
fn a_game_that_could_not_be_kept_is_kept_with_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let played = folder.path().join("played.pgn");
    std::fs::create_dir(&played).unwrap();
    let mut desk = keeping_in(folder.path(), START);
    desk.type_text("d2\nr");
    desk.shows("not kept for training");
    std::fs::remove_dir(&played).unwrap();
    desk.type_text("n\nf4\nr");
    let pgn = std::fs::read_to_string(played).unwrap();
    assert!(pgn.contains("1. d2") && pgn.contains("1. f4"), "{pgn}");
}
