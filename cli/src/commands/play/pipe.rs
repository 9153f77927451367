//! The game without a screen: one move or command a line. Programs read it, so it is in English.

use crate::exit::{Result, printable, warn};
use merels_coach::Coach;
use merels_language::Language;
use merels_local::files::typed_path;
use merels_rules::record::{TextLine, TextLines};
use merels_rules::{Move, MoveError, excerpt};
use merels_terminal::contest::{Computer, Contest};
use merels_terminal::{file, wording};
use std::io::{self, BufRead, Read, Write};
use std::sync::{atomic::AtomicBool, mpsc};
use std::{iter::from_fn, ops::ControlFlow, thread, time::Duration};

/// The longest line that is read, in bytes: enough for `save` and any path.
const LONGEST_LINE: usize = 8192;
/// How long a finished game waits for `save`. Some clients wait for the exit, and keep the input
/// open.
const PATIENCE: Duration = Duration::from_secs(2);
const HELP: &str =
    "type a move (d2, d2-d3, d2-d3xa1), or hint, undo, moves, values, save FILE, resign, quit";

struct Dialogue<'a, W> {
    contest: Contest,
    computer: &'a Computer,
    out: W,
    /// The move just refused for lack of its capture, which a lone `xa1` completes.
    mill: Option<Move>,
    /// Whether the user has been told that the game is over, and that moves are no longer read.
    has_refused: bool,
}

/// Standard input, as lines of text.
fn open_input() -> io::Result<TextLines<impl Read>> {
    // The decoder waits for three bytes, to look for a byte order mark. So that a first line as
    // short as `?` gets its answer, a blank line is put before it.
    let is_short = matches!(io::stdin().lock().fill_buf()?, [_, b'\n']);
    let blank_line: &[u8] = if is_short { b"\n" } else { b"" };
    TextLines::new(blank_line.chain(io::stdin()), LONGEST_LINE, LONGEST_LINE)
}

/// The lines of standard input. A thread reads them, so that the wait for one can have a limit.
fn read_in_background() -> io::Result<mpsc::Receiver<io::Result<TextLine>>> {
    let (sender, lines) = mpsc::sync_channel(0);
    thread::Builder::new().spawn(move || match open_input() {
        Ok(mut input) => {
            from_fn(|| input.next_line().transpose()).try_for_each(|line| sender.send(line))
        }
        Err(error) => sender.send(Err(error)),
    })?;
    Ok(lines)
}

/// Plays until `quit`, the end of the input, or a silence after the result.
pub fn run(contest: Contest, computer: &Computer, out: impl Write) -> Result<()> {
    let lines = read_in_background()?;
    let mut dialogue = Dialogue {
        contest,
        computer,
        out,
        mill: None,
        has_refused: false,
    };
    dialogue.say(format!("{}; {HELP}", dialogue.contest.game.rules()))?;
    let mut shown = None;
    let mut has_result = false;
    loop {
        dialogue.let_computer_move()?;
        let position = dialogue.contest.game.position();
        if shown != Some(position) {
            shown = Some(position);
            let diagram = position.diagram().join("\n");
            dialogue.say(format!("{diagram}\nposition {position}"))?;
        }
        if !has_result && let Some(end) = dialogue.contest.conclusion() {
            dialogue.say(format!("result {} {}", end.score, end.reason))?;
            has_result = true;
        }
        let received = if has_result {
            lines.recv_timeout(PATIENCE).ok()
        } else {
            lines.recv().ok()
        };
        let Some(typed) = received else {
            return Ok(());
        };
        let line = typed?;
        if line.is_cut {
            dialogue.say(format!("error: a line may hold {LONGEST_LINE} bytes"))?;
        } else if dialogue.obey(&line.text)?.is_break() {
            return Ok(());
        }
    }
}

/// The answer to the illegal move `text`.
fn refusal(text: &str, cause: MoveError) -> String {
    let reason = if cause == MoveError::Shape {
        HELP.into()
    } else {
        cause.to_string()
    };
    format!("illegal {}: {reason}", excerpt(text))
}

