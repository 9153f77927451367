//! Sanmill's options, as far as they mean something here.

use super::board::Board;
use super::catalogue;
use super::fault::Fault;
use super::rule_options::EngineRules;
use super::setting::{Setting, key};
use merels_play::{Level, Limits, Player};
use std::time::Duration;

const DAY: u64 = 24 * 60 * 60;

pub struct Options {
    /// Whether faults are told as JSON.
    pub strict: bool,
    /// The time for a move, unless there is no limit.
    pub move_time: Option<Duration>,
    pub rules: EngineRules,
    default_level: Level,
    level: Option<Level>,
    skill: Option<Level>,
    perfect: bool,
    shuffling: bool,
    seed: Option<u64>,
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
    pub fn new(default_level: Level, rules: EngineRules) -> Self {
        Self {
            strict: false,
            move_time: Some(Limits::USUAL_TIME),
            default_level,
            level: None,
            skill: None,
            perfect: false,
            shuffling: true,
            seed: None,
            rules,
        }
    }

    /// The `option` lines of the answer to `uci`.
    pub fn listing(&self) -> String {
        let levels: String = Level::ALL
            .iter()
            .map(|level| format!(" var {}", level.name()))
            .collect();
        let settable = [
            (
                "Level",
                format!("combo default {}{levels}", self.default_level.name()),
            ),
            ("SkillLevel", "spin default 30 min 0 max 30".into()),
            ("UsePerfectDatabase", "check default false".into()),
            ("PerfectDatabasePath", "string default <empty>".into()),
            ("MoveTime", format!("spin default 1 min 0 max {DAY}")),
            (
                "MoveTimeMs",
                format!("spin default 1000 min 0 max {}", 1000 * DAY),
            ),
            ("Shuffling", "check default true".into()),
            ("SearchShuffleSeed", "string default auto".into()),
            ("StrictFailurePolicy", "check default false".into()),
        ];
        let line = |name: &str, kind: &str| format!("option name {name} type {kind}");
        let lines = settable
            .into_iter()
            .chain(self.rules.listing())
            .map(|(name, kind)| line(name, &kind));
        lines
            .chain(catalogue::idle().map(|(name, kind)| line(&name, kind)))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Obeys what follows `setoption`, and gives what there is to say of it.
    pub fn set(&mut self, text: &str) -> Result<Option<&'static str>, Fault> {
        let setting = Setting::parse(text)?;
        match key(&setting.name).as_str() {
            "level" => {
                self.level = Some(
                    setting
                        .value
                        .parse()
                        .map_err(|_| setting.refuse("the name of a level"))?,
                )
            }
            "skilllevel" => self.skill = Some(level_of_skill(setting.number(0..=30)?)),
            "useperfectdatabase" => self.perfect = setting.flag()?,
            "perfectdatabasepath" => {
                return Ok((!setting.is_empty())
                    .then_some("PerfectDatabasePath is not used; --tables names the tables"));
            }
            "movetime" => self.move_time = setting.time(Duration::from_secs, DAY)?,
            "movetimems" => self.move_time = setting.time(Duration::from_millis, 1000 * DAY)?,
            "shuffling" => self.shuffling = setting.flag()?,
            "searchshuffleseed"
                if setting.is_empty() || setting.value.eq_ignore_ascii_case("auto") =>
            {
                self.seed = None
            }
            "searchshuffleseed" => self.seed = Some(setting.number(0..=u64::MAX)?),
            "strictfailurepolicy" => self.strict = setting.flag()?,
            _ if catalogue::idle().any(|(name, _)| setting.is(&name)) => {}
            _ => return self.rules.set(&setting),
        }
        Ok(None)
    }

    pub fn player(&self, board: &Board) -> Player {
        let level = self
            .level
            .or(self.perfect.then_some(Level::Master))
            .or(self.skill)
            .unwrap_or(self.default_level);
        Player::new(level.min(board.best_level()))
            .with_seed(self.seed.or((!self.shuffling).then_some(0)))
    }
}
