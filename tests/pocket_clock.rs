//! What pockets keep of the clock, against the tables that they were packed from.

use crate::support::{merels, run, solved};
use merels_coach::Coach;
use merels_probe::{Game, Metric, Outcome, Position, Rules, Tablebase, Value};
use merels_tables::{ClockNotes, Grid, Material, Score, Store, TableSet, encode_clock, simd::Cpu};
use std::path::{Path, PathBuf};
use std::{fs, sync::LazyLock};

/// Without flying, six men has long squeezes. Its clock is short, so that it spoils some.
const GAME: [&str; 2] = ["--men=6", "--clock-limit=45"];

struct Folders {
    tables: PathBuf,
    pocket: PathBuf,
}

static SIX: LazyLock<Folders> = LazyLock::new(|| {
    let [tables, pocket] = ["short clock tables", "short clock pocket"].map(|name| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&folder);
        folder
    });
    run(merels(&tables).arg("solve").args(GAME), 0);
    pack(&tables, &pocket, &GAME);
    Folders { tables, pocket }
});

fn pack(tables: &Path, out: &Path, game: &[&str]) {
    let mut command = merels(tables);
    run(
        command
            .args(["pack", "--depths=0", "--out"])
            .arg(out)
            .args(game),
        0,
    );
}

fn rules() -> Rules {
    "six men without flying (45-ply rule)".parse().unwrap()
}

/// Positions of so many `men` a side, with White to move, scattered by a seed.
fn scattered(rules: Rules, men: [usize; 2]) -> impl Iterator<Item = Position> {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut cells = ["W".repeat(men[0]), "B".repeat(men[1])]
        .concat()
        .into_bytes();
    cells.resize(rules.board().points().len(), b'.');
    std::iter::repeat_with(move || {
        dice.shuffle(&mut cells);
        Position::parse(&format!("{} w 0 0", str::from_utf8(&cells).unwrap()), rules).unwrap()
    })
}

/// Wins that are more than 12 plies from a capture, with those plies.
fn squeezes(tables: &Tablebase) -> impl Iterator<Item = (Position, usize)> {
    scattered(rules(), [6, 5]).filter_map(|position| {
        match tables.value(&position, Metric::ToCapture).unwrap() {
            Value::Win(depth) if depth.plies() > 12 => Some((position, depth.plies())),
            _ => None,
        }
    })
}

#[test]
fn a_search_within_the_bands_finds_the_very_ply_at_which_the_clock_draws() {
    let tables = Tablebase::open(&SIX.tables);
    let pocket = Tablebase::open(&SIX.pocket);
    let mut longest = 0;
    for (position, plies) in squeezes(&tables).take(200) {
        assert_eq!(
            pocket.moves(&position, Metric::ToCapture).unwrap(),
            tables.moves(&position, Metric::ToCapture).unwrap(),
            "{position}"
        );
        let outcome_at = |clock| {
            pocket
                .result(&position.with_clock(clock).unwrap())
                .unwrap()
                .outcome()
        };
        assert_eq!(
            [outcome_at(45 - plies), outcome_at(46 - plies)],
            [Outcome::Win, Outcome::Draw],
            "{position}"
        );
        longest = longest.max(plies);
    }
    assert!(longest > 26, "{longest}");
}

#[test]
fn best_move_wins_each_squeeze_with_not_a_ply_to_spare() {
    let tables = Tablebase::open(&SIX.tables);
    let pocket = Tablebase::open(&SIX.pocket);
    let mut defender = tables.judge(Metric::ToCapture);
    for (position, plies) in squeezes(&tables).take(60) {
        let mut game = Game::new(position.with_clock(45 - plies).unwrap());
        while let Some(best) = pocket.best_move(&game).unwrap() {
            game.play(best).unwrap();
            if let Some(reply) = defender.best_move(&game).unwrap() {
                game.play(reply).unwrap();
            }
        }
        assert_eq!(
            game.ending().unwrap().winner(),
            Some(position.turn()),
            "{position}"
        );
    }
}

