//! Morabaraba's ban, the endgame clock and a capture for each mill, from the solve to the answer.
//!
//! `data/house-rules` has the answers of another solver, which lists every state of a small game. A
//! row has a position, the moves played from it, the worth of where they lead, and each legal move
//! with its worth. A worth is the result under the clock, and the value and depth without one.

use crate::support::{merels, run, solved, with_six_men, without_tables};
use merels_probe::{Game, Metric, Move, Outcome, Position, Rules, Tablebase, Value};
use merels_rules::NamedRules;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::path::Path;

const SIX_MORABARABA: &str = "six men with flying (no swinging back, 10-ply rule with three men)";

/// Each game of `answers`, with its worth, and that of each move.
fn answers(name: &str, rules: Rules) -> Vec<(Game, String, BTreeMap<Move, String>)> {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../data/house-rules/{name}.tsv"));
    let answer = |row: &str| {
        let cells: Vec<&str> = row.split('\t').collect();
        let mut game = Game::new(Position::parse(cells[0], rules).unwrap());
        game.play_list(cells[1]).unwrap();
        let listed = |word: &str| {
            let (text, worth) = word.split_once('=').unwrap();
            (Move::parse(text, rules.board()).unwrap(), worth.to_owned())
        };
        (
            game,
            cells[2].to_owned(),
            cells[3].split_whitespace().map(listed).collect(),
        )
    };
    std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(answer)
        .collect()
}

fn worth(result: Option<Outcome>, unclocked: Value) -> String {
    let plies = unclocked.depth().map(|depth| depth.plies().to_string());
    format!(
        "{}:{}:{}",
        result.unwrap(),
        unclocked.outcome(),
        plies.unwrap_or_default()
    )
}

fn options(rules: Rules) -> Vec<String> {
    rules
        .flags()
        .split_whitespace()
        .map(str::to_owned)
        .collect()
}

fn assert_known(name: &str, rules: &str, extent: &[&str]) {
    let rules: Rules = rules.parse().unwrap();
    let options = options(rules);
    let options: Vec<&str> = options.iter().map(String::as_str).collect();
    let folder = solved(&[&options, extent].concat());
    let tables = Tablebase::open(folder.path());
    for (game, expected, moves) in answers(name, rules) {
        let position = game.position();
        let judgement = tables.judgement(&game).unwrap();
        let unclocked = tables.value(&position, Metric::ToEnd).unwrap();
        assert_eq!(
            worth(judgement.verdict.outcome(), unclocked),
            expected,
            "{position}"
        );

        let ranked = tables.moves(&position, Metric::ToEnd).unwrap();
        let found = judgement.moves.iter().map(|judged| {
            let unclocked = ranked
                .iter()
                .find(|ranked| ranked.play == judged.play)
                .unwrap();
            (
                judged.play,
                worth(judged.verdict.outcome(), unclocked.value),
            )
        });
        assert_eq!(BTreeMap::from_iter(found), moves, "{position}");
    }
}

#[test]
fn six_men_has_the_known_answers() {
    assert_known("six-morabaraba", SIX_MORABARABA, &[]);
}

#[test]
fn lasker_morris_with_every_house_rule_has_the_known_answers() {
    let rules = "six men with flying (Lasker morris, flying only with an empty hand, \
        a capture for each mill, no swinging back, 40-ply rule, 6-ply rule with three men)";
    assert_known("six-lasker-all", rules, &[]);
}

#[test]
fn twelve_men_has_the_known_answers() {
    let morabaraba = "twelve men with flying (no swinging back, 20-ply rule with three men)";
    assert_known("morabaraba", morabaraba, &["--up-to=5"]);
    let each = "twelve men with flying (a capture for each mill)";
    assert_known("twelve-each-mill", each, &["--up-to=5"]);
}

