use super::client::{Client, Server, route_of};
use super::{assert_says, serve, serve_at};
use serde_json::{Value, json};

/// A game of six men that both players have joined.
struct Table {
    route: String,
    tickets: [Value; 2],
}

impl Table {
    fn new(server: &Server) -> Self {
        let white = server.client().post(
            "/api/games",
            json!({"men": 6, "colour": "white", "name": "Ann"}),
            201,
        );
        let route = route_of(&white);
        let black = server
            .client()
            .post(&format!("{route}/seat"), json!({"name": "Bo"}), 200);
        Self {
            route,
            tickets: [white, black],
        }
    }

    fn players(&self, server: &Server) -> [Client; 2] {
        self.tickets
            .each_ref()
            .map(|ticket| server.client().seated(ticket))
    }

    #[track_caller]
    fn play(&self, player: &Client, ply: usize, text: &str, status: u16) -> Value {
        player.post(
            &format!("{}/moves", self.route),
            json!({"ply": ply, "move": text}),
            status,
        )
    }

    #[track_caller]
    fn act(&self, player: &Client, action: &str, status: u16) -> Value {
        player.post(&format!("{}/{action}", self.route), json!({}), status)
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
    let send = |point| {
        let body = json!({"ply": 1, "move": point}).to_string();
        table.players(&server)[0]
            .send("POST", &format!("{}/moves", table.route), &body)
            .status()
            .is_success()
    };
    let accepted: Vec<_> = std::thread::scope(|scope| {
        let sent = ["a5", "c5", "e5", "a3", "e3", "a1"]
            .map(|point| scope.spawn(move || send(point).then_some(point)));
        sent.into_iter()
            .filter_map(|thread| thread.join().unwrap())
            .collect()
    });
    assert_eq!(accepted.len(), 1);
    assert_eq!(
        server.client().get(&table.route, 200)["game"]["moves"],
        json!(accepted)
    );
}

#[test]
fn later_visitors_only_watch_and_never_see_a_token() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    assert_says(
        &table.act(&server.client(), "seat", 409)["error"],
        "you can watch",
    );
    assert_eq!(table.act(&black, "seat", 200), table.tickets[1]);

    let mut states = server.client().follow(&table.route);
    assert_eq!(states.next().unwrap()["black"], "Bo");
    table.play(&white, 1, "a5", 200);
    let state = states.next().unwrap();
    assert_eq!(state["game"]["moves"], json!(["a5"]));
    assert!(table.tickets.iter().all(|ticket| {
        !state
            .to_string()
            .contains(ticket["token"].as_str().unwrap())
    }));
}

#[test]
fn an_acknowledged_move_survives_a_kill() {
    let (mut server, home) = serve(&[]);
    let table = Table::new(&server);
    for (ply, text) in (1..).zip(["a5", "a1", "c5", "c1", "e5xa1"]) {
        let acknowledged = table.play(&table.players(&server)[(ply - 1) % 2], ply, text, 200);
        drop(server);
        server = serve_at(&home, &[]);
        assert_eq!(server.client().get(&table.route, 200), acknowledged);
    }
}

#[test]
fn a_draw_needs_both_and_lapses_when_the_other_moves() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    table.act(&white, "draw", 200);
    assert_eq!(
        table.act(&white, "draw", 200)["game"]["result"],
        Value::Null
    );
    assert_eq!(table.play(&white, 1, "a5", 200)["offer"], "white");
    assert_eq!(table.play(&black, 2, "a1", 200)["offer"], Value::Null);
    table.act(&black, "draw", 200);
    assert_eq!(
        white.json("DELETE", &format!("{}/offer", table.route), "", 200)["offer"],
        Value::Null
    );
    table.act(&white, "draw", 200);
    assert_eq!(
        table.act(&black, "draw", 200)["game"]["result"]["score"],
        "1/2-1/2"
    );
    assert_says(
        &table.play(&white, 3, "c5", 409)["error"],
        "the game is over",
    );
}

