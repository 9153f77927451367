//! The fields that choose the rules, and the games database under any of them.

use super::client::route_of;
use super::{assert_says, serve, serve_at};
use serde_json::json;

#[test]
fn the_rules_of_an_answer_name_the_same_game_on_any_server() {
    let (server, _home) = serve(&[
        "--men",
        "5v4",
        "--board",
        "9",
        "--lasker",
        "--clock-limit",
        "30",
    ]);
    let replay = |question| server.client().post("/api/replay", question, 200);
    let game = replay(json!({"moves": "d2 d6 d2-d3", "from_mills": "never"}));
    let rules = json!({
        "men": 5, "black_men": 4, "board": 9, "flying": true, "lasker": true,
        "from_mills": "never", "full_board": "draw", "clock_limit": 30,
    });
    assert_eq!(
        (&game["rules"], &game["position"]),
        (&rules, &json!(".../.B./.../....../.W./.../... b 4 3 1"))
    );
    assert_eq!(replay(json!({"men": 6}))["rules"]["board"], 6);

    let (other, _home) = serve(&["--men", "12", "--full-board", "loss"]);
    assert_eq!(
        other.client().post("/api/replay", rules.clone(), 200)["rules"],
        rules
    );
}

#[test]
fn a_variant_between_friends_comes_back_after_a_restart() {
    let (server, home) = serve(&[]);
    let invitation = json!({"men": "7v6", "lasker": true, "clock_limit": 2, "colour": "white"});
    let white = server.client().post("/api/games", invitation, 201);
    let route = route_of(&white);
    let black = server
        .client()
        .post(&format!("{route}/seat"), json!({}), 200);
    for (ply, (seat, text)) in (1..).zip([
        (&white, "d2"),
        (&black, "d6"),
        (&white, "d2-d3"),
        (&black, "d6-d5"),
    ]) {
        server.client().seated(seat).post(
            &format!("{route}/moves"),
            json!({"ply": ply, "move": text}),
            200,
        );
    }
    let before = server.client().get(&route, 200);
    assert_eq!(
        before["game"]["result"]["reason"],
        "2 plies have passed without a capture or placement"
    );
    drop(server);
    assert_eq!(
        serve_at(&home, &["--from-mills", "never"])
            .client()
            .get(&route, 200),
        before
    );
}

#[test]
fn each_named_game_is_the_same_on_any_server_and_is_kept_between_friends() {
    let (server, home) = serve(&[
        "--men",
        "5v4",
        "--lasker",
        "--no-flying",
        "--clock-limit",
        "30",
    ]);
    let client = server.client();
    let games = client.get("/api/info", 200)["games"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(
        [&games[3]["name"], &games[3]["title"]],
        ["lasker", "Lasker morris"]
    );
    assert_eq!(
        json!([games[3]["rules"]["men"], games[3]["rules"]["lasker"]]),
        json!([10, true])
    );
    let mut routes = Vec::new();
    for game in &games {
        let name = game["name"].as_str().unwrap();
        let rules = &game["rules"];
        assert_eq!(
            &client.post("/api/replay", json!({"rules": rules}), 200)["rules"],
            rules,
            "{name}"
        );
        routes.push(route_of(&client.post(
            "/api/games",
            json!({"rules": name}),
            201,
        )));
    }
    let handicap = &client.get("/api/analyze?rules=Lasker&men=10v9", 200)["rules"];
    assert_eq!(
        json!([
            handicap["black_men"],
            handicap["lasker"],
            handicap["flying"]
        ]),
        json!([9, true, true])
    );
    assert_says(
        &client.get("/api/analyze?rules=chess", 400)["error"],
        "old-german",
    );

    drop(server);
    let server = serve_at(&home, &[]);
    for (route, game) in routes.iter().zip(&games) {
        assert_eq!(
            server.client().get(route, 200)["game"]["rules"],
            game["rules"]
        );
    }
}
