//! What Sanmill's settings say of the rules.

use super::Cause;
use crate::error::excerpt;
use crate::{Board, ClockLimit, FromMills, FullBoard, Hands, PositionError, RuleOptions, Rules};
use std::collections::BTreeMap;

/// The settings that choose among our games, or that only add or remove draws.
const CHOICES: [&str; 13] = [
    "PiecesCount",
    "HasDiagonalLines",
    "MayFly",
    "FlyPieceCount",
    "MayMoveInPlacingPhase",
    "MayRemoveFromMillsAlways",
    "BoardFullAction",
    "IsWhiteLoseButNotDrawWhenBoardFull",
    "StopPlacingWhenTwoEmptySquares",
    "NMoveRule",
    "EndgameNMoveRule",
    "ThreefoldRepetitionRule",
    "RestrictRepeatedMillsFormation",
];

/// The settings that have this value in all of our games. False is 0.
const FIXED: [(&str, usize); 15] = [
    ("PiecesAtLeastCount", 3),
    ("MayRemoveMultiple", 0),
    ("HasBannedLocations", 0),
    ("IsDefenderMoveFirst", 0),
    ("MayOnlyRemoveUnplacedPieceInPlacingPhase", 0),
    ("MillFormationActionInPlacingPhase", 0),
    ("StalemateAction", 0),
    ("IsLoseButNotChangeSideWhenNoWay", 1),
    ("OneTimeUseMill", 0),
    ("CustodianCaptureEnabled", 0),
    ("EnableCustodianCapture", 0),
    ("InterventionCaptureEnabled", 0),
    ("EnableInterventionCapture", 0),
    ("LeapCaptureEnabled", 0),
    ("EnableLeapCapture", 0),
];

/// The settings of the computer player that bug reports list. Any other is passed over with a warning.
const PLAYER: [&str; 14] = [
    "SkillLevel",
    "MoveTime",
    "MoveTimeMs",
    "Algorithm",
    "UsePerfectDatabase",
    "PerfectDatabasePath",
    "DrawOnHumanExperience",
    "ConsiderMobility",
    "FocusOnBlockingPaths",
    "AiIsLazy",
    "Shuffling",
    "DeveloperMode",
    "Threads",
    "Hash",
];

pub const LASKER_FLYING: &str = "in Sanmill's Lasker Morris a side flies only with an empty hand; here three men in all are enough";

/// Whether `written` is that name, in any case and with any blanks.
fn is_named(written: &str, name: &str) -> bool {
    let letters = written
        .bytes()
        .filter(|&byte| byte != b' ')
        .map(|byte| byte.to_ascii_lowercase());
    letters.eq(name.bytes().map(|byte| byte.to_ascii_lowercase()))
}

pub fn changes_no_rule(name: &str) -> bool {
    PLAYER.iter().any(|known| is_named(name, known))
}

/// One setting that bears on the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    name: &'static str,
    value: String,
}

impl Setting {
    pub fn new(name: &str, value: &str) -> Option<Self> {
        let name = CHOICES
            .into_iter()
            .chain(FIXED.map(|(name, _)| name))
            .find(|known| is_named(name, known))?;
        Some(Self {
            name,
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

    /// The options that they come to, and how our game then differs from theirs.
    pub fn options(&self) -> Result<(RuleOptions, Vec<String>), Cause> {
        FIXED
            .into_iter()
            .try_for_each(|(name, value)| self.require(name, &[value]))?;
        let men = self
            .number("PiecesCount")?
            .map(|men| Hands::new(men, men))
            .transpose()
            .map_err(PositionError::from)?;
        let plain_board = men
            .map(Hands::usual_board)
            .filter(|&board| board == Board::Six)
            .unwrap_or(Board::Nine);
        let from_mills = |always| {
            if always {
                FromMills::Always
            } else {
                FromMills::LastResort
            }
        };
        let mut options = RuleOptions {
            men,
            board: self
                .flag("HasDiagonalLines")?
                .map(|has| if has { Board::Twelve } else { plain_board }),
            flying: self.flag("MayFly")?,
            lasker: self.flag("MayMoveInPlacingPhase")?,
            from_mills: self.flag("MayRemoveFromMillsAlways")?.map(from_mills),
            full_board: None,
            clock_limit: self
                .number("NMoveRule")?
                .and_then(|plies| ClockLimit::new(plies).ok()),
        };
        let rules = options.resolve(None).map_err(PositionError::from)?;
        if rules.flying() {
            self.require("FlyPieceCount", &[3])?;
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
            (
                "RestrictRepeatedMillsFormation",
                self.flag("RestrictRepeatedMillsFormation")? == Some(true),
            ),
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
