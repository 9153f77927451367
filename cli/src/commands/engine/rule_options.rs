//! Sanmill's rule options, which a client lays over the rules of the command line.

use super::catalogue::{FOREIGN_RULES, Plain};
use super::fault::{Fault, quote};
use super::referee::{Profile, Referee};
use super::setting::{Setting, key};
use merels_rules::{
    Board, CLOCK_LIMIT, ClockLimit, Colour, FromMills, FullBoard, Hands, RuleOptions, Rules,
};
use std::collections::BTreeMap;

const UNEQUAL_MEN: &str = "PiecesCount gives White's men; Black keeps those of --men";

/// Sanmill's numbers for what a full board is. Those between have men taken off it.
const WHITE_LOSES: u64 = 0;
const FULL_BOARD_DRAWS: u64 = 4;
const FLYING_MEN: u64 = 3;

fn board_full_action(rule: FullBoard) -> u64 {
    if rule == FullBoard::Loss {
        WHITE_LOSES
    } else {
        FULL_BOARD_DRAWS
    }
}

/// The clock's limit as the option `NMoveRule` has it: 0 for none.
pub fn n_move_rule(rules: Rules) -> u64 {
    rules.clock_limit().plies().unwrap_or(0) as u64
}

pub struct EngineRules {
    /// Those of the command line.
    started: Rules,
    /// The options that stand alone. The fields below mean something only together.
    choice: RuleOptions,
    men: Option<Hands>,
    diagonals: Option<bool>,
    board_full_action: u64,
    endgame_limit: Option<u64>,
    flying_men: u64,
    stops_placing_early: bool,
    /// By its key, each option that was last set to a rule that we do not have.
    refused: BTreeMap<String, String>,
    pub referee: Referee,
}

impl EngineRules {
    /// `started` is what `choice` comes to before a client has spoken.
    pub fn new(choice: RuleOptions, started: Rules) -> Self {
        Self {
            started,
            choice,
            men: None,
            diagonals: None,
            board_full_action: board_full_action(started.full_board()),
            endgame_limit: None,
            flying_men: FLYING_MEN,
            stops_placing_early: false,
            refused: BTreeMap::new(),
            referee: Referee::SANMILL,
        }
    }

    /// Each option's name, and its type and default as `uci` lists them.
    pub fn listing(&self) -> impl Iterator<Item = (&'static str, String)> {
        let rules = self.started;
        let check = |default: bool| format!("check default {default}");
        let spin = |default: u64, least: u64, most: u64| {
            format!("spin default {default} min {least} max {most}")
        };
        let limit = n_move_rule(rules);
        let [live, stable] = Profile::ALL.map(Profile::name);
        let played = [
            ("PiecesCount", spin(rules.men(Colour::White) as u64, 3, 12)),
            ("HasDiagonalLines", check(rules.board() == Board::Twelve)),
            ("MayFly", check(rules.flying())),
            ("flyPieceCount", spin(FLYING_MEN, FLYING_MEN, FLYING_MEN)),
            ("MayMoveInPlacingPhase", check(rules.lasker())),
            (
                "MayRemoveFromMillsAlways",
                check(rules.from_mills() == FromMills::Always),
            ),
            (
                "BoardFullAction",
                spin(
                    board_full_action(rules.full_board()),
                    WHITE_LOSES,
                    FULL_BOARD_DRAWS,
                ),
            ),
            ("StopPlacingWhenTwoEmptySquares", check(false)),
            ("NMoveRule", spin(limit, limit.min(2), CLOCK_LIMIT as u64)),
            ("EndgameNMoveRule", spin(limit, limit.min(2), 200)),
            ("ThreefoldRepetitionRule", check(true)),
            (
                "StrictRefereeProfile",
                format!("combo default {live} var {live} var {stable}"),
            ),
        ];
        played
            .into_iter()
            .chain(FOREIGN_RULES.map(|(name, plain)| match plain {
                Plain::Off => (name, check(false)),
                Plain::Number(only) => (name, spin(only, only, only)),
            }))
    }

