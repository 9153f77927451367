use super::serve;
use crate::support::{merels, run};
use serde_json::Value;

#[test]
fn every_value_in_the_strategy_guide_is_that_of_the_tables() {
    let (server, home) = serve(&[]);
    run(
        merels(&home.path().join("tables")).args(["solve", "--up-to", "4"]),
        0,
    );
    let lessons = server.client().get("/lessons.json", 200);
    assert_eq!(lessons.as_array().unwrap().len(), 5);
    for lesson in lessons.as_array().unwrap() {
        let analysis = server.client().post("/api/analyze", lesson.clone(), 200);
        let fields = |choice: &Value| ["move", "value", "plies"].map(|field| choice[field].clone());
        let moves: Vec<_> = analysis["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(fields)
            .collect();
        let good = &lesson["good"];
        let bad = &lesson["bad"];
        let title = &lesson["title"];
        assert!(
            moves.contains(&fields(good)) && moves.contains(&fields(bad)),
            "{title}: {moves:?}"
        );
        assert_eq!(
            [&good["value"], &good["plies"]],
            [&analysis["value"], &analysis["plies"]],
            "{title}"
        );
        assert_ne!(bad["value"], good["value"], "{title}");
        assert_eq!(analysis["stands"], true, "{title}");
    }
}