#[test]
fn a_declined_offer_is_told_until_its_maker_moves_and_a_withdrawn_one_is_not() {
    let (server, home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    let refuse =
        |player: &Client| player.json("DELETE", &format!("{}/offer", table.route), "", 200);
    table.act(&white, "draw", 200);
    assert_eq!(refuse(&white)["declined"], Value::Null);
    table.act(&white, "draw", 200);
    assert_eq!(refuse(&black)["declined"], "white");
    assert_eq!(table.play(&white, 1, "a5", 200)["declined"], Value::Null);
    table.act(&white, "draw", 200);
    assert_eq!(table.play(&black, 2, "a1", 200)["declined"], "white");
    assert_eq!(table.act(&white, "resign", 200)["declined"], Value::Null);
    table.act(&black, "rematch", 200);
    refuse(&white);
    drop(server);
    assert_eq!(
        serve_at(&home, &[]).client().get(&table.route, 200)["declined"],
        "black"
    );
}

#[test]
fn a_players_seats_are_listed_with_the_rematches_that_followed() {
    let (server, _home) = serve(&[]);
    let table = Table::new(&server);
    let [white, black] = table.players(&server);
    table.act(&black, "resign", 200);
    table.act(&white, "rematch", 200);
    let next = table.act(&black, "rematch", 200)["rematch"].clone();

    let Table {
        tickets: [ticket, _],
        ..
    } = table;
    let strays = [
        json!({"id": "none", "token": ticket["token"]}),
        json!({"id": next, "token": "0".repeat(32)}),
    ];
    let list = |seats: Value, status| {
        server
            .client()
            .post("/api/seats", json!({"seats": seats}), status)
    };
    assert_eq!(list(json!(strays), 200), json!({"seats": []}));
    let listed = list(json!([ticket, ticket]), 200);
    let seats = listed["seats"].as_array().unwrap();
    let brief = |id: &Value| {
        let seat = seats.iter().find(|seat| seat["id"] == *id).unwrap();
        json!([
            seat["colour"],
            seat["opponent"],
            seat["turn"],
            seat["result"]["score"],
            seat["token"]
        ])
    };
    assert_eq!(seats.len(), 2);
    assert_eq!(
        brief(&ticket["id"]),
        json!(["white", "Bo", "white", "1-0", ticket["token"]])
    );
    assert_eq!(
        brief(&next),
        json!(["black", "Bo", "white", null, ticket["token"]])
    );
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
    assert_eq!(
        table.act(&black, "resign", 200)["game"]["result"],
        json!({"score": "1-0", "reason": "Black resigned"})
    );
    table.act(&white, "resign", 409);
    assert_eq!(table.act(&white, "rematch", 200)["rematch"], Value::Null);
    let id = table.act(&black, "rematch", 200)["rematch"].clone();
    for player in [&white, &black] {
        assert_eq!(table.act(player, "rematch", 200)["rematch"], id);
    }
    let route = route_of(&json!({"id": id}));
    assert_eq!(black.get(&format!("{route}/seat"), 200)["colour"], "white");
    assert_eq!(
        black.get(&route, 200)["game"]["position"],
        ".../.../..../.../... w 6 6"
    );
}

#[test]
fn two_servers_with_one_home_both_host_games() {
    let (first, home) = serve(&[]);
    let second = serve_at(&home, &[]);
    for server in [&first, &second] {
        assert_eq!(
            server.client().get(&Table::new(server).route, 200)["white"],
            "Ann"
        );
    }
    assert!(!home.path().join("tables").exists());
}

#[test]
fn without_a_place_for_games_the_rest_is_still_served() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let server = Server::start(&mut Server::command(
        std::path::Path::new("no tables"),
        file.path(),
    ));
    assert_says(
        &server.client().post("/api/games", json!({}), 503)["error"],
        "--games",
    );
    assert_eq!(server.client().get("/api/analyze", 200)["value"], "unknown");
}

#[test]
fn a_file_that_is_no_database_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("notes.txt");
    std::fs::write(&file, "my notes").unwrap();
    let output = Server::command(home.path(), home.path())
        .arg("--games")
        .arg(&file)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot keep games in"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "my notes");
}
