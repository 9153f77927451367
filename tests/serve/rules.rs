//! The fields that choose the rules, and the games database under any of them.

use super::client::route_of;
use super::{serve, serve_at};
use serde_json::json;

#[test]
fn the_rules_of_an_answer_name_the_same_game_on_any_server() {
    let (server, _home) = serve(&["--men", "5v4", "--board", "9", "--lasker", "--clock-limit", "30"]);
    let replay = |question| server.client().post("/api/replay", question, 200);
    let game = replay(json!({"moves": "d2 d6 d2-d3", "from_mills": "never"}));
    let rules = json!({
        "men": 5, "black_men": 4, "board": 9, "flying": true, "lasker": true,
        "from_mills": "never", "full_board": "draw", "clock_limit": 30,
    });
    assert_eq!((&game["rules"], &game["position"]), (&rules, &json!(".../.B./.../....../.W./.../... b 4 3 1")));
    assert_eq!(replay(json!({"men": 6}))["rules"]["board"], 6);

    let (other, _home) = serve(&["--men", "12", "--full-board", "loss"]);
    assert_eq!(other.client().post("/api/replay", rules.clone(), 200)["rules"], rules);
}

#[test]
fn a_variant_between_friends_comes_back_after_a_restart() {
    let (server, home) = serve(&[]);
    let invitation = json!({"men": "7v6", "lasker": true, "clock_limit": 2, "colour": "white"});
    let white = server.client().post("/api/games", invitation, 201);
    let route = route_of(&white);
    let black = server.client().post(&format!("{route}/seat"), json!({}), 200);
    for (ply, (seat, text)) in (1..).zip([(&white, "d2"), (&black, "d6"), (&white, "d2-d3"), (&black, "d6-d5")]) {
        server.client().seated(seat).post(&format!("{route}/moves"), json!({"ply": ply, "move": text}), 200);
    }
    let before = server.client().get(&route, 200);
    assert_eq!(before["game"]["result"]["reason"], "2 plies have passed without a capture or placement");
    drop(server);
    assert_eq!(serve_at(&home, &["--from-mills", "never"]).client().get(&route, 200), before);
}
