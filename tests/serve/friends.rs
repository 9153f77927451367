//! Games between friends.

use super::client::{Client, Server, route_of};
use super::{assert_says, items, serve, serve_at};
use serde_json::{Value, json};
use std::thread;

/// A game of six men that both players have joined.
struct Table {
    route: String,
    tickets: [Value; 2],
}

impl Table {
    fn new(server: &Server) -> Self {
        let client = server.client();
        let invitation = json!({"men": 6, "colour": "white", "name": "Ann"});
        let white = client.post("/api/games", invitation, 201);
        let route = route_of(&white);
        let black = client.post(&format!("{route}/seat"), json!({"name": "Bo"}), 200);
        let tickets = [white, black];
        Self { route, tickets }
    }

    fn players(&self, server: &Server) -> [Client; 2] {
        let seated = |ticket| server.client().seated(ticket);
        self.tickets.each_ref().map(seated)
    }

    fn state(&self, server: &Server) -> Value {
        server.client().get(&self.route, 200)
    }

    #[track_caller]
    fn play(&self, player: &Client, ply: usize, text: &str, status: u16) -> Value {
        let route = format!("{}/moves", self.route);
        player.post(&route, json!({"ply": ply, "move": text}), status)
    }

    #[track_caller]
    fn act(&self, player: &Client, action: &str, status: u16) -> Value {
        player.post(&format!("{}/{action}", self.route), json!({}), status)
    }

    /// Declines or withdraws the offer.
    #[track_caller]
    fn refuse(&self, player: &Client) -> Value {
        player.json("DELETE", &format!("{}/offer", self.route), "", 200)
    }
}

#[test]
fn a_move_out_of_turn_stale_repeated_or_illegal_changes_nothing() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    let stranger = server.client().seated(&json!({"token": "0".repeat(32)}));
    table.play(&white, 1, "a5", 200);
    let before = table.play(&black, 2, "c5", 200);
    for (player, ply, text, status, cause) in [
        (&black, 3, "e5", 409, "White's turn"),
        (&white, 1, "e5", 409, "ply 3 is next"),
        (&black, 2, "c5", 409, "ply 3 is next"),
        (&white, 4, "e5", 409, "ply 3 is next"),
        (&white, 3, "c5", 400, "c5 is taken"),
        (&stranger, 3, "e5", 403, "no seat"),
        (&server.client(), 3, "e5", 403, "only a player"),
    ] {
        assert_says(&table.play(player, ply, text, status)["error"], cause);
    }
    assert_eq!(white.get(&table.route, 200), before);
}

#[test]
fn of_moves_sent_at_once_exactly_one_counts() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let try_to_play = |point| {
        let [white, _] = table.players(&server);
        let body = json!({"ply": 1, "move": point}).to_string();
        let reply = white.send("POST", &format!("{}/moves", table.route), &body);
        reply.status().is_success().then_some(point)
    };
    let points = ["a5", "c5", "e5", "a3", "e3", "a1"];
    let answers = thread::scope(|scope| {
        let senders = points.map(|point| scope.spawn(move || try_to_play(point)));
        senders.map(|sender| sender.join().unwrap())
    });
    let accepted: Vec<_> = answers.into_iter().flatten().collect();
    assert_eq!(accepted.len(), 1);
    assert_eq!(table.state(&server)["game"]["moves"], json!(accepted));
}

#[test]
fn later_visitors_only_watch_and_never_see_a_token() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    let refusal = table.act(&server.client(), "seat", 409);
    assert_says(&refusal["error"], "you can watch");
    assert_eq!(table.act(&black, "seat", 200), table.tickets[1]);

    let mut states = server.client().follow(&table.route);
    assert_eq!(states.next().unwrap()["black"], "Bo");
    table.play(&white, 1, "a5", 200);
    let state = states.next().unwrap();
    assert_eq!(state["game"]["moves"], json!(["a5"]));
    for ticket in &table.tickets {
        let token = ticket["token"].as_str().unwrap();
        assert!(!state.to_string().contains(token));
    }
}

#[test]
fn an_acknowledged_move_survives_a_kill() {
    let (mut server, home) = serve(&[]);
    let table = Table::new(&server);
    for (ply, text) in (1..).zip(["a5", "a1", "c5", "c1", "e5xa1"]) {
        let mover = &table.players(&server)[(ply - 1) % 2];
        let acknowledged = table.play(mover, ply, text, 200);
        drop(server);
        server = serve_at(&home, &[]);
        assert_eq!(table.state(&server), acknowledged);
    }
}

