//! The fields that choose the rules, and the games database under any of them.

use super::client::route_of;
use super::{assert_says, items, serve, serve_at};
use serde_json::json;

#[test]
fn the_rules_of_an_answer_name_the_same_game_on_any_server() {
    let (server, _home) = serve(&["--men=5v4", "--board=9", "--lasker", "--clock-limit=30"]);
    let replay = |question| server.client().post("/api/replay", question, 200);
    let game = replay(json!({"moves": "d2 d6 d2-d3", "from_mills": "never"}));
    let rules = json!({
        "men": 5, "black_men": 4, "board": 9, "flying": true, "lasker": true,
        "from_mills": "never", "full_board": "draw", "clock_limit": 30,
        "lasker_flying": "any-hand", "endgame_clock": "none",
        "double_mills": "one", "swing_back": "free",
    });
    assert_eq!(game["rules"], rules);
    assert_eq!(game["position"], ".../.B./.../....../.W./.../... b 4 3 1");
    assert_eq!(replay(json!({"men": 6}))["rules"]["board"], 6);

    let (other, _home) = serve(&["--men=12", "--full-board=loss"]);
    let elsewhere = other.client().post("/api/replay", rules.clone(), 200);
    assert_eq!(elsewhere["rules"], rules);
}

#[test]
fn a_variant_between_friends_comes_back_after_a_restart() {
    let (server, home) = serve(&[]);
    let client = server.client();
    let invitation = json!({"men": "7v6", "lasker": true, "clock_limit": 2, "colour": "white"});
    let white = client.post("/api/games", invitation, 201);
    let route = route_of(&white);
    let black = client.post(&format!("{route}/seat"), json!({}), 200);
    for (ply, seat, text) in [
        (1, &white, "d2"),
        (2, &black, "d6"),
        (3, &white, "d2-d3"),
        (4, &black, "d6-d5"),
    ] {
        let mover = server.client().seated(seat);
        let played = json!({"ply": ply, "move": text});
        mover.post(&format!("{route}/moves"), played, 200);
    }
    let before = client.get(&route, 200);
    let reason = "2 plies have passed without a capture or placement";
    assert_eq!(before["game"]["result"]["reason"], reason);
    drop(server);
    let server = serve_at(&home, &["--from-mills=never"]);
    assert_eq!(server.client().get(&route, 200), before);
}

#[test]
fn each_named_game_is_the_same_on_any_server_and_is_kept_between_friends() {
    let (server, home) = serve(&["--men=5v4", "--lasker", "--no-flying", "--clock-limit=30"]);
    let client = server.client();
    let info = client.get("/api/info", 200);
    let games = items(&info["games"]);
    let lasker = &games[3];
    assert_eq!(lasker["name"], "lasker");
    assert_eq!(lasker["title"], "Lasker morris");
    assert_eq!(lasker["rules"]["men"], 10);
    assert_eq!(lasker["rules"]["lasker"], true);

    let mut routes = Vec::new();
    for game in games {
        let name = &game["name"];
        let replayed = client.post("/api/replay", json!({"rules": game["rules"]}), 200);
        assert_eq!(replayed["rules"], game["rules"], "{name}");
        let ticket = client.post("/api/games", json!({"rules": name}), 201);
        routes.push(route_of(&ticket));
    }

    let handicap = &client.get("/api/analyze?rules=Lasker&men=10v9", 200)["rules"];
    assert_eq!(handicap["black_men"], 9);
    assert_eq!(handicap["lasker"], true);
    assert_eq!(handicap["flying"], true);
    let refusal = client.get("/api/analyze?rules=chess", 400);
    assert_says(&refusal["error"], "old-german");

    drop(server);
    let server = serve_at(&home, &[]);
    for (route, game) in routes.iter().zip(games) {
        let kept = server.client().get(route, 200);
        assert_eq!(kept["game"]["rules"], game["rules"]);
    }
}
