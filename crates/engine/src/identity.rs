//! The digests by which a strict client makes sure that it shares the engine's rules and history.
//!
//! Clients compare them with fixed values, so every byte that is hashed is as Sanmill has it.

use crate::board::Board;
use crate::referee::Profile;
use crate::rule_options::{endgame_n_move_rule, n_move_rule};
use merels_rules::{Colour, DoubleMills, FromMills, FullBoard, Rules, SwingBack};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

/// A way to capture without a mill, switched off.
const NO_SPECIAL_CAPTURE: &str = concat!(
    r#"{"enabled":false,"onSquareEdges":true,"onCrossLines":true,"onDiagonalLines":true,"#,
    r#""inPlacingPhase":true,"inMovingPhase":true,"onlyAvailableWhenOwnPiecesLeq3":false}"#,
);

/// `rules` as Sanmill's options, in JSON. It is put together as text because the order of the
/// fields is hashed.
fn options(rules: Rules, repetition_draws: bool) -> String {
    let draws_when_full = rules.can_fill_board() && rules.full_board() == FullBoard::Draw;
    let board_full_action = if draws_when_full {
        "agreeToDraw"
    } else {
        "firstPlayerLose"
    };
    let fields: [(&str, &dyn std::fmt::Display); _] = [
        ("pieceCount", &rules.men(Colour::White)),
        ("flyPieceCount", &3),
        ("piecesAtLeastCount", &3),
        ("mayFly", &rules.flying()),
        (
            "hasDiagonalLines",
            &(rules.board() == merels_rules::Board::Twelve),
        ),
        (
            "millFormationActionInPlacingPhase",
            &json!("removeOpponentsPieceFromBoard"),
        ),
        (
            "mayRemoveFromMillsAlways",
            &(rules.from_mills() == FromMills::Always),
        ),
        (
            "mayRemoveMultiple",
            &(rules.double_mills() == DoubleMills::Each),
        ),
        ("nMoveRule", &n_move_rule(rules)),
        ("endgameNMoveRule", &endgame_n_move_rule(rules)),
        ("mayMoveInPlacingPhase", &rules.lasker()),
        ("isDefenderMoveFirst", &false),
        (
            "restrictRepeatedMillsFormation",
            &(rules.swing_back() == SwingBack::Banned),
        ),
        ("oneTimeUseMill", &false),
        ("stopPlacingWhenTwoEmptySquares", &false),
        ("boardFullAction", &json!(board_full_action)),
        ("threefoldRepetitionRule", &repetition_draws),
        ("custodianCapture", &NO_SPECIAL_CAPTURE),
        ("interventionCapture", &NO_SPECIAL_CAPTURE),
        ("leapCapture", &NO_SPECIAL_CAPTURE),
        ("stalemateAction", &json!("endWithStalemateLoss")),
        ("considerMobility", &true),
        ("focusOnBlockingPaths", &false),
    ];
    let mut fields = fields
        .map(|(name, value)| format!("\"{name}\":{value}"))
        .to_vec();
    // A game that Sanmill's options cannot describe must not pass for one that they do.
    if rules.board() == merels_rules::Board::Six
        || rules.from_mills() == FromMills::Never
        || !rules.hands().are_equal()
    {
        fields.push(format!("\"merelsRules\":\"{rules}\""));
    }
    format!("{{{}}}", fields.join(","))
}

fn add_with_length(hash: &mut Sha256, text: &str) {
    hash.update((text.len() as u64).to_le_bytes());
    hash.update(text);
}

fn hex(hash: Sha256) -> String {
    hash.finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// The profile, with a digest of it and the `options`.
///
/// The digest is of canonical JSON (RFC 8785). For values as plain as these, sorting the keys is
/// all that takes.
fn referee(profile: Profile, options: &Map<String, Value>) -> Value {
    let observation = match profile {
        Profile::Live => "post-move-only-v1",
        Profile::StableMoving => "stable-moving-v1",
    };
    let mut identity = json!({
        "format": "SANMILL-STRICT-REFEREE-RULES/1",
        "profile": profile.name(),
        "repetitionObservation": observation,
        "originCounted": profile == Profile::StableMoving,
    });
    let mut hashed = identity.clone();
    hashed["rulesOptions"] = json!(options);
    hashed["repetitionResetEvents"] = json!(["board-remove", "place"]);
    hashed["logicalTurn"] = json!("primary-with-required-removal-v1");
    hashed.sort_all_objects();
    let digest = hex(Sha256::new_with_prefix(hashed.to_string()));
    identity["semanticDigest"] = json!(format!("sha256:{digest}"));
    identity
}

/// The fields of `statejson` that name the rules which are really played.
pub fn rules(board: &Board) -> Value {
    let text = options(board.game.rules(), board.referee.repetition_draws);
    let mut hash = Sha256::new_with_prefix("sanmill.uci.rules.v1\0");
    add_with_length(&mut hash, &text);
    let fields = serde_json::from_str(&text).expect("the options were written as JSON");
    json!({
        "ruleset_id": if text == options(Rules::NINE, true) { "nmm" } else { "custom" },
        "rules_identity": {"format_version": 1, "sha256": hex(hash)},
        "strict_referee_identity": referee(board.referee.profile, &fields),
        "rules_options": fields,
    })
}

/// The digest of every action with the FEN before it, and of the FEN now.
pub fn history(board: &Board) -> String {
    let mut hash = Sha256::new_with_prefix("sanmill.data-query.history.v1\0");
    for (index, (fen, action)) in (0_u64..).zip(board.history()) {
        add_with_length(&mut hash, &fen);
        add_with_length(&mut hash, action);
        hash.update(index.to_le_bytes());
    }
    add_with_length(&mut hash, &board.fen());
    hex(hash)
}
