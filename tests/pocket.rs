//! Pocket tables of six men, without any depths, against the tables that they were packed from.

use crate::support::{merels, run, solved};
use merels_play::{Level, Player, Review};
use merels_probe::{Game, Metric, Outcome, Position, Rules, Tablebase, Value};
use merels_tables::{Grid, Material, Score, Store, TableSet, encode};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, sync::LazyLock};
use tempfile::TempDir;

struct Folders {
    tables: PathBuf,
    pocket: PathBuf,
}

static SIX: LazyLock<Folders> = LazyLock::new(|| {
    let tables = emptied_folder("six tables");
    let pocket = emptied_folder("six pocket");
    run(merels(&tables).args(["solve", "--men=6"]), 0);
    pack(&tables, &pocket, &[]);
    Folders { tables, pocket }
});

/// A folder under the build's, without what an earlier run has left there.
fn emptied_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    folder
}

fn pack(tables: &Path, out: &Path, more: &[&str]) -> String {
    let mut command = merels(tables);
    command.args(["pack", "--men=6", "--depths=0", "--out"]);
    run(command.arg(out).args(more), 0).0
}

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder.join("six")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.strip_prefix(folder).unwrap().to_owned();
        files.insert(name, fs::read(&path).unwrap());
    }
    files
}

fn copy(folders: &[&Path]) -> TempDir {
    let copy = TempDir::new().unwrap();
    fs::create_dir(copy.path().join("six")).unwrap();
    for (path, bytes) in folders.iter().flat_map(|folder| files(folder)) {
        fs::write(copy.path().join(path), bytes).unwrap();
    }
    copy
}

/// Seeded games of random moves.
fn games(count: u64) -> impl Iterator<Item = Game> {
    (0..count).map(|seed| {
        let mut game = Game::new(Position::start(Rules::SIX));
        let mut dice = fastrand::Rng::with_seed(seed);
        while game.ending().is_none() && game.moves().len() < 30 {
            game.play(*dice.choice(game.position().moves().iter()).unwrap())
                .unwrap();
        }
        game
    })
}

fn positions() -> Vec<Position> {
    games(40)
        .flat_map(|game| game.positions().to_vec())
        .collect()
}

#[test]
fn has_every_outcome_and_guesses_no_depth() {
    let tables = Tablebase::open(&SIX.tables);
    let whole = files(&SIX.pocket);
    // Tables of which only some have their depths must not pass a slower win off as the fastest.
    let mut mixed = files(&SIX.tables)
        .into_values()
        .filter(|bytes| bytes.len() > 100)
        .step_by(2)
        .collect::<Vec<_>>();
    mixed.extend(whole.values().cloned());
    let whole = Tablebase::from_bytes(whole.into_values()).unwrap();
    let mixed = Tablebase::from_bytes(mixed).unwrap();
    for pocket in [
        Tablebase::open(&SIX.pocket).with_cache_limit(0),
        whole,
        mixed,
    ] {
        let mut without_depth = 0;
        for position in positions() {
            let expected = tables.value(&position, Metric::ToEnd).unwrap();
            let ranked = pocket.moves(&position, Metric::ToEnd).unwrap();
            let by_moves = ranked
                .iter()
                .map(|ranked| ranked.value)
                .reduce(Value::or)
                .unwrap_or(expected);
            let verdict = pocket
                .judge(Metric::ToEnd)
                .verdict(&Game::new(position.without_clock()))
                .unwrap();
            assert_eq!(
                verdict.outcome(),
                Some(tables.result(&position.without_clock()).unwrap().outcome()),
                "{position}"
            );
            let mut at = position;
            let mut outcome = expected.outcome();
            for next in pocket.prober(Metric::ToEnd).line(&position).unwrap() {
                at = at.after(next);
                outcome = !outcome;
                assert_eq!(
                    tables.value(&at, Metric::ToEnd).unwrap().outcome(),
                    outcome,
                    "the line from {position}"
                );
            }
            let best = pocket.prober(Metric::ToEnd).best_move(&position).unwrap();
            let kept = best.map(|best| {
                tables
                    .prober(Metric::ToEnd)
                    .value_of_move(&position, best)
                    .unwrap()
                    .outcome()
            });
            assert_eq!(
                kept,
                position.ending().is_none().then_some(expected.outcome()),
                "{position}"
            );
            for found in [pocket.value(&position, Metric::ToEnd).unwrap(), by_moves] {
                let is_right = found == expected
                    || (found.lacks_depth() && found.outcome() == expected.outcome());
                assert!(is_right, "{position}: {found}, and not {expected}");
                without_depth += usize::from(found.lacks_depth());
            }
        }
        assert!(without_depth > 100);
    }
}

