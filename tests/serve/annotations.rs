//! What a record says beside its moves, through `/api/record` and back through `/api/pgn`.

use super::{Server, serve};
use serde_json::{Value, json};

fn read(server: &Server, text: &str) -> Value {
    server.client().json("POST", "/api/record", text, 200)["games"][0].clone()
}

fn written(server: &Server, record: &Value) -> String {
    let fields = ["moves", "tags", "comments", "glyphs", "variations"];
    let draft = fields
        .into_iter()
        .map(|field| (field, record[field].clone()))
        .collect();
    server.client().post("/api/pgn", draft, 200)["pgn"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn glyphs_and_variations_are_written_back() {
    let (server, _home) = serve(&[]);
    let moves = "1. d2! d6?! $14 (1... f4 {wide} 2. b4 (2. d6??)) 2. f4 0-1";
    let record = read(
        &server,
        &format!("[White \"Ann\"]\n[Black \"Bo\"]\n\n{moves}"),
    );
    assert_eq!(record["glyphs"], json!([[1], [6, 14], []]));
    assert_eq!(
        [
            &record["variations"][0]["ply"],
            &record["variations"][0]["moves"]
        ],
        [&json!(2), &json!(["f4", "b4"])]
    );
    let pgn = written(&server, &record);
    assert!(
        pgn.starts_with("[White \"Ann\"]\n[Black \"Bo\"]\n")
            && pgn.ends_with(&format!("\n{moves}\n")),
        "{pgn}"
    );
}

#[test]
fn a_record_that_an_error_cut_is_not_written_as_whole() {
    let (server, _home) = serve(&[]);
    let pgn = written(
        &server,
        &read(&server, "[Result \"1-0\"]\n\n1. d2 d6 2. d6 f4 1-0"),
    );
    assert!(
        pgn.contains("[Result \"*\"]") && pgn.contains("[Unread \"from line 3, ply 3"),
        "{pgn}"
    );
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