#[test]
fn what_the_clock_spoils_is_counted_and_queried_as_in_the_tables() {
    let output =
        |folder: &Path, command: &[&str]| run(merels(folder).args(command).args(GAME), 0).0;
    let stats = ["stats", "--tsv"];
    assert_eq!(output(&SIX.pocket, &stats), output(&SIX.tables, &stats));
    let classes = ["stats", "--tsv", "--classes"];
    assert_eq!(output(&SIX.pocket, &classes), output(&SIX.tables, &classes));
    let unclocked = run(
        merels(&SIX.tables)
            .args(stats)
            .args(["--men=6", "--clock-limit=none"]),
        0,
    )
    .0;
    assert_ne!(output(&SIX.pocket, &stats), unclocked);
}

#[test]
fn a_loss_without_depths_is_played_on_until_a_man_falls() {
    let pocket = Tablebase::open(&SIX.pocket);
    let mut coach = Coach::new(&pocket);
    let mut without_idea = 0;
    for position in scattered(rules(), [5, 6]).take(400) {
        let game = Game::new(position);
        let moves = pocket.judgement(&game).unwrap().moves;
        let Some(worst) = moves
            .last()
            .filter(|last| last.verdict.outcome() == Some(Outcome::Loss))
        else {
            continue;
        };
        let why = coach.why(&game, worst.play).unwrap();
        if why.idea.is_none() && why.finish.is_none() {
            let ply = why.first_capture.unwrap();
            assert!(
                ply.is_multiple_of(2) && why.line[ply - 1].capture.is_some(),
                "{position}"
            );
            assert!(
                why.text().to_string().contains("wins a man")
                    || why
                        .text()
                        .to_string()
                        .contains(&format!("falls at ply {ply}"))
            );
            without_idea += 1;
        }
    }
    assert!(without_idea > 5, "{without_idea}");
}

#[test]
fn verify_finds_a_loss_in_the_wrong_band() {
    let verify = |pocket: &Path, status| {
        run(
            merels(&SIX.tables)
                .arg("verify")
                .args(GAME)
                .arg("--pocket")
                .arg(pocket),
            status,
        )
    };
    assert!(verify(&SIX.pocket, 0).0.contains("Proved"));

    let id = TableSet {
        rules: rules(),
        metric: Metric::ToCapture,
    }
    .table(Material::movement(5, 6));
    let store = Store::new(Some(SIX.tables.clone()), 0);
    let sound = store.clock_table(id).unwrap();
    let notes: ClockNotes = sound.clock_notes().unwrap().clone();
    let mut grid = Grid::new(rules().board(), id.material.men()).unwrap();
    store.decode_clock(id, &mut grid, |_, score| score).unwrap();
    grid.set(sound.census().deepest(Outcome::Loss).unwrap(), Score(!14));
    let wrong = solved(&GAME);
    let file = encode_clock(Cpu::best(), id, &grid, sound.census().clone(), notes);
    fs::write(wrong.path().join(id.clock_path()), file.concat()).unwrap();
    let pocket = tempfile::tempdir().unwrap();
    pack(wrong.path(), pocket.path(), &GAME);
    let (_, error) = verify(pocket.path(), 1);
    assert!(
        error.contains("5v6.0.clock is wrong: it stores a capture in 14 to 24 plies"),
        "{error}"
    );
}

#[test]
fn a_table_with_many_far_losses_gets_a_net_and_is_proved() {
    let game = ["--men=7v3", "--board=9", "--flying"];
    let tables = solved(&[&game[..], &["--up-to=7"]].concat());
    let pocket = tempfile::tempdir().unwrap();
    pack(tables.path(), pocket.path(), &game);
    let length = |folder: &Path, name| fs::metadata(folder.join(name)).unwrap().len();
    assert!(
        2 * length(pocket.path(), "nine/3v7.0.clock") < length(tables.path(), "nine/3v7.clock")
    );
    let (statement, _) = run(
        merels(tables.path())
            .arg("verify")
            .args(game)
            .arg("--pocket")
            .arg(pocket.path()),
        0,
    );
    assert!(statement.contains("Proved"), "{statement}");
}
