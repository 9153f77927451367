//! Those of Sanmill's options that set nothing here. Strict clients want each of them listed.

const OFF: &str = "check default false";
const ON: &str = "check default true";
const TEXT: &str = "string default <empty>";

/// The options that tune Sanmill's own search and its databases.
const SEARCH: [(&str, &str); 26] = [
    ("Threads", "spin default 1 min 1 max 1024"),
    ("Hash", "spin default 16 min 1 max 33554432"),
    ("Clear Hash", "button"),
    ("Ponder", OFF),
    ("MultiPV", "spin default 1 min 1 max 500"),
    ("Move Overhead", "spin default 10 min 0 max 5000"),
    ("Slow Mover", "spin default 100 min 10 max 1000"),
    ("nodestime", "spin default 0 min 0 max 10000"),
    ("Algorithm", "spin default 2 min 0 max 4"),
    ("AiIsLazy", OFF),
    ("IDSEnabled", OFF),
    ("DepthExtension", ON),
    ("MaxQuiescenceDepth", "spin default 0 min 0 max 4"),
    ("UseLazySmp", OFF),
    ("DrawOnHumanExperience", ON),
    ("ConsiderMobility", ON),
    ("FocusOnBlockingPaths", OFF),
    ("EvalWeights", TEXT),
    ("DeveloperMode", ON),
    (
        "PerfectDatabaseCacheSectors",
        "spin default 0 min 0 max 1048576",
    ),
    (
        "PerfectDatabaseOrdering",
        "combo default auto var auto var legacy var strict",
    ),
    ("PatchPath", TEXT),
    ("TrapPath", TEXT),
    ("PatchAvoidTraps", OFF),
    ("PatchMakeTraps", OFF),
    ("PatchTraceTag", TEXT),
];

/// The ways to capture without a mill.
const SPECIAL_CAPTURES: [&str; 3] = ["Custodian", "Intervention", "Leap"];

/// Where and when such a capture applies, which means nothing while it is switched off.
const CAPTURE_DETAILS: [(&str, &str); 6] = [
    ("OnSquareEdges", ON),
    ("OnCrossLines", ON),
    ("OnDiagonalLines", ON),
    ("InPlacingPhase", ON),
    ("InMovingPhase", ON),
    ("OnlyWhenOwnPiecesLeq3", OFF),
];

/// The rules of games that are not ours, each with the one value at which it changes nothing.
pub const FOREIGN_RULES: [(&str, Plain); 10] = [
    ("PiecesAtLeastCount", Plain::Number(3)),
    ("MillFormationActionInPlacingPhase", Plain::Number(0)),
    ("StalemateAction", Plain::Number(0)),
    ("IsDefenderMoveFirst", Plain::Off),
    ("MayRemoveMultiple", Plain::Off),
    ("RestrictRepeatedMillsFormation", Plain::Off),
    ("OneTimeUseMill", Plain::Off),
    ("CustodianCaptureEnabled", Plain::Off),
    ("InterventionCaptureEnabled", Plain::Off),
    ("LeapCaptureEnabled", Plain::Off),
];

#[derive(Clone, Copy)]
pub enum Plain {
    Off,
    Number(u64),
}

/// The options that change no rule, each with its type and default as `uci` lists them.
pub fn idle() -> impl Iterator<Item = (String, &'static str)> {
    let details = SPECIAL_CAPTURES.into_iter().flat_map(|capture| {
        CAPTURE_DETAILS.map(|(detail, kind)| (format!("{capture}Capture{detail}"), kind))
    });
    SEARCH
        .into_iter()
        .map(|(name, kind)| (name.to_owned(), kind))
        .chain(details)
}
