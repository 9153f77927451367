//! Sanmill's options, listed once for the engine protocol and for the settings in its logs.

/// One of Sanmill's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SanmillOption {
    /// Its name, as `uci` lists it.
    pub name: &'static str,
    /// What it means here.
    pub role: Role,
}

/// What one of Sanmill's options means here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It chooses among our games, or adds or removes draws.
    Rule,
    /// The same, under a name that only older versions of Sanmill have.
    OldRule,
    /// A rule of other games than ours, which changes nothing at this one value.
    Foreign(Fixed),
    /// The same, under a name that only older versions of Sanmill have.
    OldForeign(Fixed),
    /// It sets how the computer plays, and our engine follows it.
    Player,
    /// It sets nothing here. Strict clients want it listed, with this type and default.
    Idle(&'static str),
}

/// The value that a foreign rule has in all of our games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixed {
    /// That of a switch.
    Switch(bool),
    /// That of a number.
    Number(u64),
}

impl Fixed {
    /// The value as a number, where false is 0.
    pub fn number(self) -> u64 {
        match self {
            Self::Switch(is_on) => is_on.into(),
            Self::Number(number) => number,
        }
    }
}

/// The name `written` as names are compared: `Skill Level` is `skilllevel`.
pub fn key(written: &str) -> String {
    let key = written.replace(' ', "").to_ascii_lowercase();
    // Two options have a second name.
    match key.as_str() {
        "piececount" => "piecescount".into(),
        "traplibrarypath" => "trappath".into(),
        _ => key,
    }
}

impl SanmillOption {
    /// The option whose name is `written`, in any case and with any blanks.
    pub fn named(written: &str) -> Option<Self> {
        let wanted = key(written);
        let mut all = OPTIONS.iter().copied();
        all.find(|option| option.is_named(&wanted))
    }

    fn is_named(self, key: &str) -> bool {
        let letters = self.name.bytes().filter(|&byte| byte != b' ');
        letters
            .map(|byte| byte.to_ascii_lowercase())
            .eq(key.bytes())
    }

    /// Whether it has a say in the rules.
    pub fn bears_on_rules(self) -> bool {
        !matches!(self.role, Role::Player | Role::Idle(_))
    }

    /// The one value that it has in all of our games, if it is a foreign rule.
    pub fn fixed(self) -> Option<Fixed> {
        match self.role {
            Role::Foreign(value) | Role::OldForeign(value) => Some(value),
            _ => None,
        }
    }
}

const fn option(name: &'static str, role: Role) -> SanmillOption {
    SanmillOption { name, role }
}

const SWITCHED_OFF: Fixed = Fixed::Switch(false);
const IDLE_OFF: Role = Role::Idle("check default false");
const IDLE_ON: Role = Role::Idle("check default true");
const IDLE_TEXT: Role = Role::Idle("string default <empty>");

