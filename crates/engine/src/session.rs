//! One client's commands, from its first line to `quit`.

use crate::board::Board;
use crate::fault::Fault;
use crate::options::Options;
use crate::output::{Output, info};
use crate::request::Request;
use crate::rule_options::EngineRules;
use crate::search::{self, Search};
use crate::{logical, state};
use merels_play::Level;
use merels_probe::Tablebase;
use merels_rules::record::MOST_BYTES;
use merels_rules::{RuleOptions, Rules};
use std::io::{self, BufRead, Read, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

/// What holds until a client says otherwise.
pub struct Setup {
    /// The tables that Master plays from.
    pub tables: Arc<Tablebase>,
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

struct Engine {
    output: Output,
    tables: Arc<Tablebase>,
    options: Options,
    /// What followed the last `position`. It is read anew for each use, as the rules may have been set since.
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
        let others = "PiecesCount, HasDiagonalLines and MayMoveInPlacingPhase choose another game";
        Ok(is_assumed.then(|| info(format_args!("the position is taken for {read}; {others}"))))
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
                let board = self.board()?;
                let request =
                    Request::parse(rest, board.game.position().turn(), self.options.move_time)?;
                let player = self.options.player(&board);
                self.search = Some(Search::start(
                    self.output.clone(),
                    Arc::clone(&self.tables),
                    board,
                    player,
                    request,
                ));
                None
            }
            "go logical" => Some(logical::go(
                rest,
                &self.tables,
                &self.board()?,
                &self.options,
            )?),
            "fen" => Some(format!("fen {}", self.board()?.fen())),
            "moves" => Some(
                ["moves".to_owned()]
                    .into_iter()
                    .chain(self.board()?.actions())
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            "eval" => Some(search::evaluate(&self.tables, &self.board()?)),
            "statejson" => Some(state::line(self.read_position())),
            "d" => Some(self.board()?.diagram()),
            _ => return Err(Fault::unknown_command(command)),
        })
    }

    /// Refuses options that do not go together. That waits for the end of the options, since they come in any order.
    fn tell_conflicts(&mut self) -> io::Result<()> {
        let conflicts = self.options.rules.conflicts(self.options.rules.current());
        for conflict in conflicts
            .iter()
            .filter(|conflict| !self.told.contains(conflict))
        {
            let fault = Fault::option(format_args!("there is no game here with {conflict}"));
            self.output.say(fault.line("setoption", false))?;
        }
        self.told = conflicts;
        Ok(())
    }

    fn obey(&mut self, line: &str) -> io::Result<ControlFlow<()>> {
        let (command, rest) = match first_word(line.trim_start_matches('\u{FEFF}')) {
            ("go", rest) if first_word(rest).0 == "logical" => ("go logical", first_word(rest).1),
            other => other,
        };
        if !matches!(command, "setoption" | "") {
            self.tell_conflicts()?;
        }
        let ends_search = match command {
            "ponderhit" => self
                .search
                .as_ref()
                .is_some_and(|search| search.is_infinite),
            _ => matches!(
                command,
                "go" | "go logical" | "stop" | "quit" | "ucinewgame"
            ),
        };
        let was_searching = ends_search && self.stop()?;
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
    while input
        .by_ref()
        .take(MOST_BYTES as u64)
        .read_until(b'\n', &mut line)?
        > 0
    {
        if line.len() == MOST_BYTES && !line.ends_with(b"\n") {
            // It may have been a position, so the one before it is not searched in its place.
            engine.position.clear();
            let refusal = Fault::long_line().line("position", engine.options.strict);
            engine.output.say(refusal)?;
            input.skip_until(b'\n')?;
        } else if engine.obey(&String::from_utf8_lossy(&line))?.is_break() {
            break;
        }
        line.clear();
    }
    engine.tell_conflicts()?;
    engine.search.map_or(Ok(()), Search::finish)
}