impl<W: Write> Dialogue<'_, W> {
    fn say(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        for line in text.as_ref().lines() {
            writeln!(self.out, "{}", printable(line))?;
        }
        self.out.flush()
    }

    fn let_computer_move(&mut self) -> Result<()> {
        let contest = &mut self.contest;
        if contest.awaits_computer()
            && let Some(choice) =
                self.computer
                    .choose(contest.level, &contest.game, &AtomicBool::new(false))
        {
            if contest.play_choice(&choice)? {
                warn(wording::change_of_player(&choice, Language::english()));
            }
            self.say(format!("move {}", self.contest.text(choice.play)))?;
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mill = self.mill.take();
        let answer = match (word.to_lowercase().as_str(), rest.trim()) {
            ("quit" | "exit", "") => return Ok(ControlFlow::Break(())),
            ("", _) => None,
            ("save", path) => Some(self.save(path)),
            // A script may hold more moves than the game lasts. They get no answer, so that the
            // result stays the last line of the output.
            _ if self.contest.is_over() => {
                if !self.has_refused {
                    self.has_refused = true;
                    warn("the game is over; only `save FILE` and `quit` are read now");
                }
                None
            }
            ("help" | "?", "") => Some(HELP.into()),
            ("hint", "") => self.hint(),
            ("moves", "") => Some(self.legal_moves()),
            ("values", "") => Some(self.values()),
            ("undo", "") => Some(self.undo()),
            ("resign", "") => {
                self.contest.resign();
                None
            }
            _ => self.play(line, mill).err(),
        };
        if let Some(answer) = answer {
            self.say(answer)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn undo(&mut self) -> String {
        if self.contest.undo() {
            "undone".into()
        } else {
            "error: there is nothing to undo".into()
        }
    }

    /// Plays the move in `text`, which may be just the capture that `mill` lacks. The error is the
    /// answer to an illegal move.
    fn play(&mut self, text: &str, mill: Option<Move>) -> Result<(), String> {
        let whole_move = match mill {
            Some(mill) if text.starts_with(['x', 'X']) => self.contest.text(mill) + text,
            _ => text.to_owned(),
        };
        let board = self.contest.game.rules().board();
        let wanted = Move::parse(&whole_move, board).map_err(|cause| refusal(text, cause))?;
        let Err(cause) = self.contest.game.play(wanted) else {
            return Ok(());
        };
        let lacks_legal_capture = matches!(
            cause,
            MoveError::CaptureOwed(_) | MoveError::InMill(_) | MoveError::Sheltered(_)
        );
        if lacks_legal_capture {
            let position = self.contest.game.position();
            // The captures that were legal stand, and the next line may give the others.
            let mut mill = wanted.without_captures();
            for victim in wanted.captures() {
                if position.victims(mill).contains(victim) && position.captures_owed(mill) > 1 {
                    mill = mill.taking(victim);
                }
            }
            self.mill = Some(mill);
        }
        Err(refusal(text, cause))
    }

    fn save(&mut self, path: &str) -> String {
        match file::save(&mut self.contest, &typed_path(path), false) {
            Ok(()) => format!("saved {path}"),
            Err(error) => format!("error: {error}"),
        }
    }

    fn hint(&self) -> Option<String> {
        let hint = self
            .computer
            .hint(&self.contest.game, &AtomicBool::new(false))?;
        Some(format!(
            "hint {} ({})",
            self.contest.text(hint.play),
            wording::hint_source(&hint)
        ))
    }

    fn legal_moves(&self) -> String {
        let moves = self.contest.game.position().moves();
        let mut texts: Vec<_> = moves.iter().map(|&play| self.contest.text(play)).collect();
        texts.sort();
        format!("moves {}", texts.join(" "))
    }

    fn values(&self) -> String {
        let game = &self.contest.game;
        let tables = self.computer.tables.of(game.rules());
        match Coach::new(&tables).listing(game) {
            Ok(moves) => {
                let groups = wording::value_groups(&moves, self.contest.game.rules().board());
                groups
                    .map(|(score, texts)| format!("{score}: {texts}"))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            Err(error) => format!("error: {}", printable(error)),
        }
    }
}
