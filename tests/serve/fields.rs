//! Fields that are not read, and the ways of writing moves.

use super::{assert_says, serve};
use serde_json::{Value, json};

const POSITION: &str = ".BB/.W./.WW/....../.../.../B.. w 0 0";
const FEN: &str = "********/********/O******* b p p 1 8 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";

#[test]
fn a_request_whose_only_position_or_moves_would_be_ignored_is_refused() {
    let (server, _home) = serve(&[]);
    for (route, body, field, lacking) in [
        ("analyze", json!({"fen": FEN}), "fen", "position"),
        (
            "analyze",
            json!({"fen": "not even a position", "position": ""}),
            "fen",
            "position",
        ),
        ("analyze", json!({"move": "d2"}), "move", "moves"),
        (
            "analyze",
            json!({"Position": POSITION}),
            "Position",
            "position",
        ),
        (
            "analyze",
            json!({"positions": [POSITION]}),
            "positions",
            "position",
        ),
        (
            "analyze",
            json!({"position": POSITION, "mvoes": "d6-b6"}),
            "mvoes",
            "moves",
        ),
        (
            "analyze",
            json!({"game": {"moves": ["d2"]}}),
            "game",
            "moves",
        ),
        ("analyze?moves=d2", json!({}), "moves", "moves"),
        (
            "replay",
            json!({"start": POSITION, "moves": []}),
            "start",
            "position",
        ),
        (
            "review",
            json!({"history": ["d2", "d6"]}),
            "history",
            "moves",
        ),
        ("hint", json!({"state": FEN}), "state", "position"),
        (
            "move",
            json!({"level": "easy", "fen": FEN}),
            "fen",
            "position",
        ),
        ("pgn", json!({"pgn": "1. d2"}), "pgn", "moves"),
        (
            "probe",
            json!({"positions": [POSITION], "moves": "d6-b6"}),
            "moves",
            "moves",
        ),
        ("games", json!({"fen": FEN}), "fen", "position"),
        ("games", json!({"moves": "d2"}), "moves", "moves"),
    ] {
        let refusal = server.client().post(&format!("/api/{route}"), body, 400);
        assert_says(&refusal["error"], &format!("the field \"{field}\""));
        assert_says(&refusal["error"], &format!("no `{lacking}`"));
    }
    assert_says(
        &server.client().get("/api/analyze?move=d2", 400)["error"],
        "\"move\"",
    );
    assert_says(
        &server
            .client()
            .json("GET", "/api/analyze", r#"{"moves": "d2"}"#, 400)["error"],
        "\"moves\"",
    );
}

#[test]
fn other_ignored_fields_are_named_and_change_nothing() {
    let (server, _home) = serve(&[]);
    let client = server.client();
    let plain = client.post("/api/analyze", json!({"position": POSITION}), 200);
    assert_eq!(plain.get("ignored"), None);
    let notes = json!({"position": POSITION, "fen": FEN, "id": "a1", "best": {"move": "d6-b6"}, "move": null});
    let mut noted = client.post("/api/analyze?key=1", notes, 200);
    assert_eq!(
        noted.as_object_mut().unwrap().remove("ignored").unwrap(),
        json!(["best", "fen", "id", "move", "key"])
    );
    assert_eq!(noted, plain);

    assert_eq!(
        client.get("/api/analyze?flyng=false&men=9", 200)["ignored"],
        json!(["flyng"])
    );
    assert_eq!(
        client.json("POST", "/api/record?men=9&x=1", "d2 d6", 200)["ignored"],
        json!(["x"])
    );
    for (route, mut body, status) in [
        (
            "move",
            json!({"level": "easy", "seed": 1, "men": 9, "moves": "d2"}),
            200,
        ),
        (
            "pgn",
            json!({"tags": {}, "comments": [], "moves": "d2", "play_on": true}),
            200,
        ),
        ("probe", json!({"positions": [], "clock": true}), 200),
        (
            "games",
            json!({"name": "Ann", "colour": "black", "men": 9, "position": POSITION}),
            201,
        ),
    ] {
        body["x"] = Value::Null;
        assert_eq!(
            client.post(&format!("/api/{route}"), body, status)["ignored"],
            json!(["x"]),
            "{route}"
        );
    }
}

#[test]
fn moves_are_read_alike_with_and_without_play_on() {
    let (server, _home) = serve(&[]);
    for play_on in [false, true] {
        let replay = |moves, status| {
            server.client().post(
                "/api/replay",
                json!({"moves": moves, "play_on": play_on}),
                status,
            )
        };
        assert_eq!(
            replay("1. A7, a1 2. d7 d1 3. g7 x a1", 200)["moves"],
            json!(["a7", "a1", "d7", "d1", "g7xa1"])
        );
        assert_eq!(replay("a7 a1 d7 d1 g7a1", 200)["moves"][4], "g7xa1");
        assert_says(&replay("1. d2 d2", 400)["error"], "ply 2, \"d2\"");
    }
}

#[test]
fn a_reply_says_which_game_was_assumed() {
    const TEN_MEN: &str = "WWW/WW./WW./WWW.../.../BBB/... w 0 0";
    let (server, _home) = serve(&[]);
    let client = server.client();
    for (route, status) in [
        ("analyze", 200),
        ("replay", 200),
        ("review", 200),
        ("pgn", 200),
        ("games", 201),
    ] {
        let reply = client.post(
            &format!("/api/{route}"),
            json!({"position": TEN_MEN}),
            status,
        );
        assert_says(&reply["warnings"][0], "--lasker");
    }
    let batch = client.post("/api/probe", json!({"positions": [TEN_MEN, POSITION]}), 200);
    assert_says(&batch["results"][0]["warnings"][0], "--lasker");
    assert_eq!(batch["results"][1].get("warnings"), None);
    assert_eq!(
        client
            .post(
                "/api/replay",
                json!({"position": TEN_MEN, "rules": "ten"}),
                200
            )
            .get("warnings"),
        None
    );
}
