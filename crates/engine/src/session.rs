//! One client's commands, from its first line to `quit`.

use crate::board::Board;
use crate::fault::Fault;
use crate::options::Options;
use crate::output::{Output, info};
use crate::request::Request;
use crate::rule_options::EngineRules;
use crate::search::{self, Search};
use crate::{logical, state};
use merels_local::Tables;
use merels_play::Level;
use merels_rules::record::MOST_BYTES;
use merels_rules::{RuleOptions, Rules};
use std::io::{self, BufRead, Read, Write};
use std::ops::ControlFlow;

/// What holds until a client says otherwise.
pub struct Setup {
    /// The tables that Master plays from.
    pub tables: Tables,
    /// How well the engine plays.
    pub level: Level,
    /// What the user has said about the rules.
    pub choice: RuleOptions,
    /// The rules that `choice` comes to.
    pub rules: Rules,
}

/// The first word of `text`, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The command of a `line`, and what follows it. `go logical` counts as one command.
fn split_command(line: &str) -> (&str, &str) {
    // The decoder that reads files waits for three bytes before it gives any. Here that would hold
    // back the answer to a first line `d`. So only the mark of UTF-8 is taken off.
    let (command, rest) = first_word(line.trim_start_matches('\u{FEFF}'));
    match first_word(rest) {
        ("logical", limits) if command == "go" => ("go logical", limits),
        _ => (command, rest),
    }
}

/// Reads the next line into `line`, but no more than [`MOST_BYTES`]. Gives whether there was one.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let length = input.take(MOST_BYTES as u64).read_until(b'\n', line)?;
    Ok(length > 0)
}

/// All that is kept from one command to the next.
struct Engine {
    output: Output,
    tables: Tables,
    options: Options,
    /// What followed the last `position`. It is read anew for each use, as the rules may have been
    /// set since.
    position: String,
    /// The conflicts among the rule options that the client has been told of.
    told: Vec<String>,
    search: Option<Search>,
}

impl Engine {
    fn read_position(&self) -> Result<Board, Fault> {
        Board::parse(&self.position, &self.options.rules, self.options.strict)
    }

    fn board(&self) -> Result<Board, Fault> {
        self.read_position().map_err(Fault::unavailable)
    }

    /// Says whether there was a search to stop.
    fn stop(&mut self) -> io::Result<bool> {
        self.search.take().map_or(Ok(false), Search::stop)
    }

    /// Sets the position, and says so if its men have chosen another game than the options name.
    fn set_position(&mut self, text: &str) -> Result<Option<String>, Fault> {
        text.clone_into(&mut self.position);
        let read = self.read_position()?.game.rules();
        let named = self.options.rules.current();
        let is_assumed = read.hands() != named.hands() && read.board() != merels_rules::Board::Six;
        if !is_assumed {
            return Ok(None);
        }
        let others = "PiecesCount, HasDiagonalLines and MayMoveInPlacingPhase choose another game";
        let remark = format!("the position is taken for {read}; {others}");
        Ok(Some(info(remark)))
    }

    /// Starts a search within the `limits` that follow `go`. The search writes its own answer.
    fn start_search(&mut self, limits: &str) -> Result<(), Fault> {
        let board = self.board()?;
        let mover = board.game.position().turn();
        let request = Request::parse(limits, mover, self.options.move_time)?;
        let player = self.options.player(&board);
        let output = self.output.clone();
        let tables = self.tables.clone();
        self.search = Some(Search::start(output, tables, board, player, request));
        Ok(())
    }

    /// The answer to a command that changes or asks something, if it has one.
    fn answer(&mut self, command: &str, rest: &str) -> Result<Option<String>, Fault> {
        Ok(match command {
            "uci" => {
                let name = concat!("merels ", env!("CARGO_PKG_VERSION"));
                let options = self.options.listing();
                Some(format!(
                    "id name {name}\nid author the merels project\n{options}\nuciok"
                ))
            }
            "isready" => Some("readyok".into()),
            "setoption" => self.options.set(rest)?.map(info),
            "ucinewgame" => self.set_position("startpos")?,
            "position" => self.set_position(rest)?,
            "go" => {
                self.start_search(rest)?;
                None
            }
            "go logical" => {
                let board = self.board()?;
                let tables = self.tables.of(board.game.rules());
                Some(logical::go(rest, &tables, &board, &self.options)?)
            }
            "fen" => Some(format!("fen {}", self.board()?.fen())),
            "moves" => {
                let mut words = vec!["moves".to_owned()];
                words.extend(self.board()?.actions());
                Some(words.join(" "))
            }
            "eval" => {
                let board = self.board()?;
                let tables = self.tables.of(board.game.rules());
                Some(search::evaluate(&tables, &board))
            }
            "statejson" => Some(state::line(self.read_position())),
            "d" => Some(self.board()?.diagram()),
            _ => return Err(Fault::unknown_command(command)),
        })
    }

    /// Tells the client, once each, of options that do not go together.
    ///
    /// Options come in any order, so this is called only when another command follows them.
    fn tell_conflicts(&mut self) -> io::Result<()> {
        let conflicts = self.options.rules.conflicts(self.options.rules.current());
        for conflict in &conflicts {
            if self.told.contains(conflict) {
                continue;
            }
            let fault = Fault::option(format_args!("there is no game here with {conflict}"));
            self.output.say(fault.line("setoption", false))?;
        }
        self.told = conflicts;
        Ok(())
    }

    /// Whether `command` stops a search that is running.
    fn ends_search(&self, command: &str) -> bool {
        match command {
            "go" | "go logical" | "stop" | "quit" | "ucinewgame" => true,
            "ponderhit" => matches!(&self.search, Some(search) if search.is_infinite),
            _ => false,
        }
    }

    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let (command, rest) = split_command(line);
        if !matches!(command, "setoption" | "") {
            self.tell_conflicts()?;
        }
        let was_searching = self.ends_search(command) && self.stop()?;
        match command {
            "quit" => return Ok(ControlFlow::Break(())),
            // A client waits for a best move after every `stop`.
            "stop" if !was_searching => self
                .output
                .say("info depth 0 score cp 0 nodes 0 bestmove none")?,
            "stop" | "ponderhit" | "" => {}
            _ => match self.answer(command, rest) {
                Ok(None) => {}
                Ok(Some(answer)) => self.output.say(answer)?,
                Err(fault) => self.output.say(fault.line(command, self.options.strict))?,
            },
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// Obeys the commands of `input` until `quit` or its end, and writes the answers to `output`.
///
/// # Errors
/// If reading or writing fails.
pub fn run(
    setup: Setup,
    mut input: impl BufRead,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let rules = EngineRules::new(setup.choice, setup.rules);
    let mut engine = Engine {
        output: Output::new(output),
        tables: setup.tables,
        options: Options::new(setup.level, rules),
        position: "startpos".into(),
        told: Vec::new(),
        search: None,
    };

    let mut line = Vec::new();
    while read_line(&mut input, &mut line)? {
        if line.len() == MOST_BYTES && !line.ends_with(b"\n") {
            // The line may have set a position. Forget the old one, or the next `go` would search
            // it.
            engine.position.clear();
            let refusal = Fault::long_line().line("position", engine.options.strict);
            engine.output.say(refusal)?;
            input.skip_until(b'\n')?;
        } else if engine.obey(&String::from_utf8_lossy(&line))?.is_break() {
            break;
        }
    }
    engine.tell_conflicts()?;
    engine.search.map_or(Ok(()), Search::finish)
}