/// Every option that is known here, in the order in which `uci` lists them.
pub const OPTIONS: &[SanmillOption] = &[
    option("SkillLevel", Role::Player),
    option("UsePerfectDatabase", Role::Player),
    option("PerfectDatabasePath", Role::Player),
    option("MoveTime", Role::Player),
    option("MoveTimeMs", Role::Player),
    option("Shuffling", Role::Player),
    option("SearchShuffleSeed", Role::Player),
    option("StrictFailurePolicy", Role::Player),
    option("PiecesCount", Role::Rule),
    option("HasDiagonalLines", Role::Rule),
    option("MayFly", Role::Rule),
    option("flyPieceCount", Role::Rule),
    option("MayMoveInPlacingPhase", Role::Rule),
    option("MayRemoveFromMillsAlways", Role::Rule),
    option("BoardFullAction", Role::Rule),
    option("StopPlacingWhenTwoEmptySquares", Role::Rule),
    option("NMoveRule", Role::Rule),
    option("EndgameNMoveRule", Role::Rule),
    option("ThreefoldRepetitionRule", Role::Rule),
    option("StrictRefereeProfile", Role::Rule),
    option("IsWhiteLoseButNotDrawWhenBoardFull", Role::OldRule),
    option("PiecesAtLeastCount", Role::Foreign(Fixed::Number(3))),
    option(
        "MillFormationActionInPlacingPhase",
        Role::Foreign(Fixed::Number(0)),
    ),
    option("StalemateAction", Role::Foreign(Fixed::Number(0))),
    option("IsDefenderMoveFirst", Role::Foreign(SWITCHED_OFF)),
    option("MayRemoveMultiple", Role::Rule),
    option("RestrictRepeatedMillsFormation", Role::Rule),
    option("OneTimeUseMill", Role::Foreign(SWITCHED_OFF)),
    option("CustodianCaptureEnabled", Role::Foreign(SWITCHED_OFF)),
    option("InterventionCaptureEnabled", Role::Foreign(SWITCHED_OFF)),
    option("LeapCaptureEnabled", Role::Foreign(SWITCHED_OFF)),
    option("HasBannedLocations", Role::OldForeign(SWITCHED_OFF)),
    option(
        "MayOnlyRemoveUnplacedPieceInPlacingPhase",
        Role::OldForeign(SWITCHED_OFF),
    ),
    option("EnableCustodianCapture", Role::OldForeign(SWITCHED_OFF)),
    option("EnableInterventionCapture", Role::OldForeign(SWITCHED_OFF)),
    option("EnableLeapCapture", Role::OldForeign(SWITCHED_OFF)),
    option(
        "IsLoseButNotChangeSideWhenNoWay",
        Role::OldForeign(Fixed::Switch(true)),
    ),
    // Sanmill's own search, and its databases.
    option("Threads", Role::Idle("spin default 1 min 1 max 1024")),
    option("Hash", Role::Idle("spin default 16 min 1 max 33554432")),
    option("Clear Hash", Role::Idle("button")),
    option("Ponder", IDLE_OFF),
    option("MultiPV", Role::Idle("spin default 1 min 1 max 500")),
    option(
        "Move Overhead",
        Role::Idle("spin default 10 min 0 max 5000"),
    ),
    option("Slow Mover", Role::Idle("spin default 100 min 10 max 1000")),
    option("nodestime", Role::Idle("spin default 0 min 0 max 10000")),
    option("Algorithm", Role::Idle("spin default 2 min 0 max 4")),
    option("AiIsLazy", IDLE_OFF),
    option("IDSEnabled", IDLE_OFF),
    option("DepthExtension", IDLE_ON),
    option(
        "MaxQuiescenceDepth",
        Role::Idle("spin default 0 min 0 max 4"),
    ),
    option("UseLazySmp", IDLE_OFF),
    option("DrawOnHumanExperience", IDLE_ON),
    option("ConsiderMobility", IDLE_ON),
    option("FocusOnBlockingPaths", IDLE_OFF),
    option("EvalWeights", IDLE_TEXT),
    option("DeveloperMode", IDLE_ON),
    option(
        "PerfectDatabaseCacheSectors",
        Role::Idle("spin default 0 min 0 max 1048576"),
    ),
    option(
        "PerfectDatabaseOrdering",
        Role::Idle("combo default auto var auto var legacy var strict"),
    ),
    option("PatchPath", IDLE_TEXT),
    option("TrapPath", IDLE_TEXT),
    option("PatchAvoidTraps", IDLE_OFF),
    option("PatchMakeTraps", IDLE_OFF),
    option("PatchTraceTag", IDLE_TEXT),
    // Where and when a capture without a mill applies. That means nothing while it is off.
    option("CustodianCaptureOnSquareEdges", IDLE_ON),
    option("CustodianCaptureOnCrossLines", IDLE_ON),
    option("CustodianCaptureOnDiagonalLines", IDLE_ON),
    option("CustodianCaptureInPlacingPhase", IDLE_ON),
    option("CustodianCaptureInMovingPhase", IDLE_ON),
    option("CustodianCaptureOnlyWhenOwnPiecesLeq3", IDLE_OFF),
    option("InterventionCaptureOnSquareEdges", IDLE_ON),
    option("InterventionCaptureOnCrossLines", IDLE_ON),
    option("InterventionCaptureOnDiagonalLines", IDLE_ON),
    option("InterventionCaptureInPlacingPhase", IDLE_ON),
    option("InterventionCaptureInMovingPhase", IDLE_ON),
    option("InterventionCaptureOnlyWhenOwnPiecesLeq3", IDLE_OFF),
    option("LeapCaptureOnSquareEdges", IDLE_ON),
    option("LeapCaptureOnCrossLines", IDLE_ON),
    option("LeapCaptureOnDiagonalLines", IDLE_ON),
    option("LeapCaptureInPlacingPhase", IDLE_ON),
    option("LeapCaptureInMovingPhase", IDLE_ON),
    option("LeapCaptureOnlyWhenOwnPiecesLeq3", IDLE_OFF),
];
