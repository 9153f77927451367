//! Sanmill's options, as far as they mean something here.

use super::fault::{Fault, quote};
use merels_play::{Level, Limits, Player};
use merels_rules::{Board, RuleChoice};
use std::ops::RangeInclusive;
use std::time::Duration;

/// The rule options that have the same value in all our rule sets.
const FIXED: [(&str, &str); 10] = [
    ("flyPieceCount", "3"),
    ("PiecesAtLeastCount", "3"),
    ("MayRemoveMultiple", "false"),
    ("MayRemoveFromMillsAlways", "false"),
    ("NMoveRule", "100"),
    ("EndgameNMoveRule", "100"),
    ("ThreefoldRepetitionRule", "true"),
    ("BoardFullAction", "4"),
    ("StalemateAction", "0"),
    ("StrictRefereeProfile", "mif-stable-moving-v1"),
];

/// The options that tune Sanmill's own search. They are accepted, and change nothing.
const IDLE: [(&str, &str); 4] = [
    ("Algorithm", "spin default 2 min 0 max 4"),
    ("Threads", "spin default 1 min 1 max 1024"),
    ("Hash", "spin default 16 min 1 max 65536"),
    ("DrawOnHumanExperience", "check default true"),
];

const DAY: u64 = 24 * 60 * 60;
const FULL_BOARD: &str = "BoardFullAction cannot be 0 for twelve men: a full board is a draw here, which is 4";

pub struct Options {
    /// Whether faults are told as JSON.
    pub strict: bool,
    /// The time for a move, unless there is no limit.
    pub move_time: Option<Duration>,
    default_level: Level,
    level: Option<Level>,
    skill: Option<Level>,
    perfect: bool,
    shuffling: bool,
    seed: Option<u64>,
    choice: RuleChoice,
    diagonals: Option<bool>,
    full_board_loses: bool,
}

/// One `setoption`.
struct Setting<'a> {
    name: &'a str,
    value: &'a str,
}

impl Setting<'_> {
    fn refuse(&self, wanted: impl std::fmt::Display) -> Fault {
        Fault::option(format_args!("{} cannot be {}: it must be {wanted}", self.name, quote(self.value)))
    }

    fn flag(&self) -> Result<bool, Fault> {
        self.value.to_ascii_lowercase().parse().map_err(|_| self.refuse("true or false"))
    }

    fn number(&self, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        let number = self.value.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.refuse(format_args!("from {} to {}", range.start(), range.end())))
    }

    fn time(&self, unit: fn(u64) -> Duration, most: u64) -> Result<Option<Duration>, Fault> {
        Ok(Some(unit(self.number(0..=most)?)).filter(|time| !time.is_zero()))
    }

    /// Accepts an option that cannot change, if it has the value that it must.
    fn confirm(&self) -> Result<(), Fault> {
        let is_named = |(name, _): &&(&str, &str)| name.eq_ignore_ascii_case(self.name);
        match FIXED.iter().find(is_named) {
            Some((_, value)) if value.eq_ignore_ascii_case(self.value) => Ok(()),
            Some((_, value)) => Err(self.refuse(format_args!("{value}, as no other rule is played here"))),
            None if IDLE.iter().any(|idle| is_named(&idle)) => Ok(()),
            None => Err(Fault::option(format_args!("there is no option {}", quote(self.name)))),
        }
    }
}

fn level_of_skill(skill: u64) -> Level {
    match skill {
        0..=2 => Level::Beginner,
        3..=5 => Level::Easy,
        6..=14 => Level::Strong,
        15..=29 => Level::Hard,
        _ => Level::Master,
    }
}

impl Options {
    pub fn new(default_level: Level, choice: RuleChoice) -> Self {
        Self {
            strict: false,
            move_time: Some(Limits::USUAL_TIME),
            default_level,
            level: None,
            skill: None,
            perfect: false,
            shuffling: true,
            seed: None,
            choice,
            diagonals: None,
            full_board_loses: false,
        }
    }

