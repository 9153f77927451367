//! The words of the server's answers.

use super::{assert_says, serve};
use serde_json::json;

#[test]
fn only_our_own_header_changes_the_language_of_an_answer() {
    let (server, _home) = serve(&[]);
    let refusal = |header, tag| {
        let client = server.client().with_header(header, tag);
        let game = json!({"men": 6, "moves": ["a5", "a5"]});
        client.post("/api/replay", game, 400)["error"].clone()
    };
    assert_says(&refusal("merels-language", "de"), "a5 ist besetzt");
    assert_says(&refusal("merels-language", "fr"), "a5 is taken");
    // Browsers send this unasked, also for programs that read the English.
    assert_says(&refusal("accept-language", "de"), "a5 is taken");
}

#[test]
fn the_page_fetches_one_catalogue() {
    let (server, _home) = serve(&[]);
    let catalogue = server.client().get("/languages/hu.json", 200);
    assert_eq!(catalogue["tag"], "hu");
    assert_eq!(catalogue["entries"]["how-to-play"], "Így kell játszani");
    let missing = server.client().send("GET", "/languages/fr.json", "");
    assert_eq!(missing.status(), 404);
}
