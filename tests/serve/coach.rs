//! The coach's routes.

use super::{assert_says, serve};
use serde_json::{Value, json};

/// White must block at d4.
const POSITION: &str = ".W./BB./..../.../.W. w 4 4";

#[test]
fn a_mistake_goes_from_a_summary_to_the_progress_and_is_put_right() {
    let (server, _home) = serve(&["--men", "6"]);
    let client = server.client();
    let why = client.post("/api/why", json!({"position": POSITION, "move": "e1"}), 200);
    assert_eq!(why["idea"], "open-mill");
    let page = client.post("/api/book", json!({"position": POSITION}), 200);
    assert_eq!(page["move"], "d4");
    let refusal = client.post("/api/why", json!({"men": 9, "move": "d2"}), 422);
    assert_says(&refusal["error"], "merels solve");

    let add_game = |summary| {
        let mut game = json!({"position": POSITION, "moves": "e1", "side": "white"});
        game["summary"] = summary;
        client.post("/api/summary", game, 200)
    };
    let summary = add_game(add_game(Value::Null));
    assert_eq!(summary["games"], 2);
    assert_eq!(summary["repeats"][0]["count"], 2);

    let mistakes = json!({"today": 5, "mistakes": summary["mistakes"]});
    let progress = &client.post("/api/progress", mistakes, 200)["progress"];
    let next_exercise = |progress: &Value, status| {
        let wish = json!({"course": "mistakes", "today": 5, "progress": progress});
        client.post("/api/exercise", wish, status)
    };
    let exercise = &next_exercise(progress, 200)["exercise"];
    let attempt = |play, status| {
        let attempt = json!({"exercise": exercise, "move": play});
        client.post("/api/attempt", attempt, status)
    };
    assert_eq!(attempt("e1", 200)["status"], "slip");
    assert_eq!(attempt("d4", 200)["status"], "solved");
    assert_says(&attempt("c5", 400)["error"], "c5");

    let solved = json!({"today": 5, "progress": progress, "exercise": exercise, "solved": true});
    let progress = &client.post("/api/progress", solved, 200)["progress"];
    assert_says(
        &next_exercise(progress, 422)["error"],
        "comes back in 1 day",
    );

    let newer = json!({"today": 5, "progress": {"version": 2}});
    assert_says(&client.post("/api/progress", newer, 400)["error"], "newer");
}
