//! The analysis of a game, as `analyze --json` and the HTTP API give it.

use merels_probe::{Analysis, Metric, Outcome, Prober, TableError, Tablebase, Value};
use merels_rules::{Colour, Game, Move, Position, Rules};
use serde::Serialize;

/// A value, or the lack of one, as the fields `value` and `plies`.
#[derive(Clone, Copy, Serialize)]
pub struct Verdict {
    pub value: &'static str,
    pub plies: Option<usize>,
    #[serde(skip)]
    pub known: Option<Value>,
}

impl From<Option<Value>> for Verdict {
    fn from(value: Option<Value>) -> Self {
        let name = value.map_or("unknown", |value| ["loss", "draw", "win"][value.outcome() as usize]);
        Self { value: name, plies: value.and_then(Value::depth).map(|depth| depth.plies()), known: value }
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct RulesReport {
    /// White's.
    men: usize,
    black_men: usize,
    board: usize,
    flying: bool,
    lasker: bool,
    from_mills: &'static str,
    full_board: &'static str,
    clock_limit: usize,
}

impl From<Rules> for RulesReport {
    fn from(rules: Rules) -> Self {
        Self {
            men: rules.men(Colour::White),
            black_men: rules.men(Colour::Black),
            board: rules.board().men(),
            flying: rules.flying(),
            lasker: rules.lasker(),
            from_mills: rules.from_mills().name(),
            full_board: rules.full_board().name(),
            clock_limit: rules.clock_limit(),
        }
    }
}

pub fn metric_name(metric: Metric) -> &'static str {
    if metric == Metric::ToEnd { "depth-to-end" } else { "depth-to-capture" }
}

/// How many of the replies to a drawing move lose.
#[derive(Clone, Copy, Serialize)]
pub struct Traps {
    pub replies: usize,
    pub losing_replies: usize,
}

#[derive(Serialize)]
pub struct MoveReport {
    #[serde(rename = "move")]
    pub text: String,
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(flatten)]
    pub traps: Option<Traps>,
}

#[derive(Serialize)]
pub struct Report {
    pub position: String,
    pub rules: RulesReport,
    pub metric: &'static str,
    #[serde(flatten)]
    pub verdict: Verdict,
    pub stands: Option<bool>,
    pub moves: Vec<MoveReport>,
    pub line: Vec<String>,
    /// Why the game is over.
    pub ending: Option<String>,
    /// Why the value is unknown.
    #[serde(serialize_with = "as_text")]
    pub missing: Option<TableError>,
}

fn as_text<S: serde::Serializer>(error: &Option<TableError>, serializer: S) -> Result<S::Ok, S::Error> {
    error.as_ref().map(ToString::to_string).serialize(serializer)
}

fn traps(prober: &mut Prober, after: &Position) -> Result<Traps, TableError> {
    let replies = after.moves();
    let losing = replies.iter().map(|&reply| prober.is_won(&after.after(reply)).map(usize::from));
    Ok(Traps { replies: replies.len(), losing_replies: losing.sum::<Result<_, _>>()? })
}

impl Report {
    /// Analyses `game`. Missing tables make the values unknown; only damage is an error.
    pub fn new(tables: &Tablebase, game: &Game, metric: Metric) -> Result<Self, TableError> {
        let position = game.position();
        let mut report = Self {
            position: position.to_string(),
            rules: position.rules().into(),
            metric: metric_name(metric),
            verdict: None.into(),
            stands: None,
            moves: Vec::new(),
            line: Vec::new(),
            ending: game.ending().map(|ending| ending.to_string()),
            missing: None,
        };
        match report.fill(tables, game, metric) {
            Err(error) if error.is_missing() => {
                let unknown =
                    |legal: &Move| MoveReport { text: legal.text(position.board()), verdict: None.into(), traps: None };
                Ok(Self { moves: position.moves().iter().map(unknown).collect(), missing: Some(error), ..report })
            }
            filled => filled.map(|()| report),
        }
    }

    fn fill(&mut self, tables: &Tablebase, game: &Game, metric: Metric) -> Result<(), TableError> {
        let (position, mut prober) = (game.position(), tables.prober(metric));
        let Analysis { value, moves, line, .. } = prober.analyse(game)?;
        for ranked in moves {
            let after = position.after(ranked.play);
            let sets_traps = ranked.value.outcome() == Outcome::Draw && game.occurrences(&after) < 2;
            let traps = sets_traps.then(|| traps(&mut prober, &after)).transpose()?;
            self.moves.push(MoveReport {
                text: ranked.play.text(position.board()),
                verdict: Some(ranked.value).into(),
                traps,
            });
        }
        let under_rules = match prober.outcome_under_rules(game)? {
            None => tables.outcome_under_rules(game)?,
            certain => certain,
        };
        self.verdict = Some(value).into();
        self.stands = under_rules.map(|outcome| outcome == value.outcome());
        self.line = line.iter().map(|legal| legal.text(position.board())).collect();
        Ok(())
    }
}

/// A value as text, such as `win in 5 plies`. It says what the plies lead to if that is not the end.
pub fn in_words(value: Value, metric: Metric) -> String {
    match (value.depth(), metric) {
        (Some(depth), Metric::ToCapture) if depth.plies() > 0 => {
            format!("{} (the clock restarts in {depth})", value.outcome())
        }
        _ => value.to_string(),
    }
}
