//! Sanmill's rule options, which a client lays over the rules of the command line.

use crate::fault::{Fault, quote};
use crate::referee::{Profile, Referee};
use crate::setting::Setting;
use merels_rules::sanmill::{Fixed, Role, SanmillOption};
use merels_rules::{
    Board, CLOCK_LIMIT, ClockLimit, Colour, FullBoard, Hands, LaskerFlying, RuleOption,
    RuleOptions, Rules,
};
use std::collections::BTreeMap;

const UNEQUAL_MEN: &str = "PiecesCount gives White's men; Black keeps those of --men";

/// Two values of Sanmill's `BoardFullAction`. Values 1 to 3 take men off a full board, which none
/// of our games does.
const WHITE_LOSES: u64 = 0;
const FULL_BOARD_DRAWS: u64 = 4;

/// The only `flyPieceCount` that our games have.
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

/// The limit with three men, as the option `EndgameNMoveRule` has it.
pub fn endgame_n_move_rule(rules: Rules) -> u64 {
    rules.shortest_clock().plies().unwrap_or(0) as u64
}

/// The rule option that the switch with this `name` sets, with its values for off and for on.
fn switched_by(name: &str) -> Option<(&'static RuleOption, [&'static str; 2])> {
    RuleOption::ALL.iter().find_map(|option| {
        let (switch, values) = option.about.sanmill?;
        (switch == name).then_some((option, values))
    })
}

/// Refuses `setting` unless it has the one `value` that our games have.
fn require(setting: &Setting, value: Fixed) -> Result<(), Fault> {
    match value {
        Fixed::Number(only) => setting.number(only..=only).map(drop),
        Fixed::Switch(only) if setting.flag()? == only => Ok(()),
        Fixed::Switch(only) => Err(setting.refuse(only)),
    }
}

/// The rules of the command line, and all that a client has said about them since.
pub struct EngineRules {
    /// Those of the command line.
    started: Rules,
    /// The options that each set one of ours. Those in the fields below depend on each other, so
    /// [`Self::chosen`] and [`Self::conflicts`] read them together.
    choice: RuleOptions,
    men: Option<Hands>,
    diagonals: Option<bool>,
    board_full_action: u64,

    flying_men: u64,
    stops_placing_early: bool,
    /// By its name, each option that was last set to a rule that we do not have.
    refused: BTreeMap<&'static str, String>,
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

