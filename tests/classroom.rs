//! Sheets, plain diagrams, and puzzles from files.

use crate::support::{run, without_tables};
use serde_json::{Value, json};

const SIX: [&str; 6] = ["puzzles", "--men", "6", "--seed", "4", "--count=7"];

/// Proves the puzzles of a file, and gives the messages.
fn prove(bytes: impl AsRef<[u8]>, status: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles.json");
    std::fs::write(&path, bytes).unwrap();
    let mut command = without_tables();
    command.env("MERELS_PROGRESS", folder.path().join("progress.json"));
    run(command.args(["train", "--puzzles"]).arg(path), status).1
}

#[test]
fn a_sheet_has_the_puzzles_of_the_list_and_their_solutions_apart() {
    let listed: Vec<Value> =
        serde_json::from_str(&run(without_tables().args(SIX).arg("--json"), 0).0).unwrap();
    let (html, notes) = run(
        without_tables()
            .args(SIX)
            .args(["--sheet", "--site", "https://example.org/mill"]),
        0,
    );
    let pages: Vec<_> = html.split("<div class=\"paper\">").skip(1).collect();
    let diagrams: Vec<_> = pages
        .iter()
        .map(|page| page.matches("<svg").count())
        .collect();
    assert_eq!(diagrams, [6, 1, 0]);
    for (nth, puzzle) in listed.iter().enumerate() {
        let position = puzzle["position"].as_str().unwrap();
        assert!(pages[nth / 6].contains(&format!("<title>{position}</title>")));
        assert!(pages[2].contains(&format!("<b>{}", puzzle["solution"][0].as_str().unwrap())));
        assert!(notes.contains(&format!("exercise=puzzle_{}", position.replace(' ', "+"))));
    }
    assert!(
        notes.contains("https://example.org/mill/#/train?exercise="),
        "{notes}"
    );
}

#[test]
fn a_sheet_of_nine_men_and_a_plain_diagram_need_no_tables() {
    let (html, notes) = run(
        without_tables().args(["puzzles", "--sheet", "--theme", "room"]),
        0,
    );
    assert_eq!(html.matches("<svg").count(), 6);
    assert!(
        notes.contains("the puzzles that come with merels"),
        "{notes}"
    );
    let (svg, notes) = run(
        without_tables().args(["analyze", "--moves", "d2", "--svg", "--no-values"]),
        0,
    );
    assert!(
        svg.contains(">Black to move<") && !svg.contains("draw") && notes.is_empty(),
        "{svg}"
    );
}

#[test]
fn our_own_puzzles_are_proved_however_the_file_was_saved() {
    let text = run(without_tables().args(SIX).arg("--json"), 0).0;
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &utf16] {
        assert!(prove(bytes, 0).contains("7 of 7 puzzles proved"));
    }
    let mut puzzles: Value = serde_json::from_str(&text).unwrap();
    puzzles[1]["goal"] = json!(if puzzles[1]["goal"] == "win" {
        "draw"
    } else {
        "win"
    });
    puzzles[2]["solution"] = json!(["z9"]);
    let messages = prove(puzzles.to_string(), 2);
    for expected in [
        "puzzle 2 is left out: it is set as a",
        "puzzle 3 is left out: ply 1",
        "5 of 7",
    ] {
        assert!(messages.contains(expected), "{messages}");
    }
    assert!(prove("1. d2 d6", 2).contains("neither a puzzle pack"));
    assert!(prove("[]", 2).contains("holds no puzzles"));
}

#[test]
fn a_pack_of_sanmills_is_read_with_its_captures_apart_and_its_rules() {
    // White flies to d7, closes a mill and leaves Black two men.
    let puzzle = |rules: &str, moves: [&str; 2]| {
        json!({
            "category": "winGame",
            "initialPosition": "O*******/**@*@*@*/*O*****O w m s 3 0 3 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes",
            "ruleVariantId": rules,
            "solutions": [{ "isOptimal": true, "moves": moves.map(|text| json!({ "notation": text })) }],
        })
    };
    let pack = json!({ "formatVersion": "1.0", "puzzles": [
        puzzle("standard_9mm", ["d5-d7", "xf4"]),
        puzzle("dooz", ["d5-d7", "xf4"]),
        puzzle("standard_9mm", ["d5-d6", "xf4"]),
    ]});
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pack.sanmill_puzzles");
    std::fs::write(&path, pack.to_string()).unwrap();
    let tables = concat!(env!("CARGO_MANIFEST_DIR"), "/../probe/data");
    let mut command = crate::support::merels(tables.as_ref());
    command.env("MERELS_PROGRESS", folder.path().join("progress.json"));
    let (_, messages) = run(command.args(["train", "--puzzles"]).arg(path), 2);
    for expected in [
        "puzzle 2 is left out: merels does not have its rules",
        "puzzle 3 is left out: ply 1",
        "1 of 3",
    ] {
        assert!(messages.contains(expected), "{messages}");
    }
}
