//! What a record's tags and settings say of its rules, and the tags that say ours.

use super::error::{Cause, Problem};
use super::model::Record;
use super::settings::Settings;
use super::statement::{Stated, Statement};
use super::variant_names::{CUSTOM, look_up};
use crate::named::SANMILL_MORABARABA;
use crate::{Board, FullBoard, Hands, LaskerFlying, PositionError, RuleOptions, Rules, SwingBack};

/// The tag in which we name a rule set, since `Variant` has names for only a few.
pub const RULES_TAG: &str = "MerelsRules";

const UNSTATED: &str =
    "the variant Custom does not state its rules; name them with the rule options";

/// The games that have a name in Sanmill, and six men, which it cannot play.
const NAMED: [(&str, Rules); 5] = [
    ("Morabaraba", SANMILL_MORABARABA),
    ("Six Men's Morris", Rules::SIX),
    ("Nine Men's Morris", Rules::NINE),
    (
        "Lasker Morris",
        Rules {
            men: Hands::LASKER,
            lasker: true,
            ..Rules::NINE
        },
    ),
    (
        "Twelve Men's Morris",
        Rules {
            full_board: FullBoard::Loss,
            ..Rules::TWELVE
        },
    ),
];

/// The values of the tags `Variant` and [`RULES_TAG`] for a record.
pub fn tags(record: &Record) -> (&str, Option<String>) {
    let rules = record.game.rules();
    let stated = Some(rules.to_string());
    let own = record.tag("Variant").map(str::trim);
    if record.unknown_rule().is_some() {
        // Writing down rules that were only assumed would make them a fact.
        let is_usual = rules == Rules::NINE;
        return (own.unwrap_or(CUSTOM), stated.filter(|_| !is_usual));
    }
    if own.is_some_and(|name| name.eq_ignore_ascii_case(CUSTOM)) {
        return (CUSTOM, stated);
    }
    // Sanmill can replay either kind of Lasker morris, up to a flight with a man in hand, and either
    // kind of Morabaraba, up to the end of its shorter clock.
    let mut nearest = Rules {
        lasker_flying: LaskerFlying::AnyHand,
        ..rules
    };
    if rules.swing_back == SwingBack::Banned {
        nearest.endgame_clock = SANMILL_MORABARABA.endgame_clock;
    }
    let named = NAMED.into_iter().find(|&(_, named)| named == nearest);
    (named.map_or(CUSTOM, |(name, _)| name), stated)
}

/// What a record says of its rules, by the kind of its words.
pub struct Sayings {
    /// The value of [`RULES_TAG`].
    ours: Option<String>,
    options: RuleOptions,
    has_diagonals: Option<bool>,
    settings: Settings,
    /// What the name of its variant says.
    named: RuleOptions,
    /// Whether that name is [`CUSTOM`], which says that the rules are none that have a name.
    is_custom: bool,
    /// How the named game differs from all of ours.
    foreign: Option<String>,
    /// The line of the last statement, if there is one.
    pub line: Option<usize>,
}

/// Adds `more` to `options`, unless they contradict each other.
fn add(options: &mut RuleOptions, more: RuleOptions) -> Result<(), Cause> {
    if !options.agrees_with(more) {
        return Err(Cause::Contradiction);
    }
    *options = options.filled_from(more);
    Ok(())
}

impl Sayings {
    /// Gathers a game's `statements`, its tag of `ours`, and the `settings` in force before it.
    pub fn new(
        statements: &[Stated],
        ours: Option<&str>,
        settings: &Settings,
    ) -> Result<Self, Problem> {
        let mut sayings = Self {
            ours: ours.map(str::to_owned),
            options: RuleOptions::default(),
            has_diagonals: None,
            settings: settings.clone(),
            named: RuleOptions::default(),
            is_custom: false,
            foreign: None,
            line: settings.line,
        };
        for (statement, line) in statements {
            sayings
                .note(statement, *line)
                .map_err(|cause| cause.at(*line, None))?;
        }
        Ok(sayings)
    }

