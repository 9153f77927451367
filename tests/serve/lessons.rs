//! The lessons of the page's strategy guide.

use super::{items, serve, solve_up_to};
use serde_json::Value;

fn valued_move(choice: &Value) -> [&Value; 3] {
    [&choice["move"], &choice["value"], &choice["plies"]]
}

#[test]
fn every_value_in_the_strategy_guide_is_that_of_the_tables() {
    let (server, home) = serve(&[]);
    solve_up_to("4", &home);
    let lessons = server.client().get("/lessons.json", 200);
    assert_eq!(items(&lessons).len(), 5);
    for lesson in items(&lessons) {
        let analysis = server.client().post("/api/analyze", lesson.clone(), 200);
        let moves: Vec<_> = items(&analysis["moves"]).iter().map(valued_move).collect();
        let good = &lesson["good"];
        let bad = &lesson["bad"];
        let title = &lesson["title"];
        assert!(moves.contains(&valued_move(good)), "{title}: {moves:?}");
        assert!(moves.contains(&valued_move(bad)), "{title}: {moves:?}");
        assert_eq!(good["value"], analysis["value"], "{title}");
        assert_eq!(good["plies"], analysis["plies"], "{title}");
        assert_ne!(bad["value"], good["value"], "{title}");
        assert_eq!(analysis["stands"], true, "{title}");
    }
}