#[test]
fn the_commands_leave_the_depth_out_unless_the_tables_are_there_too() {
    let tables = Tablebase::open(&SIX.tables);
    let is_deep = |at: &Position| match tables.value(at, Metric::ToEnd) {
        Ok(Value::Win(depth)) => depth.plies() == 9,
        _ => false,
    };
    let won = positions()
        .into_iter()
        .find(is_deep)
        .unwrap()
        .without_clock()
        .to_string();
    let probe = |folder: &Path| run(merels(folder).arg("probe").write_stdin(won.clone()), 0).0;
    assert_eq!(probe(&SIX.pocket), format!("{won}\twin\t\n"));
    assert_eq!(
        probe(copy(&[&SIX.tables, &SIX.pocket]).path()),
        format!("{won}\twin\t9\n")
    );

    let analysis = run(merels(&SIX.pocket).args(["analyze", "--json", &won]), 0).0;
    let analysis: serde_json::Value = serde_json::from_str(&analysis).unwrap();
    assert!(
        analysis["value"] == "win"
            && analysis["plies"].is_null()
            && analysis["moves"][0]["plies"].is_null()
    );
    let stats = |folder| run(merels(folder).args(["stats", "--men=6", "--tsv"]), 0).0;
    assert_eq!(stats(&SIX.pocket), stats(&SIX.tables));
}

#[test]
fn a_pocket_without_its_clock_tables_says_what_it_cannot_tell() {
    let is_part = |(path, _): &(PathBuf, Vec<u8>)| path.extension().unwrap() == "pocket";
    let pocket = Tablebase::from_bytes(
        files(&SIX.pocket)
            .into_iter()
            .filter(is_part)
            .map(|(_, bytes)| bytes),
    )
    .unwrap();
    let slow: Position = "WBW/BWW/.BWB/..B/.W. w 0 0".parse().unwrap();
    assert_eq!(
        pocket.result(&slow).unwrap_err().cure().unwrap(),
        "merels pack --men 6 --out DIR"
    );
    assert_eq!(
        pocket.judgement(&slow.into()).unwrap().verdict.to_string(),
        "unknown (win or draw)"
    );
    let unclocked = Position::parse(&slow.to_string(), Rules::SIX.without_clock()).unwrap();
    assert_eq!(pocket.result(&unclocked).unwrap().to_string(), "win");
}

#[test]
fn review_marks_the_same_mistakes() {
    let tables = Tablebase::open(&SIX.tables);
    let pocket = Tablebase::open(&SIX.pocket);
    let marks = |tables, game: &Game| -> Vec<_> {
        Review::new(tables, game, Metric::ToEnd)
            .unwrap()
            .plies
            .iter()
            .map(|ply| (ply.mistake(), ply.mark()))
            .collect()
    };
    let mut mistakes = 0;
    for game in games(15) {
        let expected = marks(&tables, &game);
        mistakes += expected
            .iter()
            .filter(|(mistake, _)| mistake.is_some())
            .count();
        assert_eq!(marks(&pocket, &game), expected);
    }
    assert!(mistakes > 30);
}

#[test]
fn master_wins_without_depths_against_the_best_defence() {
    let tables = Tablebase::open(&SIX.tables);
    let pocket = Tablebase::open(&SIX.pocket);
    let master = Player::new(Level::Master).with_seed(1);
    let value = |position: &Position| tables.value(position, Metric::ToEnd).unwrap();
    let mut wins: Vec<_> = positions()
        .into_iter()
        .filter(|at| value(at).outcome() == Outcome::Win)
        .collect();
    wins.sort_by_key(value);
    for &start in &wins[..8] {
        let mut game = Game::new(start.without_clock());
        while let Some(choice) = master.choose(&pocket, &game, &false.into()) {
            assert_eq!(choice.level, Level::Master);
            game.play(choice.play).unwrap();
            tables
                .best_move(&game)
                .unwrap()
                .into_iter()
                .for_each(|best| game.play(best).unwrap());
        }
        assert_eq!(
            game.ending().unwrap().winner(),
            Some(start.turn()),
            "{start}, a {}",
            value(&start)
        );
    }
}

