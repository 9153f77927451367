//! What Sanmill's settings say of the rules.

use super::error::Cause;
use crate::quote::excerpt;
use crate::sanmill::{self, SanmillOption};
use crate::{
    Board, ClockLimit, FullBoard, Hands, LaskerFlying, PositionError, RuleOption, RuleOptions,
    Rules,
};
use std::collections::BTreeMap;

/// A foreign rule that only forbids a few moves. Its games are read, with a warning.
const REPEATED_MILLS: &str = "RestrictRepeatedMillsFormation";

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

    fn require(&self, name: &'static str, allowed: &[usize]) -> Result<(), Cause> {
        match self.number(name)? {
            Some(number) if !allowed.contains(&number) => Err(Cause::OtherVariant(format!(
                "its settings have {name} = {}",
                self.values[name]
            ))),
            _ => Ok(()),
        }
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

    /// The rule options that these settings come to, and the ways in which our game then differs
    /// from the one that they describe.
    pub fn options(&self) -> Result<(RuleOptions, Vec<String>), Cause> {
        for option in sanmill::OPTIONS {
            if let Some(value) = option.fixed()
                && option.name != REPEATED_MILLS
            {
                self.require(option.name, &[value.number() as usize])?;
            }
        }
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
        options.endgame_clock =
            limit_of(self.number("EndgameNMoveRule")?).filter(|&endgame| endgame < limit);
        if options.lasker == Some(true) && options.flying != Some(false) {
            options.lasker_flying = Some(LaskerFlying::EmptyHand);
        }
        let rules = options.resolve(None).map_err(PositionError::from)?;
        if rules.flying() {
            self.require("flyPieceCount", &[3])?;
        }
        if rules.can_fill_board() {
            options.full_board = Some(self.full_board()?);
        }
        Ok((options, self.differences(options, rules)?))
    }

    /// What a full board is. If no setting says, it is Sanmill's default: a loss for White, who is
    /// then to move.
    fn full_board(&self) -> Result<FullBoard, Cause> {
        const LOSS: usize = 0;
        const DRAW: usize = 4;
        self.require("StopPlacingWhenTwoEmptySquares", &[0])?;
        self.require("BoardFullAction", &[LOSS, DRAW])?;
        let action = self.number("BoardFullAction")?;
        let old_switch = self.flag("IsWhiteLoseButNotDrawWhenBoardFull")?;
        let loses = match action {
            Some(action) => action == LOSS,
            None => old_switch.unwrap_or(true),
        };
        Ok(if loses {
            FullBoard::Loss
        } else {
            FullBoard::Draw
        })
    }

    /// The names of the settings whose values `rules` do not follow.
    fn unfollowed(&self, rules: Rules) -> Result<Vec<&'static str>, Cause> {
        let limit = rules.clock_limit();
        let mut names = Vec::new();
        if let Some(plies) = self.number("NMoveRule")?
            && Some(plies) != limit.plies()
        {
            names.push("NMoveRule");
        }
        if let Some(plies) = self.number("EndgameNMoveRule")?
            && rules.shortest_clock().allows(plies + 1)
        {
            names.push("EndgameNMoveRule");
        }
        if self.flag("ThreefoldRepetitionRule")? == Some(false) {
            names.push("ThreefoldRepetitionRule");
        }
        if self.flag(REPEATED_MILLS)? == Some(true) {
            names.push(REPEATED_MILLS);
        }
        Ok(names)
    }

    /// The warnings for reading these settings as `options`, which come to `rules`.
    fn differences(&self, options: RuleOptions, rules: Rules) -> Result<Vec<String>, Cause> {
        let mut warnings = Vec::new();
        for name in self.unfollowed(rules)? {
            let value = &self.values[name];
            warnings.push(format!(
                "no game here has {name} = {value}, so this one is valued as {rules}"
            ));
        }
        let lacking = |name: &str| format!("the settings lack {name}, so {rules} is assumed");
        if options.men.is_none() && rules.hands() != Rules::NINE.hands() {
            warnings.push(lacking("PiecesCount"));
        }
        if options.board.is_none() && rules.board() == Board::Twelve {
            warnings.push(lacking("HasDiagonalLines"));
        }

        Ok(warnings)
    }
}
