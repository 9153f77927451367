//! Sanmill's options, as far as they mean something here.

use crate::board::Board;
use crate::fault::Fault;
use crate::rule_options::EngineRules;
use crate::setting::Setting;
use merels_play::{Level, Limits, Player};
use merels_rules::sanmill::{self, Role, SanmillOption, key};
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

/// The type and default of an option of the player's, as `uci` lists them.
fn kind_of_player_option(name: &str) -> String {
    match name {
        "SkillLevel" => "spin default 30 min 0 max 30".into(),
        "PerfectDatabasePath" => "string default <empty>".into(),
        "MoveTime" => format!("spin default 1 min 0 max {DAY}"),
        "MoveTimeMs" => format!("spin default 1000 min 0 max {}", 1000 * DAY),
        "Shuffling" => "check default true".into(),
        "SearchShuffleSeed" => "string default auto".into(),
        _ => "check default false".into(),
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
        let default = self.default_level.name();
        let mut lines = vec![format!(
            "option name Level type combo default {default}{levels}"
        )];
        for &option in sanmill::OPTIONS {
            let kind = match option.role {
                Role::Player => Some(kind_of_player_option(option.name)),
                Role::Idle(kind) => Some(kind.to_owned()),
                _ => self.rules.kind_of(option),
            };
            if let Some(kind) = kind {
                lines.push(format!("option name {} type {kind}", option.name));
            }
        }
        lines.join("\n")
    }

    /// Obeys what follows `setoption`, and gives what there is to say of it.
    pub fn set(&mut self, text: &str) -> Result<Option<&'static str>, Fault> {
        let setting = Setting::parse(text)?;
        match key(&setting.name).as_str() {
            "level" => {
                let refusal = |_| setting.refuse("the name of a level");
                self.level = Some(setting.value.parse().map_err(refusal)?);
            }
            "skilllevel" => self.skill = Some(level_of_skill(setting.number(0..=30)?)),
            "useperfectdatabase" => self.perfect = setting.flag()?,
            "perfectdatabasepath" if setting.is_empty() => {}
            "perfectdatabasepath" => {
                return Ok(Some(
                    "PerfectDatabasePath is not used; --tables names the tables",
                ));
            }
            "movetime" => self.move_time = setting.time(Duration::from_secs, DAY)?,
            "movetimems" => self.move_time = setting.time(Duration::from_millis, 1000 * DAY)?,
            "shuffling" => self.shuffling = setting.flag()?,
            "searchshuffleseed" => {
                let is_auto = setting.is_empty() || setting.value.eq_ignore_ascii_case("auto");
                self.seed = if is_auto {
                    None
                } else {
                    Some(setting.number(0..=u64::MAX)?)
                };
            }
            "strictfailurepolicy" => self.strict = setting.flag()?,
            _ => match SanmillOption::named(&setting.name) {
                Some(option) if option.bears_on_rules() => return self.rules.set(option, &setting),
                Some(_) => {}
                None => return Err(Fault::no_such_option(&setting.name)),
            },
        }
        Ok(None)
    }

    /// The player that the options ask for, or the best one that can play on `board`.
    pub fn player(&self, board: &Board) -> Player {
        let level = match self.level {
            Some(level) => level,
            None if self.perfect => Level::Master,
            None => self.skill.unwrap_or(self.default_level),
        };
        // Without shuffling, a fixed seed makes the same game get the same move.
        let seed = if self.shuffling {
            self.seed
        } else {
            self.seed.or(Some(0))
        };
        Player::new(level.min(board.best_level())).with_seed(seed)
    }
}