            flying_men: FLYING_MEN,
            stops_placing_early: false,
            refused: BTreeMap::new(),
            referee: Referee::SANMILL,
        }
    }

    /// The type and default of `option`, if `uci` lists it.
    pub fn kind_of(&self, option: SanmillOption) -> Option<String> {
        let rules = self.started;
        let check = |default: bool| format!("check default {default}");
        let spin = |default: u64, least: u64, most: u64| {
            format!("spin default {default} min {least} max {most}")
        };
        if let Some((ours, [_, on])) = switched_by(option.name) {
            return Some(check(ours.value_in(rules) == on));
        }
        let limit = n_move_rule(rules);
        let [live, stable] = Profile::ALL.map(Profile::name);
        Some(match (option.role, option.name) {
            (Role::Foreign(Fixed::Switch(only)), _) => check(only),
            (Role::Foreign(Fixed::Number(only)), _) => spin(only, only, only),
            (_, "PiecesCount") => spin(rules.men(Colour::White) as u64, 3, 12),
            (_, "HasDiagonalLines") => check(rules.board() == Board::Twelve),
            (_, "flyPieceCount") => spin(FLYING_MEN, FLYING_MEN, FLYING_MEN),
            (_, "BoardFullAction") => {
                let action = board_full_action(rules.full_board());
                spin(action, WHITE_LOSES, FULL_BOARD_DRAWS)
            }
            (_, "StopPlacingWhenTwoEmptySquares") => check(false),
            (_, "NMoveRule") => spin(limit, limit.min(2), CLOCK_LIMIT as u64),
            (_, "EndgameNMoveRule") => spin(endgame_n_move_rule(rules), limit.min(2), 200),
            (_, "ThreefoldRepetitionRule") => check(true),
            (_, "StrictRefereeProfile") => format!("combo default {live} var {live} var {stable}"),
            _ => return None,
        })
    }

    /// Obeys `setting`, which is for `option`, and gives what there is to say of it.
    pub fn set(
        &mut self,
        option: SanmillOption,
        setting: &Setting,
    ) -> Result<Option<&'static str>, Fault> {
        if let Err(fault) = self.apply(option, setting) {
            let asked = format!("{} {}", setting.name, quote(&setting.value));
            self.refused.insert(option.name, asked);
            return Err(fault);
        }
        self.refused.remove(option.name);
        let is_unequal =
            option.name == "PiecesCount" && self.men.is_some_and(|men| !men.are_equal());
        Ok(is_unequal.then_some(UNEQUAL_MEN))
    }

    fn apply(&mut self, option: SanmillOption, setting: &Setting) -> Result<(), Fault> {
        if let Some(value) = option.fixed() {
            return require(setting, value);
        }
        if let Some((ours, values)) = switched_by(option.name) {
            return self.switch(ours, values, setting.flag()?);
        }
        match option.name {
            "PiecesCount" => self.men = Some(self.hands(setting)?),
            "HasDiagonalLines" => self.diagonals = Some(setting.flag()?),
            "flyPieceCount" => self.flying_men = setting.number(3..=4)?,
            "BoardFullAction" => {
                self.board_full_action = setting.number(WHITE_LOSES..=FULL_BOARD_DRAWS)?
            }
            "IsWhiteLoseButNotDrawWhenBoardFull" if setting.flag()? => {
                self.board_full_action = WHITE_LOSES
            }
            "IsWhiteLoseButNotDrawWhenBoardFull" => self.board_full_action = FULL_BOARD_DRAWS,
            "StopPlacingWhenTwoEmptySquares" => self.stops_placing_early = setting.flag()?,
            "NMoveRule" if self.names_no_clock(setting) => {
                self.choice.clock_limit = Some(ClockLimit::NONE)
            }
            "NMoveRule" => {
                let plies = setting.number(2..=CLOCK_LIMIT as u64)?;
                self.choice.clock_limit = ClockLimit::new(plies as usize).ok();
            }
            "EndgameNMoveRule" if self.names_no_clock(setting) => {
                self.choice.endgame_clock = Some(ClockLimit::NONE)
            }
            "EndgameNMoveRule" => {
                // More plies than any clock has are no limit of their own.
                let limit = ClockLimit::new(setting.number(2..=200)? as usize);
                self.choice.endgame_clock = Some(limit.unwrap_or(ClockLimit::NONE));
            }
            "ThreefoldRepetitionRule" => self.referee.repetition_draws = setting.flag()?,
            "StrictRefereeProfile" => {
                let mut profiles = Profile::ALL.into_iter();
                let named =
                    profiles.find(|known| known.name().eq_ignore_ascii_case(&setting.value));
                let refusal = || setting.refuse(Profile::ALL.map(Profile::name).join(" or "));
                self.referee.profile = named.ok_or_else(refusal)?;
            }
            _ => return Err(Fault::no_such_option(&setting.name)),
        }
        Ok(())
    }

    /// Sets `option` by a switch, which stands for the value `off` or `on`.
    fn switch(
        &mut self,
        option: &RuleOption,
        [off, on]: [&str; 2],
        is_on: bool,
    ) -> Result<(), Fault> {
        // Sanmill has no word for some values, such as the old German rule. Off leaves those alone.
        let started = option.value_in(self.started);
        let value = if is_on {
            on
        } else if started == on {
            off
        } else {
            &started
        };
        option.set(&mut self.choice, value).map_err(Fault::option)?;
        // A client who asks for Lasker morris means Sanmill's, unless the command line has named
        // one.
        if option.name == "lasker" && !self.started.lasker() {
            self.choice.lasker_flying = Some(LaskerFlying::EmptyHand);
        }
        Ok(())
    }

    /// Whether `setting` is the default that an engine without a clock lists.
    fn names_no_clock(&self, setting: &Setting) -> bool {
        !self.started.has_clock() && setting.number(0..=0).is_ok()
    }

    /// The men for a `PiecesCount`. If White has that many on the command line, Black keeps his
    /// too. Otherwise both sides get that many.
    fn hands(&self, setting: &Setting) -> Result<Hands, Fault> {
        let count = setting.number(3..=12)? as usize;
        if count == self.started.men(Colour::White) {
            return Ok(self.started.hands());
        }
        Hands::new(count, count).map_err(Fault::option)
    }

    /// The board for so many `men` a side, with diagonals or without as the client has said.
    fn board_for(&self, men: Hands) -> Board {
        let has_diagonals = self
            .diagonals
            .unwrap_or(self.started.board() == Board::Twelve);
        if has_diagonals {
            Board::Twelve
        } else if men == self.started.hands() {
            self.started.board().min(Board::Nine)
        } else {
            men.usual_board().min(Board::Nine)
        }
    }

    /// The options for reading a position. If nobody has named the men or the board, they are left
    /// open for the position to show.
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
            choice.board = Some(self.board_for(men));
        }
        // Clients send `BoardFullAction` for every game. It is taken only where the board may fill,
        // since it would otherwise change the name of a game that it has no bearing on.
        let is_open = choice.men.is_none() && choice.board.is_none();
        if is_open || choice.resolve(None).is_ok_and(Rules::can_fill_board) {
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
        // Each option was checked as it was set, and any men fit on the board that `chosen` gives
        // them.
        self.chosen().resolve(None).unwrap_or(self.started)
    }

    /// The options that make no game of ours together with `rules`. The next option may mend that.
    pub fn conflicts(&self, rules: Rules) -> Vec<String> {
        let action = self.board_full_action;
        // In Lasker morris either side may be to move on a full board, and here that side loses.
        let has_action = action == board_full_action(self.started.full_board())
            || action == FULL_BOARD_DRAWS
            || action == WHITE_LOSES && !rules.lasker();
        let fills = rules.can_fill_board();
        let mut conflicts = Vec::new();
        if fills && !has_action {
            conflicts.push(format!(
                "BoardFullAction {action} with men that can fill the board"
            ));
        }
        if fills && self.stops_placing_early {
            conflicts.push("StopPlacingWhenTwoEmptySquares".to_owned());
        }
        if rules.flying() && self.flying_men != FLYING_MEN {
            conflicts.push(format!("flyPieceCount {}", self.flying_men));
        }
        if !rules.has_clock()
            && let Some(endgame) = self.choice.endgame_clock.and_then(ClockLimit::plies)
        {
            conflicts.push(format!("EndgameNMoveRule {endgame} without a clock"));
        }
        conflicts
    }

    /// All that the client has asked for and `rules` do not have. Unless this is empty, our tables
    /// do not fit the client's game.
    pub fn unplayed(&self, rules: Rules) -> Vec<String> {
        let mut unplayed: Vec<String> = self.refused.values().cloned().collect();
        unplayed.extend(self.conflicts(rules));
        unplayed
    }
}
