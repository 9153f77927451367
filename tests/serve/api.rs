use super::client::analyze_route;
use super::{assert_says, serve};
use crate::support::{merels, run};
use serde_json::{Value, json};

const SIX_MEN: &str = "WW./..W/..../B.B/..B w 0 0";
const WIN_IN_25: &str = ".B./.../.../W....W/.../.../WBB b 0 0";
const NINE_MEN: &str = ".BB/.W./.WW/....../.../.../B.. w 0 0";

#[test]
fn values_agree_with_the_command_line() {
    let (server, home) = serve(&[]);
    let tables = home.path().join("tables");
    let client = server.client();
    assert_eq!(
        client.get(&analyze_route(WIN_IN_25, 9), 200)["value"],
        "unknown"
    );

    // Tables that appear while the server runs are taken up.
    run(merels(&tables).args(["solve", "--up-to", "3"]), 0);
    assert_eq!(client.get(&analyze_route(WIN_IN_25, 9), 200)["plies"], 25);
    let printed = run(merels(&tables).args(["analyze", "--json", NINE_MEN]), 0).0;
    let reply = client.get(&analyze_route(NINE_MEN, 9), 200);
    assert_eq!(reply, serde_json::from_str::<Value>(&printed).unwrap());
    assert_eq!(
        (&reply["value"], &reply["plies"]),
        (&json!("win"), &json!(1))
    );
    assert_eq!(
        client.post("/api/analyze", json!({"position": NINE_MEN}), 200),
        reply
    );

    let uncovered = client.get(
        "/api/analyze?moves=d2+d6&flying=false&clock=1&position=",
        200,
    );
    assert_eq!(
        (&uncovered["value"], &uncovered["metric"]),
        (&json!("unknown"), &json!("depth-to-capture"))
    );
    assert_says(&uncovered["missing"], "merels solve --no-flying --clock");

    let batch = client.post(
        "/api/probe",
        json!({"positions": [NINE_MEN, "nonsense", uncovered["position"]]}),
        200,
    );
    let results = batch["results"].as_array().unwrap();
    assert_eq!(
        results[0],
        json!({"position": NINE_MEN, "value": "win", "plies": 1})
    );
    assert_eq!(
        [&results[1]["value"], &results[2]["value"]],
        ["error", "unknown"]
    );
    assert_says(&results[1]["error"], "a position reads");

    let positions = json!([NINE_MEN, "nonsense", uncovered["position"]]);
    let batch = client.post(
        "/api/probe",
        json!({"positions": positions, "moves": true}),
        200,
    );
    let moves = |nth: usize| batch["results"][nth]["moves"].as_array().unwrap();
    assert_eq!(
        moves(0)[0],
        json!({"move": "d6-c5xd7", "value": "win", "plies": 1})
    );
    assert_eq!([0, 1, 2].map(|nth| moves(nth).len()), [56, 0, 22]);
    assert_eq!(
        (&moves(2)[0]["value"], batch.get("ignored")),
        (&json!("unknown"), None)
    );

    let hint = client.post("/api/hint", json!({"position": NINE_MEN}), 200);
    assert_says(&hint["move"], "d6-c5x");
    assert_eq!(hint["exact"], true);
}

#[test]
fn a_damaged_table_is_an_error_and_no_value() {
    let (server, home) = serve(&[]);
    let tables = home.path().join("tables");
    run(merels(&tables).args(["solve", "--up-to", "3"]), 0);
    for set in std::fs::read_dir(&tables).unwrap() {
        for file in std::fs::read_dir(set.unwrap().path()).into_iter().flatten() {
            std::fs::write(file.unwrap().path(), "damaged").unwrap();
        }
    }
    assert_says(
        &server.client().get(&analyze_route(NINE_MEN, 9), 500)["error"],
        "is damaged",
    );
    let batch = server
        .client()
        .post("/api/probe", json!({"positions": [NINE_MEN]}), 200);
    assert_eq!(batch["results"][0]["value"], "error");
}

