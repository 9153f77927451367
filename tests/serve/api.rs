//! Values, moves, and the refusals of bad requests.

use super::client::analyze_route;
use super::{WIN_IN_1, assert_says, items, serve, solve_up_to, tables_at};
use crate::support::{merels, run};
use serde_json::{Value, json};
use std::fs;

const SIX_MEN: &str = "WW./..W/..../B.B/..B w 0 0";
const WIN_IN_25: &str = ".B./.../.../W....W/.../.../WBB b 0 0";

#[test]
fn values_agree_with_the_command_line() {
    let (server, home) = serve(&[]);
    let client = server.client();
    let analyze = |position| client.get(&analyze_route(position, 9), 200);
    assert_eq!(analyze(WIN_IN_25)["value"], "unknown");

    // Tables that appear while the server runs are taken up.
    solve_up_to("3", &home);
    assert_eq!(analyze(WIN_IN_25)["plies"], 25);
    let mut program = merels(&tables_at(&home));
    let (printed, _) = run(program.args(["analyze", "--json", WIN_IN_1]), 0);
    let reply = analyze(WIN_IN_1);
    assert_eq!(reply, serde_json::from_str::<Value>(&printed).unwrap());
    assert_eq!(reply["value"], "win");
    assert_eq!(reply["plies"], 1);
    let posted = client.post("/api/analyze", json!({"position": WIN_IN_1}), 200);
    assert_eq!(posted, reply);

    let hint = client.post("/api/hint", json!({"position": WIN_IN_1}), 200);
    assert_says(&hint["move"], "d6-c5x");
    assert_eq!(hint["exact"], true);

    let query = "moves=d2+d6&flying=false&clock=1&position=";
    let uncovered = client.get(&format!("/api/analyze?{query}"), 200);
    assert_eq!(uncovered["value"], "unknown");
    assert_eq!(uncovered["metric"], "depth-to-capture");
    assert_says(&uncovered["missing"], "merels solve --no-flying --clock");

    let positions = json!([WIN_IN_1, "nonsense", uncovered["position"]]);
    let batch = client.post("/api/probe", json!({"positions": positions}), 200);
    let results = items(&batch["results"]);
    let won = json!({"position": WIN_IN_1, "value": "win", "plies": 1});
    assert_eq!(results[0], won);
    assert_eq!(results[1]["value"], "error");
    assert_says(&results[1]["error"], "a position reads");
    assert_eq!(results[2]["value"], "unknown");

    let with_moves = json!({"positions": positions, "moves": true});
    let batch = client.post("/api/probe", with_moves, 200);
    let moves = |nth: usize| items(&batch["results"][nth]["moves"]);
    let winning = json!({"move": "d6-c5xd7", "value": "win", "plies": 1});
    assert_eq!(moves(0)[0], winning);
    assert_eq!([0, 1, 2].map(|nth| moves(nth).len()), [56, 0, 22]);
    assert_eq!(moves(2)[0]["value"], "unknown");
    assert_eq!(batch.get("ignored"), None);
}

#[test]
fn a_damaged_table_is_an_error_and_no_value() {
    let (server, home) = serve(&[]);
    solve_up_to("3", &home);
    fs::write(tables_at(&home).join("nine/3v3.merels"), "damaged").unwrap();
    let client = server.client();
    let failure = client.get(&analyze_route(WIN_IN_1, 9), 500);
    assert_says(&failure["error"], "is damaged");
    let batch = client.post("/api/probe", json!({"positions": [WIN_IN_1]}), 200);
    assert_eq!(batch["results"][0]["value"], "error");
}