    /// The `option` lines of the answer to `uci`.
    pub fn listing(&self) -> String {
        let rules = self.choice.resolve(None);
        let levels: String = Level::ALL.iter().map(|level| format!(" var {}", level.name())).collect();
        let settable = [
            ("Level", format!("combo default {}{levels}", self.default_level.name())),
            ("SkillLevel", "spin default 30 min 0 max 30".into()),
            ("UsePerfectDatabase", "check default false".into()),
            ("MoveTime", format!("spin default 1 min 0 max {DAY}")),
            ("MoveTimeMs", format!("spin default 1000 min 0 max {}", 1000 * DAY)),
            ("Shuffling", "check default true".into()),
            ("SearchShuffleSeed", "string default <empty>".into()),
            ("StrictFailurePolicy", "check default false".into()),
            ("PiecesCount", format!("spin default {} min 6 max 12", rules.board().men())),
            ("HasDiagonalLines", format!("check default {}", rules.board() == Board::Twelve)),
            ("MayFly", format!("check default {}", rules.flying())),
        ];
        let fixed = FIXED.map(|(name, value)| match value {
            "true" | "false" => (name, format!("check default {value}")),
            _ if value.parse::<u8>().is_ok() => (name, format!("spin default {value} min {value} max {value}")),
            _ => (name, format!("combo default {value} var {value}")),
        });
        let all = settable.into_iter().chain(fixed).chain(IDLE.map(|(name, kind)| (name, kind.to_owned())));
        all.map(|(name, kind)| format!("option name {name} type {kind}")).collect::<Vec<_>>().join("\n")
    }

    /// Obeys what follows `setoption`, and gives what there is to say of it.
    pub fn set(&mut self, text: &str) -> Result<Option<&'static str>, Fault> {
        let words: Vec<_> = text.split_whitespace().collect();
        let (["name", name, "value", value @ ..] | ["name", name, value @ ..]) = words.as_slice() else {
            return Err(Fault::option("an option is set with `setoption name NAME value VALUE`"));
        };
        let setting = Setting { name, value: &value.join(" ") };
        let was_twelve = self.choice.board == Some(Board::Twelve);
        match name.to_ascii_lowercase().as_str() {
            "level" => self.level = Some(setting.value.parse().map_err(|_| setting.refuse("the name of a level"))?),
            "skilllevel" => self.skill = Some(level_of_skill(setting.number(0..=30)?)),
            "useperfectdatabase" => self.perfect = setting.flag()?,
            "perfectdatabasepath" => {
                return Ok(Some("PerfectDatabasePath is not used; the tables are named by --tables"));
            }
            "movetime" => self.move_time = setting.time(Duration::from_secs, DAY)?,
            "movetimems" => self.move_time = setting.time(Duration::from_millis, 1000 * DAY)?,
            "shuffling" => self.shuffling = setting.flag()?,
            "searchshuffleseed" if matches!(setting.value, "" | "<empty>") => self.seed = None,
            "searchshuffleseed" => self.seed = Some(setting.number(0..=u64::MAX)?),
            "strictfailurepolicy" => self.strict = setting.flag()?,
            "mayfly" => self.choice.flying = Some(setting.flag()?),
            "hasdiagonallines" => self.diagonals = Some(setting.flag()?),
            "piecescount" => {
                let board = setting.value.parse().ok().and_then(Board::with_men);
                self.diagonals.get_or_insert(was_twelve);
                self.choice.board = Some(board.ok_or_else(|| setting.refuse("6, 9 or 12"))?);
            }
            // Sanmill's default, which clients send for every game. Only twelve men can fill the board.
            "boardfullaction" if setting.value == "0" && was_twelve => return Err(Fault::option(FULL_BOARD)),
            "boardfullaction" if matches!(setting.value, "0" | "4") => self.full_board_loses = setting.value == "0",
            _ => setting.confirm()?,
        }
        if self.choice.board == Some(Board::Twelve) && std::mem::take(&mut self.full_board_loses) {
            return Err(Fault::option(FULL_BOARD));
        }
        Ok(None)
    }

    /// The rules, unless the men and the diagonals make a game that is not ours.
    pub fn rules(&self) -> Result<RuleChoice, Fault> {
        let board = self.choice.resolve(None).board();
        match self.diagonals {
            Some(diagonals) if diagonals != (board == Board::Twelve) => Err(Fault::option(format_args!(
                "PiecesCount {} with HasDiagonalLines {diagonals} is not played here: twelve men have them, and no others",
                board.men()
            ))),
            _ => Ok(self.choice),
        }
    }

    pub fn player(&self) -> Player {
        let level = self.level.or(self.perfect.then_some(Level::Master)).or(self.skill).unwrap_or(self.default_level);
        Player::new(level).with_seed(self.seed.or((!self.shuffling).then_some(0)))
    }
}
