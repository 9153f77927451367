//! The game without a screen: one move or command a line.

use crate::exit::{Result, printable, warn};
use merels_coach::Coach;
use merels_local::files::typed_path;
use merels_rules::{Move, MoveError, excerpt};
use merels_terminal::contest::{Computer, Contest};
use merels_terminal::{file, wording};
use std::io::{self, BufRead, Read, Write};
use std::sync::{atomic::AtomicBool, mpsc};
use std::{iter::from_fn, ops::ControlFlow, thread, time::Duration};

/// The longest line that is read, in bytes: enough for `save` and any path.
const LONGEST_LINE: u64 = 8192;
/// How long a finished game waits for `save`. Some clients wait for the exit, and keep the input open.
const PATIENCE: Duration = Duration::from_secs(2);
const HELP: &str =
    "type a move (d2, d2-d3, d2-d3xa1), or hint, undo, moves, values, save FILE, resign, quit";

struct Dialogue<'a, W> {
    contest: Contest,
    computer: &'a Computer,
    out: W,
    /// The move just refused for lack of its capture, which a lone `xa1` completes.
    mill: Option<Move>,
    /// Whether a line has come after the end of the game.
    has_refused: bool,
}

enum Typed {
    Text(String),
    TooLong,
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Typed>> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| Some(Typed::TooLong));
    }
    Ok((length > 0).then(|| Typed::Text(String::from_utf8_lossy(&line).into())))
}

/// Plays until `quit`, the end of the input, or a silence after the result.
pub fn run(contest: Contest, computer: &Computer, out: impl Write) -> Result<()> {
    let (sender, lines) = mpsc::sync_channel(0);
    let mut input = from_fn(|| read_line(&mut io::stdin().lock()).transpose());
    thread::Builder::new().spawn(move || input.try_for_each(|line| sender.send(line)))?;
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
        if shown.replace(position) != Some(position) {
            dialogue.say(format!(
                "{}\nposition {position}",
                position.diagram().join("\n")
            ))?;
        }
        if let Some(end) = dialogue.contest.conclusion().filter(|_| !has_result) {
            dialogue.say(format!("result {} {}", end.score, end.reason))?;
            has_result = true;
        }
        match if has_result {
            lines.recv_timeout(PATIENCE).ok()
        } else {
            lines.recv().ok()
        }
        .transpose()?
        {
            Some(Typed::TooLong) => {
                dialogue.say(format!("error: a line may hold {LONGEST_LINE} bytes"))?
            }
            Some(Typed::Text(line)) if dialogue.obey(&line)?.is_continue() => {}
            _ => return Ok(()),
        }
    }
}

impl<W: Write> Dialogue<'_, W> {
    fn say(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        text.as_ref()
            .lines()
            .try_for_each(|line| writeln!(self.out, "{}", printable(line)))?;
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
                warn(wording::change_of_player(&choice));
            }
            self.say(format!("move {}", self.contest.text(choice.play)))?;
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let line = line.trim_start_matches('\u{FEFF}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let mill = self.mill.take();
        let answer = match (word.to_lowercase().as_str(), rest.trim()) {
            ("quit" | "exit", "") => return Ok(ControlFlow::Break(())),
            ("", _) => None,
            ("save", path) => Some(self.save(path)),
            // A script may have more moves than the game, and the result stays the last line of its output.
            _ if self.contest.is_over() => {
                if !std::mem::replace(&mut self.has_refused, true) {
                    warn("the game is over; only `save FILE` and `quit` are read now");
                }
                None
            }
            ("help" | "?", "") => Some(HELP.into()),
            ("hint", "") => self.hint(),
            ("moves", "") => Some(self.legal_moves()),
            ("values", "") => Some(self.values()),
            ("undo", "") => Some(
                if self.contest.undo() {
                    "undone"
                } else {
                    "error: there is nothing to undo"
                }
                .into(),
            ),
            ("resign", "") => {
                self.contest.resign();
                None
            }
            _ => self.play(line, mill).err(),
        };
        answer
            .map_or(Ok(()), |answer| self.say(answer))
            .map(ControlFlow::Continue)
    }

    fn play(&mut self, text: &str, mill: Option<Move>) -> Result<(), String> {
        let mill = mill
            .filter(|_| text.starts_with(['x', 'X']))
            .map(|mill| self.contest.text(mill));
        let wanted = Move::parse(
            &(mill.unwrap_or_default() + text),
            self.contest.game.rules().board(),
        );
        let played = wanted
            .clone()
            .and_then(|wanted| self.contest.game.play(wanted));
        played.map_err(|cause| {
            if let MoveError::CaptureOwed(_) | MoveError::InMill(_) | MoveError::Sheltered(_) =
                cause
            {
                self.mill = wanted.ok().map(|wanted| Move {
                    capture: None,
                    ..wanted
                });
            }
            let reason = if cause == MoveError::Shape {
                HELP.into()
            } else {
                cause.to_string()
            };
            format!("illegal {}: {reason}", excerpt(text))
        })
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
        let mut texts: Vec<_> = self
            .contest
            .game
            .position()
            .moves()
            .iter()
            .map(|&m| self.contest.text(m))
            .collect();
        texts.sort();
        format!("moves {}", texts.join(" "))
    }

    fn values(&self) -> String {
        match Coach::new(&self.computer.tables).listing(&self.contest.game) {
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
