//! Fields that are not read, and the ways of writing moves.

use super::{WIN_IN_1, assert_says, serve};
use serde_json::{Value, json};

const FEN: &str = "********/********/O******* b p p 1 8 0 9 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";

#[test]
fn a_request_whose_only_position_or_moves_would_be_ignored_is_refused() {
    let (server, _home) = serve(&[]);
    let client = server.client();
    let assert_lacks = |part: &str, route: &str, body: Value, field: &str| {
        let refusal = client.post(&format!("/api/{route}"), body, 400);
        assert_says(&refusal["error"], &format!("the field \"{field}\""));
        assert_says(&refusal["error"], &format!("no `{part}`"));
    };

    let no_position = json!({"fen": "not even a position", "position": ""});
    for (route, body, field) in [
        ("analyze", json!({"fen": FEN}), "fen"),
        ("analyze", no_position, "fen"),
        ("analyze", json!({"Position": WIN_IN_1}), "Position"),
        ("analyze", json!({"positions": [WIN_IN_1]}), "positions"),
        ("replay", json!({"start": WIN_IN_1, "moves": []}), "start"),
        ("hint", json!({"state": FEN}), "state"),
        ("move", json!({"level": "easy", "fen": FEN}), "fen"),
        ("games", json!({"fen": FEN}), "fen"),
    ] {
        assert_lacks("position", route, body, field);
    }

    let misspelt = json!({"position": WIN_IN_1, "mvoes": "d6-b6"});
    let batch = json!({"positions": [WIN_IN_1], "moves": "d6-b6"});
    for (route, body, field) in [
        ("analyze", json!({"move": "d2"}), "move"),
        ("analyze", misspelt, "mvoes"),
        ("analyze", json!({"game": {"moves": ["d2"]}}), "game"),
        ("analyze?moves=d2", json!({}), "moves"),
        ("review", json!({"history": ["d2", "d6"]}), "history"),
        ("pgn", json!({"pgn": "1. d2"}), "pgn"),
        ("probe", batch, "moves"),
        ("games", json!({"moves": "d2"}), "moves"),
    ] {
        assert_lacks("moves", route, body, field);
    }

    let in_query = client.get("/api/analyze?move=d2", 400);
    assert_says(&in_query["error"], "\"move\"");
    let in_body = client.json("GET", "/api/analyze", r#"{"moves": "d2"}"#, 400);
    assert_says(&in_body["error"], "\"moves\"");
}

#[test]
fn other_ignored_fields_are_named_and_change_nothing() {
    let (server, _home) = serve(&[]);
    let client = server.client();
    let plain = client.post("/api/analyze", json!({"position": WIN_IN_1}), 200);
    assert_eq!(plain.get("ignored"), None);
    let notes = json!({
        "position": WIN_IN_1, "fen": FEN, "id": "a1", "best": {"move": "d6-b6"}, "move": null,
    });
    let mut noted = client.post("/api/analyze?key=1", notes, 200);
    let ignored = noted.as_object_mut().unwrap().remove("ignored").unwrap();
    assert_eq!(ignored, json!(["best", "fen", "id", "move", "key"]));
    assert_eq!(noted, plain);

    let analysis = client.get("/api/analyze?flyng=false&men=9", 200);
    assert_eq!(analysis["ignored"], json!(["flyng"]));
    let record = client.json("POST", "/api/record?men=9&x=1", "d2 d6", 200);
    assert_eq!(record["ignored"], json!(["x"]));

    let choice = json!({"level": "easy", "seed": 1, "men": 9, "moves": "d2"});
    let draft = json!({"tags": {}, "comments": [], "moves": "d2", "play_on": true});
    let batch = json!({"positions": [], "clock": true});
    let invitation = json!({"name": "Ann", "colour": "black", "men": 9, "position": WIN_IN_1});
    for (route, mut body, status) in [
        ("/api/move", choice, 200),
        ("/api/pgn", draft, 200),
        ("/api/probe", batch, 200),
        ("/api/games", invitation, 201),
    ] {
        body["x"] = Value::Null;
        let reply = client.post(route, body, status);
        assert_eq!(reply["ignored"], json!(["x"]), "{route}");
    }
}

#[test]
fn moves_are_read_alike_with_and_without_play_on() {
    let (server, _home) = serve(&[]);
    for play_on in [false, true] {
        let replay = |moves, status| {
            let question = json!({"moves": moves, "play_on": play_on});
            server.client().post("/api/replay", question, status)
        };
        let game = replay("1. A7, a1 2. d7 d1 3. g7 x a1", 200);
        assert_eq!(game["moves"], json!(["a7", "a1", "d7", "d1", "g7xa1"]));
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
        ("/api/analyze", 200),
        ("/api/replay", 200),
        ("/api/review", 200),
        ("/api/pgn", 200),
        ("/api/games", 201),
    ] {
        let reply = client.post(route, json!({"position": TEN_MEN}), status);
        assert_says(&reply["warnings"][0], "--lasker");
    }
    let batch = client.post("/api/probe", json!({"positions": [TEN_MEN, WIN_IN_1]}), 200);
    assert_says(&batch["results"][0]["warnings"][0], "--lasker");
    assert_eq!(batch["results"][1].get("warnings"), None);
    let named = json!({"position": TEN_MEN, "rules": "ten"});
    assert_eq!(client.post("/api/replay", named, 200).get("warnings"), None);
}
