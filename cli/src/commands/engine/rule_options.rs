//! Sanmill's rule options. A client can choose among the usual games; the command line fixes all other rules.

use super::fault::{Fault, quote};
use super::setting::Setting;
use merels_rules::{Board, Colour, FromMills, FullBoard, Hands, RuleOptions, Rules};

const UNEQUAL_MEN: &str = "PiecesCount gives White's men; Black keeps those of --men";

/// Sanmill's number for what a full board is.
fn board_full_action(rule: FullBoard) -> &'static str {
    if rule == FullBoard::Loss { "0" } else { "4" }
}

pub struct EngineRules {
    /// Those of the command line.
    started: Rules,
    choice: RuleOptions,
    diagonals: Option<bool>,
    /// Whether the client wants another rule for a full board. That matters only once the men can fill it.
    disputes_full_board: bool,
}

impl EngineRules {
    /// `started` is what `choice` comes to before a client has spoken.
    pub fn new(choice: RuleOptions, started: Rules) -> Self {
        Self { started, choice, diagonals: None, disputes_full_board: false }
    }

    /// The options that a client cannot change, with their values.
    fn fixed(&self) -> [(&'static str, String); 11] {
        let rules = self.started;
        [
            ("flyPieceCount", "3".into()),
            ("PiecesAtLeastCount", "3".into()),
            ("MayMoveInPlacingPhase", rules.lasker().to_string()),
            ("MayRemoveMultiple", "false".into()),
            ("MayRemoveFromMillsAlways", (rules.from_mills() == FromMills::Always).to_string()),
            ("NMoveRule", rules.clock_limit().to_string()),
            ("EndgameNMoveRule", rules.clock_limit().to_string()),
            ("ThreefoldRepetitionRule", "true".into()),
            ("BoardFullAction", board_full_action(rules.full_board()).into()),
            ("StalemateAction", "0".into()),
            ("StrictRefereeProfile", "mif-stable-moving-v1".into()),
        ]
    }

    /// The rules for a position that shows no board.
    fn current(&self) -> Rules {
        // A client can only set the men together with a board that they fit on.
        self.choice.resolve(None).unwrap_or(self.started)
    }

    /// Each option's name, and its type and default as `uci` lists them.
    pub fn listing(&self) -> impl Iterator<Item = (&'static str, String)> {
        let rules = self.current();
        let fewest = self.started.men(Colour::White).min(Board::Six.men());
        let settable = [
            ("PiecesCount", format!("spin default {} min {fewest} max 12", rules.men(Colour::White))),
            ("HasDiagonalLines", format!("check default {}", rules.board() == Board::Twelve)),
            ("MayFly", format!("check default {}", rules.flying())),
        ];
        let fixed = self.fixed().map(|(name, value)| match value.as_str() {
            "true" | "false" => (name, format!("check default {value}")),
            _ if value.parse::<u8>().is_ok() => (name, format!("spin default {value} min {value} max {value}")),
            _ => (name, format!("combo default {value} var {value}")),
        });
        settable.into_iter().chain(fixed)
    }

    /// Obeys `setting`, and gives what there is to say of it.
    pub fn set(&mut self, setting: &Setting) -> Result<Option<&'static str>, Fault> {
        let mut remark = None;
        match setting.name.to_ascii_lowercase().as_str() {
            "mayfly" => self.choice.flying = Some(setting.flag()?),
            "hasdiagonallines" => self.diagonals = Some(setting.flag()?),
            "piecescount" => remark = (!self.set_men(setting)?.are_equal()).then_some(UNEQUAL_MEN),
            // Clients send Sanmill's default for every game.
            "boardfullaction" if matches!(setting.value, "0" | "4") => {
                self.disputes_full_board = setting.value != board_full_action(self.started.full_board());
            }
            _ => self.confirm(setting)?,
        }
        let rules = self.current();
        if rules.hands().total() == rules.board().points().len() && std::mem::take(&mut self.disputes_full_board) {
            let (rule, action) = (rules.full_board(), board_full_action(rules.full_board()));
            return Err(Fault::option(format_args!(
                "BoardFullAction must be {action} for these men: a full board is a {rule} here; --full-board sets that"
            )));
        }
        Ok(remark)
    }

    /// Chooses the game of the command line if it has so many men, and else the usual one that has.
    fn set_men(&mut self, setting: &Setting) -> Result<Hands, Fault> {
        let count = setting.value.parse().ok();
        let had_diagonals = self.current().board() == Board::Twelve;
        self.diagonals.get_or_insert(had_diagonals);
        let (men, board) = match count.and_then(Board::with_men) {
            _ if count == Some(self.started.men(Colour::White)) => (self.started.hands(), self.started.board()),
            Some(board) => (Hands::usual(board), board),
            None => return Err(setting.refuse("6, 9 or 12, or what --men says")),
        };
        self.choice.men = Some(men);
        self.choice.board = Some(board);
        Ok(men)
    }

    /// Accepts an option that cannot change, if it has the value that it must.
    fn confirm(&self, setting: &Setting) -> Result<(), Fault> {
        match self.fixed().into_iter().find(|(name, _)| name.eq_ignore_ascii_case(setting.name)) {
            Some((_, value)) if value.eq_ignore_ascii_case(setting.value) => Ok(()),
            Some((_, value)) => Err(setting.refuse(format_args!("{value} under the rules of the command line"))),
            None => Err(Fault::option(format_args!("there is no option {}", quote(setting.name)))),
        }
    }

    /// The rules, unless the men and the diagonals make a game that was not offered.
    pub fn chosen(&self) -> Result<RuleOptions, Fault> {
        let rules = self.current();
        match self.diagonals {
            Some(diagonals) if diagonals != (rules.board() == Board::Twelve) => Err(Fault::option(format_args!(
                "PiecesCount {} with HasDiagonalLines {diagonals} needs --men and --board on the command line",
                rules.men(Colour::White)
            ))),
            _ => Ok(self.choice),
        }
    }
}
