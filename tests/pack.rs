//! `merels pack` into a folder that is not empty, or not its alone. Four men is packed at once.

use crate::support::{merels, run, solved};
use merels_local::size;
use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const FOUR: &str = "--men=4";
const NO_DEPTHS: &str = "--depths=0";

/// Packs the `tables` into `out`, and gives the summary.
fn pack(tables: &Path, out: &Path, options: &[&str]) -> String {
    let mut command = merels(tables);
    command.args(["pack", "--out"]).arg(out).args(options);
    run(&mut command, 0).0
}

/// The bytes of each file in the one subfolder of these games, by name.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        (name, fs::read(entry.path()).unwrap())
    };
    let entries = fs::read_dir(folder.join("six")).unwrap();
    entries.map(Result::unwrap).map(read).collect()
}

fn assert_has_all(folder: &Path, wanted: &BTreeMap<String, Vec<u8>>) {
    let found = files(folder);
    for (name, bytes) in wanted {
        assert!(found.get(name) == Some(bytes), "{name}");
    }
}

#[test]
fn a_pocket_over_an_earlier_one_is_the_same_as_a_new_one() {
    let tables = solved(&[FOUR]);
    let used = TempDir::new().unwrap();
    pack(tables.path(), used.path(), &[FOUR]);
    for options in [&[FOUR, NO_DEPTHS][..], &[FOUR]] {
        let new = TempDir::new().unwrap();
        pack(tables.path(), new.path(), options);
        fs::write(used.path().join("six/3v3.clock.unfinished"), "killed").unwrap();
        let summary = pack(tables.path(), used.path(), options);

        let found = files(used.path());
        assert!(found == files(new.path()), "{:?}", found.keys());
        let bytes = found.values().map(|bytes| bytes.len() as u64).sum();
        assert!(summary.contains(&size(bytes)), "{summary}");
        assert!(!summary.contains("also keeps"), "{summary}");
    }
}

#[test]
fn tables_that_may_not_be_the_pockets_own_are_never_deleted() {
    let tables = solved(&[FOUR]);
    let mut full = files(tables.path());
    full.remove(".lock");
    let copy_in = |out: &Path| {
        fs::create_dir_all(out.join("six")).unwrap();
        for (name, bytes) in &full {
            fs::write(out.join("six").join(name), bytes).unwrap();
        }
    };
    let assert_spared = |source: &Path, out: &Path| {
        let summary = pack(source, out, &[FOUR, NO_DEPTHS]);
        assert_has_all(out, &full);
        assert!(summary.contains("also keeps"), "{summary}");
    };

    let copied = TempDir::new().unwrap();
    copy_in(copied.path());
    pack(tables.path(), copied.path(), &[FOUR]);
    assert_spared(tables.path(), copied.path());

    let copied_later = TempDir::new().unwrap();
    let smallest = format!("--depths={}", full["3v3.merels"].len());
    pack(tables.path(), copied_later.path(), &[FOUR, &smallest]);
    assert!(copied_later.path().join("six/3v3.merels").exists());
    copy_in(copied_later.path());
    assert_spared(tables.path(), copied_later.path());

    let solved_later = TempDir::new().unwrap();
    pack(tables.path(), solved_later.path(), &[FOUR]);
    run(merels(solved_later.path()).args(["solve", FOUR]), 0);
    assert_spared(tables.path(), solved_later.path());

    let own_source = TempDir::new().unwrap();
    pack(tables.path(), own_source.path(), &[FOUR]);
    assert_spared(own_source.path(), own_source.path());
}

#[test]
fn the_pocket_of_another_game_keeps_the_depths_that_they_share() {
    let tables = solved(&[FOUR]);
    let out = TempDir::new().unwrap();
    pack(tables.path(), out.path(), &[FOUR]);
    let four_men = files(out.path());
    pack(tables.path(), out.path(), &["--men=4v3"]);
    pack(tables.path(), out.path(), &["--men=4v3", NO_DEPTHS]);
    assert_has_all(out.path(), &four_men);
}

#[test]
fn a_second_pack_waits_for_the_first() {
    let tables = solved(&[FOUR]);
    let out = TempDir::new().unwrap();
    let first = fs::File::create(out.path().join(".pack")).unwrap();
    first.lock().unwrap();
    let start = |_| {
        let mut pack = Command::new(crate::program())
            .env("MERELS_TABLES", tables.path())
            .args(["pack", FOUR, NO_DEPTHS, "--out"])
            .arg(out.path())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut said = String::new();
        let mut errors = BufReader::new(pack.stderr.as_mut().unwrap());
        errors.read_line(&mut said).unwrap();
        assert!(said.contains("waiting for it"), "{said}");
        pack
    };
    let rivals = [1, 2].map(start);
    assert!(!out.path().join("six").exists());
    first.unlock().unwrap();
    for mut rival in rivals {
        assert!(rival.wait().unwrap().success());
    }
    let alone = TempDir::new().unwrap();
    pack(tables.path(), alone.path(), &[FOUR, NO_DEPTHS]);
    assert!(files(out.path()) == files(alone.path()));
}

#[test]
fn verify_proves_no_pocket_from_which_a_file_is_missing() {
    let tables = solved(&[FOUR]);
    for (depths, missing, named) in [
        (NO_DEPTHS, "4v3.0.pocket", "4v3.0.pocket"),
        (NO_DEPTHS, "0+4v0+4.0.pocket", "0+4v0+4.0.pocket"),
        (NO_DEPTHS, "4v4.0.clock", "4v4.0.clock"),
        ("--depths=2M", "4v4.clock", "4v4.clock"),
        ("--depths=2M", "3v3.merels", "3v3."),
    ] {
        let out = TempDir::new().unwrap();
        let verify = |status| {
            let mut command = merels(tables.path());
            command.args(["verify", FOUR, "--pocket"]).arg(out.path());
            run(&mut command, status)
        };
        pack(tables.path(), out.path(), &[FOUR, depths]);
        fs::remove_file(out.path().join("six").join(missing)).unwrap();
        let (statement, error) = verify(1);
        assert_eq!(statement, "");
        assert!(error.contains(named), "{error}");
        assert!(error.contains("merels pack --men 4"), "{error}");

        pack(tables.path(), out.path(), &[FOUR, depths]);
        assert!(verify(0).0.contains("Proved"));
    }
}

#[test]
fn a_pocket_on_its_own_may_be_partial_but_have_no_gap() {
    let tables = solved(&["--men=6", "--up-to=4"]);
    let out = TempDir::new().unwrap();
    pack(tables.path(), out.path(), &["--men=6", NO_DEPTHS]);
    let verify = |status| run(merels(out.path()).args(["verify", "--men=6"]), status);
    assert!(verify(0).0.contains("so it is partial"));

    fs::remove_file(out.path().join("six/3v3.0.pocket")).unwrap();
    let (statement, error) = verify(3);
    assert!(!statement.contains("No fault"), "{statement}");
    assert!(error.contains("3v3."), "{error}");
}