/// The swings here can follow each other until the game is over. Without bounds and a memo, a search
/// of them does not end in any useful time.
#[test]
#[ignore = "needs the whole tables of Morabaraba, in MERELS_TABLES"]
fn a_run_of_swings_is_valued() {
    let rules = "morabaraba".parse::<NamedRules>().unwrap().rules;
    let tables = Tablebase::open(std::env::var_os("MERELS_TABLES").unwrap());
    let position = Position::parse("BB./.B./BBB/WWB.WW/WWW/BW./BWB w 0 0", rules).unwrap();
    // A loss is an entry, which takes no search.
    let entry = tables.value(&position, Metric::ToEnd).unwrap();
    assert_eq!(entry.to_string(), "loss in 44 plies");
    let late = position.with_clock(91).unwrap();
    let moves = tables.judge(Metric::ToEnd).ranked_moves(&late).unwrap();
    assert_eq!(moves[0].value, entry);
}

#[test]
fn a_pocket_is_proved_and_has_the_same_results() {
    let rules: Rules = SIX_MORABARABA.parse().unwrap();
    let [folder, pocket] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let command = |words: &[&str]| {
        let mut command = merels(folder.path());
        command.args(options(rules)).args(words);
        command
    };
    run(&mut command(&["solve"]), 0);
    run(
        command(&["pack", "--depths=0", "--out"]).arg(pocket.path()),
        0,
    );
    run(command(&["verify", "--pocket"]).arg(pocket.path()), 0);
    let tables = Tablebase::open(pocket.path());
    for (game, expected, _) in answers("six-morabaraba", rules) {
        let result = tables.judgement(&game).unwrap().verdict.outcome().unwrap();
        assert!(expected.starts_with(&format!("{result}:")), "{game}");
    }
}

#[test]
fn solve_gives_the_start_as_json() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |words: &[&str]| -> Json {
        let mut command = merels(folder.path());
        command.args(["solve", "--json"]).args(words);
        serde_json::from_str(&run(&mut command, 0).0).unwrap()
    };
    let start = |json: Json| json!([json["value"], json["plies"]]);
    assert_eq!(
        start(solve(&["--men=5", "--up-to=3"])),
        json!(["unknown", null])
    );
    assert!(solve(&["--men=5", "--plan"])["memory_bytes"].is_u64());
    assert_eq!(start(solve(&["--men=5"])), json!(["draw", null]));

    let handicap = solve(&["--men=6v3"]);
    let (analysis, _) = run(
        merels(folder.path()).args(["analyze", "--json", "--men=6v3"]),
        0,
    );
    assert_eq!(handicap["value"], "win");
    assert_eq!(
        start(handicap),
        start(serde_json::from_str(&analysis).unwrap())
    );
}

#[test]
fn rules_describes_every_option_of_each_game() {
    let (out, _) = run(without_tables().args(["rules", "--json"]), 0);
    let games: Vec<Json> = serde_json::from_str(&out).unwrap();
    let game = games
        .iter()
        .find(|game| game["name"] == "morabaraba")
        .unwrap();
    let options = game["options"].as_array().unwrap();
    assert_eq!(options.len(), merels_rules::RuleOption::ALL.len());
    let ban = options
        .iter()
        .find(|option| option["flag"] == "--swing-back")
        .unwrap();
    assert_eq!(
        (&ban["values"], &ban["value"]),
        (&json!(["free", "banned"]), &json!("banned"))
    );
}

#[test]
fn a_record_under_a_rule_that_we_lack_gets_its_moves_and_no_values() {
    let review = |settings: &str| -> Json {
        let record = format!("PiecesCount = 6\nMayFly = false\n{settings}1. a1 b2 2. c1 c2");
        let mut command = with_six_men();
        let (out, _) = run(
            command.args(["review", "-", "--json"]).write_stdin(record),
            0,
        );
        serde_json::from_str::<Json>(&out).unwrap()[0].take()
    };
    let column = |game: &Json, field: &str| -> Json {
        let plies = game["plies"].as_array().unwrap();
        plies.iter().map(|ply| ply[field].clone()).collect()
    };
    assert_eq!(
        column(&review(""), "after"),
        json!(["draw", "loss", "draw", "loss"])
    );
    let foreign = review("OneTimeUseMill = true\n");
    assert_eq!(column(&foreign, "move"), json!(["a1", "b2", "c1", "c2"]));
    assert_eq!(column(&foreign, "after"), json!(vec!["unknown"; 4]));
    assert!(
        foreign["unknown_rule"]
            .as_str()
            .unwrap()
            .contains("OneTimeUseMill")
    );
}
