//! What Sanmill's settings say of the rules.

use super::error::Cause;
use crate::error::excerpt;
use crate::sanmill::{self, SanmillOption};
use crate::{Board, ClockLimit, FullBoard, Hands, PositionError, RuleOption, RuleOptions, Rules};
use std::collections::BTreeMap;

/// A foreign rule that only forbids a few moves. Its games are read, with a warning.
const REPEATED_MILLS: &str = "RestrictRepeatedMillsFormation";

pub const LASKER_FLYING: &str = "in Sanmill's Lasker Morris a side flies only with an empty hand; \
    here three men in all are enough";

/// Whether `name` is a known setting of the computer player. Any other that sets no rule is passed
/// over with a warning.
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
            "false" => Ok(0),
            "true" => Ok(1),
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

    /// The options that they come to, and how our game then differs from theirs.
    pub fn options(&self) -> Result<(RuleOptions, Vec<String>), Cause> {
        for option in sanmill::OPTIONS {
            if let Some(value) = option.fixed()
                && option.name != REPEATED_MILLS
            {
                self.require(option.name, &[value.number() as usize])?;
            }
        }
        let men = self
            .number("PiecesCount")?
            .map(|men| Hands::new(men, men))
            .transpose()
            .map_err(PositionError::from)?;
        let plain_board = men
            .map(Hands::usual_board)
            .filter(|&board| board == Board::Six)
            .unwrap_or(Board::Nine);
        let has_diagonals = self.flag("HasDiagonalLines")?;
        let clock_plies = self.number("NMoveRule")?;
        let mut options = RuleOptions {
            men,
            board: has_diagonals.map(|has| if has { Board::Twelve } else { plain_board }),
            clock_limit: clock_plies.and_then(|plies| ClockLimit::new(plies).ok()),
            ..self.switches()?
        };
        let rules = options.resolve(None).map_err(PositionError::from)?;
        if rules.flying() {
            self.require("flyPieceCount", &[3])?;
        }
        if rules.can_fill_board() {
            options.full_board = Some(self.full_board()?);
        }
        Ok((options, self.differences(options, rules)?))
    }

    /// Sanmill's own choice is a loss for White, who is then to move.
    fn full_board(&self) -> Result<FullBoard, Cause> {
        const LOSS: usize = 0;
        const DRAW: usize = 4;
        self.require("StopPlacingWhenTwoEmptySquares", &[0])?;
        self.require("BoardFullAction", &[LOSS, DRAW])?;
        let loses = self.number("BoardFullAction")?.map(|action| action == LOSS);
        let loses = loses
            .or(self.flag("IsWhiteLoseButNotDrawWhenBoardFull")?)
            .unwrap_or(true);
        Ok(if loses {
            FullBoard::Loss
        } else {
            FullBoard::Draw
        })
    }

    fn differences(&self, options: RuleOptions, rules: Rules) -> Result<Vec<String>, Cause> {
        let limit = rules.clock_limit();
        let cannot_follow = [
            (
                "NMoveRule",
                self.number("NMoveRule")?
                    .is_some_and(|plies| Some(plies) != limit.plies()),
            ),
            (
                "EndgameNMoveRule",
                self.number("EndgameNMoveRule")?
                    .is_some_and(|plies| limit.allows(plies + 1)),
            ),
            (
                "ThreefoldRepetitionRule",
                self.flag("ThreefoldRepetitionRule")? == Some(false),
            ),
            (REPEATED_MILLS, self.flag(REPEATED_MILLS)? == Some(true)),
        ];
        let lacking = [
            (
                "PiecesCount",
                options.men.is_none() && rules.hands() != Rules::NINE.hands(),
            ),
            (
                "HasDiagonalLines",
                options.board.is_none() && rules.board() == Board::Twelve,
            ),
        ];
        let those = |(name, applies): (&'static str, bool)| applies.then_some(name);
        let unfollowed = cannot_follow.into_iter().filter_map(those).map(|name| {
            format!(
                "no game here has {name} = {}, so this one is valued as {rules}",
                self.values[name]
            )
        });
        let assumed = lacking
            .into_iter()
            .filter_map(those)
            .map(|name| format!("the settings lack {name}, so {rules} is assumed"));
        let flying = (rules.lasker() && rules.flying()).then(|| LASKER_FLYING.to_owned());
        Ok(unfollowed.chain(assumed).chain(flying).collect())
    }
}