#[test]
fn every_refusal_is_json_and_names_its_cause() {
    let (server, _home) = serve(&[]);
    let crowd = json!({"positions": vec![""; 10_001]}).to_string();
    let huge = " ".repeat((1 << 20) + 1);
    for (method, route, body, status, cause) in [
        (
            "GET",
            "/api/analyze?position=nonsense",
            "",
            400,
            "bad position",
        ),
        (
            "GET",
            "/api/analyze?moves=d2+d2",
            "",
            400,
            "ply 2, \"d2\": the point d2 is taken",
        ),
        (
            "GET",
            "/api/analyze?men=13",
            "",
            400,
            "each side has 3 to 12 men",
        ),
        (
            "GET",
            "/api/analyze?board=7",
            "",
            400,
            "board must be 6, 9 or 12",
        ),
        (
            "GET",
            "/api/analyze?black_men=7",
            "",
            400,
            "black_men needs men",
        ),
        (
            "GET",
            "/api/analyze?from_mills=maybe",
            "",
            400,
            "last-resort, always, never",
        ),
        (
            "GET",
            "/api/analyze?clock_limit=1",
            "",
            400,
            "from 2 to 100",
        ),
        (
            "POST",
            "/api/probe",
            r#"{"men": 9, "board": 6, "positions": []}"#,
            400,
            "18 men do not fit",
        ),
        (
            "GET",
            "/api/analyze?flying=perhaps",
            "",
            400,
            "true or false",
        ),
        ("GET", "/api/nothing", "", 404, "no such route"),
        ("GET", "/api/games/nothing", "", 404, "no such game"),
        ("GET", "/api/games/%ff", "", 400, "UTF-8"),
        ("GET", "/api/probe", "", 405, "wrong method"),
        ("POST", "/api/probe", "{", 400, "bad JSON"),
        ("POST", "/api/probe", "", 400, "missing field `positions`"),
        ("POST", "/api/probe", &crowd, 413, "10000 positions"),
        ("POST", "/api/probe", &huge, 413, "1048576 bytes"),
        (
            "POST",
            "/api/move",
            r#"{"level": "grand"}"#,
            400,
            "the levels are",
        ),
        (
            "POST",
            "/api/hint",
            r#"{"position": "WW./.../..../B.B/..B w 0 0"}"#,
            400,
            "the game is over",
        ),
        ("POST", "/api/record", "hello", 400, "no moves"),
        (
            "POST",
            "/api/games",
            r#"{"name": "two\nlines"}"#,
            400,
            "a name is one line",
        ),
    ] {
        assert_says(
            &server.client().json(method, route, body, status)["error"],
            cause,
        );
    }
}

#[test]
fn every_level_plays_without_tables() {
    let (server, _home) = serve(&[]);
    for level in ["beginner", "easy", "strong", "hard", "master"] {
        let reply = server.client().post(
            "/api/move",
            json!({"position": NINE_MEN, "level": level, "seed": 1}),
            200,
        );
        assert_says(&reply["move"], "d6-c5x");
        assert_eq!(
            (&reply["exact"], reply["missing"].is_string()),
            (&json!(false), level == "master")
        );
    }
}

#[test]
fn replay_gives_men_legal_moves_and_the_ending() {
    let (server, _home) = serve(&["--men", "6"]);
    let replay = |question, status| server.client().post("/api/replay", question, status);
    let game = replay(json!({"moves": ["a5", "a1", "c5", "c1", "e5xa1"]}), 200);
    assert_eq!(game["black"], json!({"men": ["c1"], "hand": 4, "lost": 1}));
    assert_eq!([&game["turn"], &game["phase"]], ["black", "place"]);
    assert_eq!(game["legal"].as_array().unwrap().len(), 12);

    let there_and_back = "a5-a3 e1-e3 a3-a5 e3-e1 ".repeat(2);
    let drawn = replay(json!({"position": SIX_MEN, "moves": there_and_back}), 200);
    assert_eq!(
        (&drawn["result"]["score"], &drawn["legal"]),
        (&json!("1/2-1/2"), &json!([]))
    );
    for (play_on, status) in [(false, 400), (true, 200)] {
        replay(
            json!({"position": SIX_MEN, "moves": there_and_back.clone() + "a5-a3", "play_on": play_on}),
            status,
        );
    }
}

#[test]
fn a_record_is_read_and_written_back() {
    let (server, _home) = serve(&[]);
    let read =
        |text: &str| server.client().json("POST", "/api/record", text, 200)["games"][0].clone();
    let record = read("[White \"Zoë\"]\n1. 1 4 2. 2 5 3. 3x4 {a mill} 6");
    assert_eq!(
        record["moves"],
        json!(["a7", "b6", "d7", "d6", "g7xb6", "f6"])
    );
    let draft =
        json!({"moves": record["moves"], "tags": record["tags"], "comments": record["comments"]});
    let again = read(
        server.client().post("/api/pgn", draft, 200)["pgn"]
            .as_str()
            .unwrap(),
    );
    assert_eq!(again["moves"], record["moves"]);
    assert_eq!(
        [&again["tags"]["White"], &again["comments"][5]],
        ["Zoë", "a mill"]
    );
}

#[test]
fn a_large_batch_keeps_its_order() {
    let (server, _home) = serve(&[]);
    let positions: Vec<_> = (0..1000)
        .map(|number| format!("no position {number}"))
        .collect();
    let reply = server
        .client()
        .post("/api/probe", json!({"positions": positions}), 200);
    assert!(
        reply["results"]
            .as_array()
            .unwrap()
            .iter()
            .map(|result| &result["position"])
            .eq(&positions)
    );
}
