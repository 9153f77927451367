//! What Sanmill's settings say of the rules.

use super::error::Cause;
use crate::quote::excerpt;
use crate::sanmill::SanmillOption;
use crate::{
    Board, ClockLimit, FullBoard, Hands, LaskerFlying, PositionError, RuleOption, RuleOptions,
    Rules,
};
use std::collections::BTreeMap;

/// Sanmill's values of `BoardFullAction` that our games have.
const FULL_BOARD_LOSES: usize = 0;
const FULL_BOARD_DRAWS: usize = 4;

/// Whether `name` is a known setting that has no bearing on the rules. An unknown setting is passed
/// over too, but with a warning.
pub fn changes_no_rule(name: &str) -> bool {
    SanmillOption::named(name).is_some_and(|option| !option.bears_on_rules())
}

/// One setting that bears on the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    name: &'static str,
    value: String,
}

impl Setting {
    pub fn new(name: &str, value: &str) -> Option<Self> {
        let option = SanmillOption::named(name).filter(|option| option.bears_on_rules())?;
        Some(Self {
            name: option.name,
            value: excerpt(value).to_ascii_lowercase(),
        })
    }
}

/// The settings in force. Each holds for all later games of the input, as it does in an engine.
#[derive(Clone, Default)]
pub struct Settings {
    values: BTreeMap<&'static str, String>,
    /// The line of the last one.
    pub line: Option<usize>,
}

impl Settings {
    pub fn set(&mut self, setting: Setting, line: usize) {
        self.values.insert(setting.name, setting.value);
        self.line = Some(line);
    }

    fn number(&self, name: &'static str) -> Result<Option<usize>, Cause> {
        let parse = |value: &String| match value.as_str() {
            "false" | "no" | "off" => Ok(0),
            "true" | "yes" | "on" => Ok(1),
            _ => value
                .parse()
                .map_err(|_| Cause::field(name, value, "a number, true or false")),
        };
        self.values.get(name).map(parse).transpose()
    }

    fn flag(&self, name: &'static str) -> Result<Option<bool>, Cause> {
        Ok(self.number(name)?.map(|number| number != 0))
    }

    /// The rule options that one switch each sets.
    fn switches(&self) -> Result<RuleOptions, Cause> {
        let mut options = RuleOptions::default();
        for option in RuleOption::ALL {
            if let Some((switch, [off, on])) = option.about.sanmill
                && let Some(is_on) = self.flag(switch)?
            {
                let value = if is_on { on } else { off };
                option
                    .set(&mut options, value)
                    .map_err(PositionError::from)?;
            }
        }
        Ok(options)
    }

    /// The options of the game that comes nearest to these settings, and what had to be assumed.
    pub fn options(&self) -> Result<(RuleOptions, Vec<String>), Cause> {
        let men = match self.number("PiecesCount")? {
            Some(men) => Some(Hands::new(men, men).map_err(PositionError::from)?),
            None => None,
        };
        let plain_board = match men.map(Hands::usual_board) {
            Some(Board::Six) => Board::Six,
            _ => Board::Nine,
        };
        let has_diagonals = self.flag("HasDiagonalLines")?;
        let limit_of = |plies: Option<usize>| plies.and_then(|plies| ClockLimit::new(plies).ok());
        let mut options = RuleOptions {
            men,
            board: has_diagonals.map(|has| if has { Board::Twelve } else { plain_board }),
            clock_limit: limit_of(self.number("NMoveRule")?),
            ..self.switches()?
        };
        let limit = options.clock_limit.unwrap_or(ClockLimit::USUAL);
        options.endgame_clock = self.number("EndgameNMoveRule")?.map(|plies| {
            let shorter = limit_of(Some(plies)).filter(|&endgame| endgame < limit);
            shorter.unwrap_or(ClockLimit::NONE)
        });
        if options.lasker == Some(true) && options.flying != Some(false) {
            options.lasker_flying = Some(LaskerFlying::EmptyHand);
        }
        let rules = options.resolve(None).map_err(PositionError::from)?;

        if rules.can_fill_board() {
            options.full_board = Some(self.full_board()?);
        }
        Ok((options, assumptions(options, rules)))
    }

    /// What a full board is. If no setting says, it is Sanmill's default: a loss for White, who is
    /// then to move.
    fn full_board(&self) -> Result<FullBoard, Cause> {
        let action = self.number("BoardFullAction")?;
        let old_switch = self.flag("IsWhiteLoseButNotDrawWhenBoardFull")?;
        let loses = match action {
            Some(action) => action == FULL_BOARD_LOSES,
            None => old_switch.unwrap_or(true),
        };
        Ok(if loses {
            FullBoard::Loss
        } else {
            FullBoard::Draw
        })
    }

    /// The first setting that no game here has, in words.
    pub fn unknown_rule(&self) -> Result<Option<String>, Cause> {
        let (options, _) = self.options()?;
        let rules = options.resolve(None).map_err(PositionError::from)?;
        for &name in self.values.keys() {
            // This is the referee's count of repetitions, and has no number.
            if name == "StrictRefereeProfile" {
                continue;
            }
            if self
                .number(name)?
                .is_some_and(|value| !has_setting(rules, name, value))
            {
                return Ok(Some(format!(
                    "no game here has {name} = {}",
                    self.values[name]
                )));
            }
        }
        Ok(None)
    }
}

/// Whether `rules`, which the settings have chosen, follow the setting `name` with this `value`.
fn has_setting(rules: Rules, name: &str, value: usize) -> bool {
    if let Some(only) = SanmillOption::named(name).and_then(SanmillOption::fixed) {
        return value == only.number() as usize;
    }
    match name {
        "flyPieceCount" => value == 3 || !rules.flying(),
        "StopPlacingWhenTwoEmptySquares" => value == 0 || !rules.can_fill_board(),
        "BoardFullAction" => {
            [FULL_BOARD_LOSES, FULL_BOARD_DRAWS].contains(&value) || !rules.can_fill_board()
        }
        "NMoveRule" => rules.clock_limit().plies() == Some(value),
        "EndgameNMoveRule" => !rules.shortest_clock().allows(value.saturating_add(1)),
        "ThreefoldRepetitionRule" => value != 0,
        _ => true,
    }
}

/// The warnings for settings that give only these `options`, which come to `rules`.
fn assumptions(options: RuleOptions, rules: Rules) -> Vec<String> {
    let mut warnings = Vec::new();
    let lacking = |name: &str| format!("the settings lack {name}, so {rules} is assumed");
    if options.men.is_none() && rules.hands() != Rules::NINE.hands() {
        warnings.push(lacking("PiecesCount"));
    }
    if options.board.is_none() && rules.board() == Board::Twelve {
        warnings.push(lacking("HasDiagonalLines"));
    }
    warnings
}
