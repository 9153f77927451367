//! The server's addresses, and the sites that may call it.

use super::client::Client;
use super::{assert_says, serve};
use serde_json::{Value, json};

const ALLOWED: &str = "access-control-allow-origin";
const POLICY: &str = "content-security-policy";

/// A header of the reply to a `GET`.
#[track_caller]
fn header(client: &Client, route: &str, name: &str) -> String {
    let reply = client.send("GET", route, "");
    reply.headers()[name].to_str().unwrap().to_owned()
}

#[test]
fn the_page_has_a_policy_and_by_default_no_shared_address() {
    let (server, _home) = serve(&[]);
    let client = server.client();
    assert!(server.url.starts_with("http://127.0.0.1:"));
    assert_eq!(
        header(&client, "/", "content-type"),
        "text/html; charset=utf-8"
    );
    assert!(header(&client, "/", POLICY).starts_with("default-src 'none'"));
    assert_eq!(client.get("/api/info", 200)["shared_url"], Value::Null);
}

#[test]
fn only_the_sites_that_are_named_may_call() {
    let (server, _home) = serve(&["--allow-origin", "https://Friendly.example:443/"]);
    let from = |origin| server.client().with_header("origin", origin);
    let refusal = from("https://other.example").post("/api/games", json!({}), 403);
    assert_says(&refusal["error"], "--allow-origin");
    from(&server.url).post("/api/games", json!({}), 201);

    let friendly = from("https://friendly.example");
    let friendly = friendly.with_header("access-control-request-method", "POST");
    for (method, route) in [
        ("OPTIONS", "/api/probe"),
        ("GET", "/api/info"),
        ("GET", "/api/analyze?men=1"),
    ] {
        let reply = friendly.send(method, route, "");
        assert_eq!(reply.headers()[ALLOWED], "https://friendly.example");
    }
}

#[test]
fn a_star_lets_every_site_call() {
    let (server, _home) = serve(&["--allow-origin", "*"]);
    let other = server
        .client()
        .with_header("origin", "https://other.example");
    assert_eq!(header(&other, "/api/info", ALLOWED), "*");
}

#[test]
fn a_public_url_adds_its_name_and_path() {
    let (server, _home) = serve(&["--public-url", "https://games.example/board/mill"]);
    let named = |host| server.client().with_header("host", host);
    let refusal = named("other.example").get("/api/info", 403);
    assert_says(&refusal["error"], "--public-url");
    for (host, route) in [
        ("localhost:1", "/api/info"),
        ("games.example", "/board/mill/api/info"),
    ] {
        let info = named(host).get(route, 200);
        assert_eq!(info["shared_url"], "https://games.example/board/mill/");
    }

    let from_here = named("games.example").with_header("origin", &server.url);
    assert_eq!(header(&from_here, "/api/info", ALLOWED), server.url);
    let policy = header(&from_here, "/api/info", POLICY);
    let allows_calls = policy.contains("connect-src 'self' https://games.example;");
    assert!(allows_calls, "{policy}");

    let client = server.client();
    assert_eq!(header(&client, "/board/mill", "location"), "/board/mill/");
    assert_eq!(client.send("GET", "/board/mill/", "").status(), 200);
    let refusal = client.get("/board/mill/api/games/none", 404);
    assert_says(&refusal["error"], "no such game");
}