#[test]
fn a_draw_needs_both_and_lapses_when_the_other_moves() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    table.act(&white, "draw", 200);
    let offered_twice = table.act(&white, "draw", 200);
    assert_eq!(offered_twice["game"]["result"], Value::Null);
    assert_eq!(table.play(&white, 1, "a5", 200)["offer"], "white");
    assert_eq!(table.play(&black, 2, "a1", 200)["offer"], Value::Null);
    table.act(&black, "draw", 200);
    assert_eq!(table.refuse(&white)["offer"], Value::Null);
    table.act(&white, "draw", 200);
    let agreed = table.act(&black, "draw", 200);
    assert_eq!(agreed["game"]["result"]["score"], "1/2-1/2");
    let refusal = table.play(&white, 3, "c5", 409);
    assert_says(&refusal["error"], "the game is over");
}

#[test]
fn a_declined_offer_is_told_until_its_maker_moves_and_a_withdrawn_one_is_not() {
    let (server, home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    table.act(&white, "draw", 200);
    assert_eq!(table.refuse(&white)["declined"], Value::Null);
    table.act(&white, "draw", 200);
    assert_eq!(table.refuse(&black)["declined"], "white");
    assert_eq!(table.play(&white, 1, "a5", 200)["declined"], Value::Null);
    table.act(&white, "draw", 200);
    assert_eq!(table.play(&black, 2, "a1", 200)["declined"], "white");
    assert_eq!(table.act(&white, "resign", 200)["declined"], Value::Null);
    table.act(&black, "rematch", 200);
    table.refuse(&white);
    drop(server);
    assert_eq!(table.state(&serve_at(&home, &[]))["declined"], "black");
}

#[test]
fn a_players_seats_are_listed_with_the_rematches_that_followed() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    table.act(&black, "resign", 200);
    table.act(&white, "rematch", 200);
    let next = table.act(&black, "rematch", 200)["rematch"].clone();

    let ticket = &table.tickets[0];
    let token = &ticket["token"];
    let client = server.client();
    let list = |seats: Value, status| client.post("/api/seats", json!({"seats": seats}), status);
    let unknown_game = json!({"id": "none", "token": token});
    let wrong_token = json!({"id": next, "token": "0".repeat(32)});
    let strays = json!([unknown_game, wrong_token]);
    assert_eq!(list(strays, 200), json!({"seats": []}));

    let listed = list(json!([ticket, ticket]), 200);
    let seats = items(&listed["seats"]);
    assert_eq!(seats.len(), 2);
    for (id, colour, score) in [
        (&ticket["id"], "white", Some("1-0")),
        (&next, "black", None),
    ] {
        let seat = seats.iter().find(|seat| seat["id"] == *id).unwrap();
        assert_eq!(seat["colour"], colour);
        assert_eq!(seat["opponent"], "Bo");
        assert_eq!(seat["turn"], "white");
        assert_eq!(seat["result"]["score"], json!(score));
        assert_eq!(seat["token"], *token);
    }
    list(json!(vec![ticket; 1001]), 413);
}

#[test]
fn a_rematch_follows_the_end_once_and_exchanges_the_colours() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    table.act(&white, "rematch", 409);
    // An offer of a draw must not turn into one of a rematch.
    table.act(&black, "draw", 200);
    let result = &table.act(&black, "resign", 200)["game"]["result"];
    assert_eq!(
        *result,
        json!({"score": "1-0", "reason": "Black resigned", "ending": "resignation"})
    );
    table.act(&white, "resign", 409);
    assert_eq!(table.act(&white, "rematch", 200)["rematch"], Value::Null);
    let id = table.act(&black, "rematch", 200)["rematch"].clone();
    for player in [&white, &black] {
        assert_eq!(table.act(player, "rematch", 200)["rematch"], id);
    }
    let route = route_of(&json!({"id": id}));
    assert_eq!(black.get(&format!("{route}/seat"), 200)["colour"], "white");
    let rematch = black.get(&route, 200);
    assert_eq!(rematch["game"]["position"], ".../.../..../.../... w 6 6");
}