    /// Obeys `setting`, and gives what there is to say of it.
    pub fn set(&mut self, setting: &Setting) -> Result<Option<&'static str>, Fault> {
        let key = key(&setting.name);
        let outcome = self.apply(&key, setting);
        if outcome.is_ok() {
            self.refused.remove(&key);
        } else if self.listing().any(|(name, _)| setting.is(name)) {
            self.refused.insert(
                key.clone(),
                format!("{} {}", setting.name, quote(&setting.value)),
            );
        }
        let is_unequal = key == "piecescount" && self.men.is_some_and(|men| !men.are_equal());
        outcome.map(|()| is_unequal.then_some(UNEQUAL_MEN))
    }

    fn apply(&mut self, key: &str, setting: &Setting) -> Result<(), Fault> {
        match key {
            "piecescount" => self.men = Some(self.hands(setting)?),
            "hasdiagonallines" => self.diagonals = Some(setting.flag()?),
            "mayfly" => self.choice.flying = Some(setting.flag()?),
            "flypiececount" => self.flying_men = setting.number(3..=4)?,
            "maymoveinplacingphase" => {
                let lasker = setting.flag()?;
                self.choice.lasker = Some(lasker);
                self.referee.flies_with_empty_hand = lasker && !self.started.lasker();
            }
            "mayremovefrommillsalways" => {
                // Sanmill has no word for the old German rule, so `false` leaves that as it is.
                self.choice.from_mills = Some(match (setting.flag()?, self.started.from_mills()) {
                    (true, _) => FromMills::Always,
                    (false, FromMills::Never) => FromMills::Never,
                    (false, _) => FromMills::LastResort,
                });
            }
            "boardfullaction" => {
                self.board_full_action = setting.number(WHITE_LOSES..=FULL_BOARD_DRAWS)?
            }
            "stopplacingwhentwoemptysquares" => self.stops_placing_early = setting.flag()?,
            "nmoverule" if self.names_no_clock(setting) => {
                self.choice.clock_limit = Some(ClockLimit::NONE)
            }
            "endgamenmoverule" if self.names_no_clock(setting) => self.endgame_limit = None,
            "nmoverule" => {
                self.choice.clock_limit =
                    ClockLimit::new(setting.number(2..=CLOCK_LIMIT as u64)? as usize).ok()
            }
            "endgamenmoverule" => self.endgame_limit = Some(setting.number(2..=200)?),
            "threefoldrepetitionrule" => self.referee.repetition_draws = setting.flag()?,
            "strictrefereeprofile" => {
                let named = Profile::ALL
                    .into_iter()
                    .find(|known| known.name().eq_ignore_ascii_case(&setting.value));
                self.referee.profile = named
                    .ok_or_else(|| setting.refuse(Profile::ALL.map(Profile::name).join(" or ")))?;
            }
            _ => match FOREIGN_RULES.into_iter().find(|(name, _)| setting.is(name)) {
                Some((_, Plain::Number(only))) => drop(setting.number(only..=only)?),
                Some((_, Plain::Off)) if !setting.flag()? => {}
                Some(_) => return Err(setting.refuse("false")),
                None => {
                    return Err(Fault::option(format_args!(
                        "there is no option {}",
                        quote(&setting.name)
                    )));
                }
            },
        }
        Ok(())
    }

    /// Whether `setting` is the default that an engine without a clock lists.
    fn names_no_clock(&self, setting: &Setting) -> bool {
        !self.started.has_clock() && setting.number(0..=0).is_ok()
    }

    /// The men of the command line if White has so many, and else so many a side.
    fn hands(&self, setting: &Setting) -> Result<Hands, Fault> {
        let count = setting.number(3..=12)? as usize;
        if count == self.started.men(Colour::White) {
            return Ok(self.started.hands());
        }
        Hands::new(count, count).map_err(Fault::option)
    }

    /// The options for reading a position. Only while nobody has named the men or the board may the position show them.
    pub fn chosen(&self) -> RuleOptions {
        let mut choice = self.choice;
        let started = self.started;
        // Sanmill's Lasker option leaves the count of men alone.
        let changes_moves = choice
            .lasker
            .is_some_and(|lasker| lasker != started.lasker());
        if self.men.is_some() || self.diagonals.is_some() || changes_moves {
            let men = self.men.unwrap_or(started.hands());
            choice.men = Some(men);
            choice.board = Some(
                match self.diagonals.unwrap_or(started.board() == Board::Twelve) {
                    true => Board::Twelve,
                    false if men == started.hands() => started.board().min(Board::Nine),
                    false => men.usual_board().min(Board::Nine),
                },
            );
        }
        // Clients send Sanmill's default for every game, and it should not rename one that it has no bearing on.
        if choice.men.is_none() && choice.board.is_none()
            || choice.resolve(None).is_ok_and(Rules::can_fill_board)
        {
            choice.full_board = Some(if self.board_full_action == WHITE_LOSES {
                FullBoard::Loss
            } else {
                FullBoard::Draw
            });
        }
        choice
    }

    /// The rules for a position that shows no board.
    pub fn current(&self) -> Rules {
        // Each option was checked as it was set, and any men fit on the board that `chosen` gives them.
        self.chosen().resolve(None).unwrap_or(self.started)
    }

    /// The options that make no game of ours together with `rules`. The next option may mend that.
    pub fn conflicts(&self, rules: Rules) -> Vec<String> {
        let action = self.board_full_action;
        let limit = rules.clock_limit();
        // In Lasker morris either side may be to move on a full board, and here that side loses.
        let has_action = action == board_full_action(self.started.full_board())
            || action == FULL_BOARD_DRAWS
            || action == WHITE_LOSES && !rules.lasker();
        let fills = rules.can_fill_board();
        let conflicts = [
            (fills && !has_action)
                .then(|| format!("BoardFullAction {action} with men that can fill the board")),
            (fills && self.stops_placing_early)
                .then(|| "StopPlacingWhenTwoEmptySquares".to_owned()),
            (rules.flying() && self.flying_men != FLYING_MEN)
                .then(|| format!("flyPieceCount {}", self.flying_men)),
            (self
                .endgame_limit
                .filter(|&endgame| limit.allows(endgame as usize + 1)))
            .map(|endgame| format!("EndgameNMoveRule {endgame} below NMoveRule {limit}")),
        ];
        conflicts.into_iter().flatten().collect()
    }

    /// All that the client has asked for and `rules` do not have. While there is any, no table is about its game.
    pub fn unplayed(&self, rules: Rules) -> Vec<String> {
        self.refused
            .values()
            .cloned()
            .chain(self.conflicts(rules))
            .collect()
    }
}
