//! The coach's routes.

use super::{assert_says, serve};
use serde_json::json;

#[test]
fn a_mistake_goes_from_a_summary_to_the_progress_and_is_put_right() {
    let (server, _home) = serve(&["--men", "6"]);
    let client = server.client();
    let position = ".W./BB./..../.../.W. w 4 4";
    assert_eq!(
        client.post("/api/why", json!({"position": position, "move": "e1"}), 200)["idea"],
        "open-mill"
    );
    assert_eq!(
        client.post("/api/book", json!({"position": position}), 200)["move"],
        "d4"
    );

    let add = |summary| {
        client.post(
            "/api/summary",
            json!({"position": position, "moves": "e1", "side": "white", "summary": summary}),
            200,
        )
    };
    let summary = add(add(json!(null)));
    assert_eq!(
        (&summary["games"], &summary["repeats"][0]["count"]),
        (&json!(2), &json!(2))
    );

    let progress = &client.post(
        "/api/progress",
        json!({"today": 5, "mistakes": summary["mistakes"]}),
        200,
    )["progress"];
    let exercise = &client.post(
        "/api/exercise",
        json!({"course": "mistakes", "today": 5, "progress": progress}),
        200,
    )["exercise"];
    let attempt = |play, status| {
        client.post(
            "/api/attempt",
            json!({"exercise": exercise, "move": play}),
            status,
        )
    };
    assert_eq!(
        [&attempt("e1", 200)["status"], &attempt("d4", 200)["status"]],
        ["slip", "solved"]
    );
    assert_says(&attempt("c5", 400)["error"], "c5");

    let done = client.post(
        "/api/progress",
        json!({"today": 5, "progress": progress, "exercise": exercise, "solved": true}),
        200,
    );
    let none = client.post(
        "/api/exercise",
        json!({"course": "mistakes", "today": 5, "progress": done["progress"]}),
        422,
    );
    assert_says(&none["error"], "comes back in 1 day");
    assert_says(
        &client.post("/api/why", json!({"men": 9, "move": "d2"}), 422)["error"],
        "merels solve",
    );
    assert_says(
        &client.post(
            "/api/progress",
            json!({"today": 5, "progress": {"version": 2}}),
            400,
        )["error"],
        "newer",
    );
}