#[test]
fn every_refusal_is_json_and_names_its_cause() {
    let (server, _home) = serve(&[]);
    for (query, cause) in [
        ("position=nonsense", "bad position"),
        ("moves=d2+d2", "ply 2, \"d2\": the point d2 is taken"),
        ("men=13", "each side has 3 to 12 men"),
        ("board=7", "board must be 6, 9 or 12"),
        ("black_men=7", "black_men needs men"),
        ("from_mills=maybe", "last-resort, always, never"),
        ("clock_limit=1", "from 2 to 100"),
        ("flying=perhaps", "true or false"),
    ] {
        let refusal = server.client().get(&format!("/api/analyze?{query}"), 400);
        assert_says(&refusal["error"], cause);
    }
    for (route, status, cause) in [
        ("/api/nothing", 404, "no such route"),
        ("/api/games/nothing", 404, "no such game"),
        ("/api/games/%ff", 400, "UTF-8"),
        ("/api/probe", 405, "wrong method"),
    ] {
        assert_says(&server.client().get(route, status)["error"], cause);
    }

    let cramped = r#"{"men": 9, "board": 6, "positions": []}"#;
    let crowd = json!({"positions": vec![""; 10_001]}).to_string();
    let huge = " ".repeat((4 << 20) + 1);
    let finished = r#"{"position": "WW./.../..../B.B/..B w 0 0"}"#;
    let two_lines = r#"{"name": "two\nlines"}"#;
    for (route, body, status, cause) in [
        ("/api/probe", cramped, 400, "18 men do not fit"),
        ("/api/probe", "{", 400, "bad JSON"),
        ("/api/probe", "", 400, "missing field `positions`"),
        ("/api/probe", &crowd, 413, "10000 positions"),
        ("/api/probe", &huge, 413, "4194304 bytes"),
        ("/api/move", r#"{"level": "grand"}"#, 400, "the levels are"),
        ("/api/hint", finished, 400, "the game is over"),
        ("/api/record", "hello", 400, "no moves"),
        ("/api/games", two_lines, 400, "a name is one line"),
    ] {
        let refusal = server.client().json("POST", route, body, status);
        assert_says(&refusal["error"], cause);
    }
}

#[test]
fn every_level_plays_without_tables() {
    let (server, _home) = serve(&[]);
    for level in ["beginner", "easy", "strong", "hard", "master"] {
        let question = json!({"position": WIN_IN_1, "level": level, "seed": 1});
        let reply = server.client().post("/api/move", question, 200);
        assert_says(&reply["move"], "d6-c5x");
        assert_eq!(reply["exact"], false);
        assert_eq!(reply["missing"].is_string(), level == "master");
    }
}

#[test]
fn replay_gives_men_legal_moves_and_the_ending() {
    let (server, _home) = serve(&["--men", "6"]);
    let replay = |question, status| server.client().post("/api/replay", question, status);
    let game = replay(json!({"moves": ["a5", "a1", "c5", "c1", "e5xa1"]}), 200);
    assert_eq!(
        game["black"],
        json!({"men": ["c1"], "hand": 4, "lost": 1, "ban": null})
    );
    assert_eq!(game["turn"], "black");
    assert_eq!(game["phase"], "place");
    assert_eq!(items(&game["legal"]).len(), 12);

    let there_and_back = "a5-a3 e1-e3 a3-a5 e3-e1 ".repeat(2);
    let drawn = replay(json!({"position": SIX_MEN, "moves": there_and_back}), 200);
    assert_eq!(drawn["result"]["score"], "1/2-1/2");
    assert_eq!(drawn["legal"], json!([]));

    let one_more = there_and_back + "a5-a3";
    for (play_on, status) in [(false, 400), (true, 200)] {
        let question = json!({"position": SIX_MEN, "moves": one_more, "play_on": play_on});
        replay(question, status);
    }
}

#[test]
fn a_large_batch_keeps_its_order() {
    let (server, _home) = serve(&[]);
    let positions: Vec<_> = (0..1000).map(|nth| format!("no position {nth}")).collect();
    let batch = json!({"positions": positions});
    let reply = server.client().post("/api/probe", batch, 200);
    let results = items(&reply["results"]).iter();
    assert!(results.map(|result| &result["position"]).eq(&positions));
}