#[test]
fn damage_is_named_and_packing_again_mends_it_with_the_same_bytes() {
    let pocket = copy(&[&SIX.pocket]);
    let cut = pocket.path().join("six/5v4.0.pocket");
    let flipped = pocket.path().join("six/5v5.0.pocket");
    fs::write(&cut, &fs::read(&cut).unwrap()[..1000]).unwrap();
    let mut bytes = fs::read(&flipped).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&flipped, bytes).unwrap();

    let (_, error) = run(
        merels(pocket.path()).args(["verify", "--men=6", "--quick"]),
        1,
    );
    assert!(
        ["5v4.0.pocket", "5v5.0.pocket", "merels pack --men 6 --out"]
            .iter()
            .all(|part| error.contains(part))
    );
    let (answer, error) = run(
        merels(pocket.path())
            .arg("probe")
            .write_stdin("WWW/W.W/B.B./B.B/... w 0 0"),
        1,
    );
    assert!(
        answer.contains("\terror\t") && error.contains("5v4.0.pocket"),
        "{error}"
    );

    fs::remove_file(pocket.path().join("six/3v3.0.pocket")).unwrap();
    assert!(pack(&SIX.tables, pocket.path(), &["--threads=1"]).starts_with("Wrote 3 of 172 files"));
    assert!(files(pocket.path()) == files(&SIX.pocket));
}

#[test]
fn verify_proves_each_entry_against_the_tables() {
    let (statement, _) = run(
        merels(&SIX.tables)
            .args(["verify", "--men=6", "--pocket"])
            .arg(&SIX.pocket),
        0,
    );
    assert!(
        statement.contains("86 parts of 86 tables") && statement.ends_with("that of its table.\n"),
        "{statement}"
    );
    let (statement, _) = run(merels(&SIX.pocket).args(["verify", "--men=6"]), 0);
    assert!(
        statement.contains("agree with their moves") && !statement.contains("Proved"),
        "{statement}"
    );

    // The pocket of a table in which one loss has become a draw.
    let id = TableSet {
        rules: Rules::SIX,
        metric: Metric::ToEnd,
    }
    .table(Material::movement(4, 5));
    let table = Store::new(Some(SIX.tables.clone()), 0).open(id).unwrap();
    let wrong = copy(&[&SIX.tables]);
    let mut grid = Grid::new(Rules::SIX.board(), id.material.men()).unwrap();
    table.decode_into(&mut grid, |_, score| score).unwrap();
    grid.set(table.census().deepest(Outcome::Loss).unwrap(), Score::DRAW);
    fs::write(wrong.path().join(id.path()), encode(id, &grid).concat()).unwrap();
    let pocket = copy(&[&SIX.pocket]);
    fs::remove_file(pocket.path().join("six/4v5.0.pocket")).unwrap();
    pack(wrong.path(), pocket.path(), &[]);
    let (_, error) = run(
        merels(&SIX.tables)
            .args(["verify", "--men=6", "--pocket"])
            .arg(pocket.path()),
        1,
    );
    assert!(
        error.contains("4v5.0.pocket is wrong: it stores a draw at")
            && error.contains("not a loss"),
        "{error}"
    );
}

#[test]
fn small_endings_keep_their_depths_and_the_clock_is_refused() {
    let tables = solved(&["--up-to=4"]);
    let out = TempDir::new().unwrap();
    let pack = |more: &[&str], status| {
        run(
            merels(tables.path())
                .args(["pack", "--out"])
                .arg(out.path())
                .args(more),
            status,
        )
    };
    let (summary, advice) = pack(&[], 0);
    assert!(
        summary.contains("has 4 of 117 tables") && summary.contains("4 keep their depths"),
        "{summary}"
    );
    assert!(advice.contains("merels solve") && out.path().join("nine/4v4.merels").exists());
    assert!(pack(&["--clock"], 2).1.contains("leave out --clock"));
    pack(&["--men=12"], 3);
}

#[test]
fn a_search_of_placement_does_not_pass_a_capture_off_as_the_fastest_win() {
    // These are nine men's endings too. Seven against four is too large to keep its depths.
    let game = ["--men=7v4", "--board=9", "--flying", "--clock-limit=none"];
    let tables = solved(&[&game[..], &["--up-to=7"]].concat());
    let out = TempDir::new().unwrap();
    let mut pack = merels(tables.path());
    run(pack.args(["pack", "--out"]).arg(out.path()).args(game), 0);

    let rules = Rules::NINE.without_clock();
    let position = Position::parse("......WBW.W..WWB..B..WW. b 0 1", rules).unwrap();
    let value = |folder: &TempDir| Tablebase::open(folder.path()).result(&position).unwrap();
    assert_eq!(value(&tables).to_string(), "loss in 8 plies");
    assert_eq!(value(&out), Value::without_depth(Outcome::Loss));
}
