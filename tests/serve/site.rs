use super::{assert_says, serve};
use serde_json::{Value, json};

#[test]
fn the_page_has_a_policy_and_by_default_no_shared_address() {
    let (server, _home) = serve(&[]);
    assert!(server.url.starts_with("http://127.0.0.1:"));
    let page = server.client().send("GET", "/", "");
    assert_eq!(page.headers()["content-type"], "text/html; charset=utf-8");
    assert!(
        page.headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'none'")
    );
    assert_eq!(
        server.client().get("/api/info", 200)["shared_url"],
        Value::Null
    );
}

#[test]
fn only_the_sites_that_are_named_may_call() {
    let (server, _home) = serve(&["--allow-origin", "https://Friendly.example:443/"]);
    let from = |origin| server.client().with_header("origin", origin);
    assert_says(
        &from("https://other.example").post("/api/games", json!({}), 403)["error"],
        "--allow-origin",
    );
    from(&server.url).post("/api/games", json!({}), 201);

    let friendly =
        from("https://friendly.example").with_header("access-control-request-method", "POST");
    for (method, route) in [
        ("OPTIONS", "/api/probe"),
        ("GET", "/api/info"),
        ("GET", "/api/analyze?men=1"),
    ] {
        assert_eq!(
            friendly.send(method, route, "").headers()["access-control-allow-origin"],
            "https://friendly.example"
        );
    }
}

#[test]
fn a_star_lets_every_site_call() {
    let (server, _home) = serve(&["--allow-origin", "*"]);
    let reply = server
        .client()
        .with_header("origin", "https://other.example")
        .send("GET", "/api/info", "");
    assert_eq!(reply.headers()["access-control-allow-origin"], "*");
}

#[test]
fn a_public_url_adds_its_name_and_path() {
    let (server, _home) = serve(&["--public-url", "https://games.example/board/mill"]);
    let named = |host| server.client().with_header("host", host);
    assert_says(
        &named("other.example").get("/api/info", 403)["error"],
        "--public-url",
    );
    for (host, route) in [
        ("localhost:1", "/api/info"),
        ("games.example", "/board/mill/api/info"),
    ] {
        assert_eq!(
            named(host).get(route, 200)["shared_url"],
            "https://games.example/board/mill/"
        );
    }
    let client = server.client();
    let from_here = named("games.example")
        .with_header("origin", &server.url)
        .send("GET", "/api/info", "");
    assert_eq!(
        from_here.headers()["access-control-allow-origin"],
        server.url
    );
    let policy = from_here.headers()["content-security-policy"]
        .to_str()
        .unwrap();
    assert!(
        policy.contains("connect-src 'self' https://games.example;"),
        "{policy}"
    );
    assert_eq!(
        client.send("GET", "/board/mill", "").headers()["location"],
        "/board/mill/"
    );
    assert_eq!(client.send("GET", "/board/mill/", "").status(), 200);
    assert_says(
        &client.get("/board/mill/api/games/none", 404)["error"],
        "no such game",
    );
}