    fn note(&mut self, statement: &Statement, line: usize) -> Result<(), Cause> {
        match statement {
            Statement::Options(options) => add(&mut self.options, *options)?,
            Statement::Setting(setting) => self.settings.set(setting.clone(), line),
            Statement::Diagonals(has_them) => self.has_diagonals = Some(*has_them),
            Statement::Variant(name) => {
                self.is_custom |= name.trim().eq_ignore_ascii_case(CUSTOM);
                match look_up(name) {
                    Ok(named) => add(&mut self.named, named)?,
                    Err(difference) => self.foreign = Some(difference),
                }
            }
            Statement::Unreadable(cause) => return Err(Cause::clone(cause)),
            Statement::Begins(_) | Statement::ToMove(_) => return Ok(()),
        }
        self.line = Some(line);
        Ok(())
    }

    /// The options, with the board that a statement about diagonals means for their men.
    fn options(&self) -> Result<RuleOptions, Cause> {
        let mut options = self.options;
        let board = match (self.has_diagonals, options.or(self.named).resolve(None)) {
            (Some(true), _) => Some(Board::Twelve),
            (Some(false), Ok(rules)) if rules.board() == Board::Twelve => Some(Board::Nine),
            _ => None,
        };
        let of_board = RuleOptions {
            board,
            ..RuleOptions::default()
        };
        add(&mut options, of_board)?;
        Ok(options)
    }

    /// The rule that they name and that no game here has, if the user has `chosen` these options.
    pub fn unknown_rule(&self, chosen: RuleOptions) -> Result<Option<String>, Cause> {
        let silent = RuleOptions::default();
        let is_unstated = self.ours.is_none()
            && self.settings.line.is_none()
            && self.options == silent
            && chosen == silent;
        if self.is_custom && is_unstated {
            return Ok(Some(UNSTATED.to_owned()));
        }
        Ok(self.foreign.clone().or(self.settings.unknown_rule()?))
    }

    /// What they come to: our own tag, or else the options, the settings and then the name.
    fn stated(&self, differences: &mut Vec<String>) -> Result<RuleOptions, Cause> {
        let options = self.options()?;
        if let Some(tag) = &self.ours {
            let ours = tag.parse::<Rules>().map_err(PositionError::from)?.options();
            let set = self.settings.options().map(|(set, _)| set);
            if !ours.agrees_with(options) || !set.is_ok_and(|set| ours.agrees_with(set)) {
                differences.push(format!(
                    "the record also states other rules; {RULES_TAG} is followed"
                ));
            }
            return Ok(ours);
        }
        let (set, assumed) = self.settings.options()?;
        differences.extend(assumed);
        // The settings have a rule for a full board even if they state none.
        if !options.agrees_with(RuleOptions {
            full_board: None,
            ..set
        }) {
            return Err(Cause::Contradiction);
        }
        let set = options.filled_from(set);
        if !set.agrees_with(self.named) {
            differences.push(
                "the Variant tag and the settings name different games; the settings are followed"
                    .into(),
            );
        }
        let mut both = set.filled_from(self.named);
        // A variant that names a board is not Lasker morris, unless it or the settings say so.
        if both.lasker.is_none() && self.named.board.is_some() {
            both.lasker = Some(false);
        }
        Ok(both)
    }
}

/// Adds what the record says to what the user has chosen. Also gives the differences to warn of.
pub fn rules(sayings: &Sayings, chosen: RuleOptions) -> Result<(RuleOptions, Vec<Cause>), Cause> {
    let mut differences = Vec::new();
    let stated = sayings.stated(&mut differences)?;
    // `--men 5` does not move a game of five men off the board that its record names.
    let agrees = stated.men.is_some()
        && chosen.men.is_none_or(|men| Some(men) == stated.men)
        && chosen.board.is_none_or(|board| Some(board) == stated.board);
    let mut choice = if agrees {
        chosen.filled_from(stated)
    } else {
        chosen.or(stated)
    };
    let resolve = |choice: RuleOptions| choice.resolve(None).map_err(PositionError::from);
    if !agrees && !resolve(choice)?.can_fill_board() {
        choice.full_board = chosen.full_board;
    }
    let as_read = resolve(choice)?;
    if let Ok(as_stated) = stated.or(chosen).resolve(None)
        && as_stated != as_read
    {
        differences.push(format!(
            "the record says {as_stated}, but is read as {as_read}, as asked"
        ));
    }
    let warnings = differences.into_iter().map(Cause::RulesDiffer).collect();
    Ok((choice, warnings))
}
