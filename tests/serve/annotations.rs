//! What a record says beside its moves, through `/api/record` and back through `/api/pgn`.

use super::{Server, serve};
use serde_json::{Value, json};

fn read(server: &Server, text: &str) -> Value {
    server.client().json("POST", "/api/record", text, 200)["games"][0].clone()
}

fn written(server: &Server, record: &Value) -> String {
    let fields = ["moves", "tags", "comments", "glyphs", "variations"];
    let draft = fields.map(|field| (field, record[field].clone()));
    let reply = server
        .client()
        .post("/api/pgn", Value::from_iter(draft), 200);
    reply["pgn"].as_str().unwrap().to_owned()
}

#[test]
fn moves_tags_and_comments_are_written_back() {
    let (server, _home) = serve(&[]);
    let record = read(&server, "[White \"Zoë\"]\n1. 1 4 2. 2 5 3. 3x4 {a mill} 6");
    let moves = json!(["a7", "b6", "d7", "d6", "g7xb6", "f6"]);
    assert_eq!(record["moves"], moves);
    let draft = json!({"moves": moves, "tags": record["tags"], "comments": record["comments"]});
    let reply = server.client().post("/api/pgn", draft, 200);
    let again = read(&server, reply["pgn"].as_str().unwrap());
    assert_eq!(again["moves"], moves);
    assert_eq!(again["tags"]["White"], "Zoë");
    assert_eq!(again["comments"][5], "a mill");
}

#[test]
fn glyphs_and_variations_are_written_back() {
    let (server, _home) = serve(&[]);
    let tags = "[White \"Ann\"]\n[Black \"Bo\"]\n";
    let moves = "1. d2! d6?! $14 (1... f4 {wide} 2. b4 (2. d6??)) 2. f4 0-1";
    let record = read(&server, &format!("{tags}\n{moves}"));
    assert_eq!(record["glyphs"], json!([[1], [6, 14], []]));
    assert_eq!(record["variations"][0]["ply"], 2);
    assert_eq!(record["variations"][0]["moves"], json!(["f4", "b4"]));
    let pgn = written(&server, &record);
    assert!(pgn.starts_with(tags), "{pgn}");
    assert!(pgn.ends_with(&format!("\n{moves}\n")), "{pgn}");
}

#[test]
fn a_record_that_an_error_cut_is_not_written_as_whole() {
    let (server, _home) = serve(&[]);
    let record = read(&server, "[Result \"1-0\"]\n\n1. d2 d6 2. d6 f4 1-0");
    let pgn = written(&server, &record);
    assert!(pgn.contains("[Result \"*\"]"), "{pgn}");
    assert!(pgn.contains("[Unread \"from line 3, ply 3"), "{pgn}");
    assert!(pgn.contains("d6 is taken"), "{pgn}");
}

#[test]
fn a_variation_must_be_legal_and_replace_a_move() {
    let (server, _home) = serve(&[]);
    for (ply, played, cause) in [
        (2, "d2", "d2 is taken"),
        (0, "f4", "from 1"),
        (3, "f4", "from 1"),
    ] {
        let draft = json!({"moves": "d2 d6", "variations": [{"ply": ply, "moves": [played]}]});
        let error = server.client().post("/api/pgn", draft, 400)["error"].to_string();
        assert!(error.contains(cause), "{error}");
    }
}
