//! A damaged table gives an error that names it and the cure, never a wrong value, and `solve`
//! mends it.

use crate::support::{merels, run, solved};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const SOLVE: [&str; 2] = ["--men=6", "--up-to=4"];
/// A position of the table 4v3.
const POSITION: &str = "WW./B.B/...W/.B./W.. w 0 0";

struct Tables {
    folder: TempDir,
    file: PathBuf,
    sound: Vec<u8>,
    /// What `probe` says of [`POSITION`] while nothing is damaged.
    answer: String,
}

fn probe(folder: &Path) -> std::process::Output {
    merels(folder)
        .arg("probe")
        .write_stdin(POSITION)
        .output()
        .unwrap()
}

impl Tables {
    fn new() -> Self {
        let folder = solved(&SOLVE);
        let file = folder.path().join("six").join("4v3.merels");
        let answer = String::from_utf8(probe(folder.path()).stdout).unwrap();
        assert!(
            answer.starts_with(&format!("{POSITION}\twin\t")),
            "{answer}"
        );
        Self {
            sound: fs::read(&file).unwrap(),
            folder,
            file,
            answer,
        }
    }

    /// Puts `bytes` in the table's place, and gives what `verify` says of them.
    fn refuse(&self, bytes: &[u8]) -> String {
        fs::write(&self.file, bytes).unwrap();
        let probed = probe(self.folder.path());
        match probed.status.code() {
            Some(0) => assert_eq!(probed.stdout, self.answer.as_bytes()),
            Some(1) => assert!(
                String::from_utf8(probed.stderr)
                    .unwrap()
                    .contains("4v3.merels")
            ),
            other => panic!("probe ended with {other:?}"),
        }
        let (statement, error) = run(
            merels(self.folder.path()).args(["verify", "--men=6", "--quick"]),
            1,
        );
        assert!(
            statement.is_empty() && error.contains(&self.file.display().to_string()),
            "{error}"
        );
        error
    }

    /// As [`Tables::refuse`], and then follows the advice.
    fn refuse_and_mend(&self, bytes: &[u8]) -> String {
        let error = self.refuse(bytes);
        assert!(
            error.contains("run `merels solve --men 6 --up-to 4 --tables "),
            "{error}"
        );
        run(merels(self.folder.path()).arg("solve").args(SOLVE), 0);
        assert_eq!(fs::read(&self.file).unwrap(), self.sound);
        error
    }
}

#[test]
fn a_flipped_bit() {
    let tables = Tables::new();
    let last = tables.sound.len() - 1;
    for at in (0..32)
        .step_by(4)
        .chain((1..=8).map(|eighths| last * eighths / 8))
    {
        let mut bytes = tables.sound.clone();
        bytes[at] ^= 1 << (at % 7);
        assert!(tables.refuse_and_mend(&bytes).contains("is damaged"));
    }
}

#[test]
fn an_empty_cut_or_lengthened_file() {
    let tables = Tables::new();
    for length in [0, 10, 100, tables.sound.len() - 1, tables.sound.len() + 1] {
        let mut bytes = tables.sound.clone();
        bytes.resize(length, 0);
        assert!(tables.refuse_and_mend(&bytes).contains("is damaged"));
    }
}

#[test]
fn a_table_of_other_men_rules_or_metric() {
    let tables = Tables::new();
    let others = [
        (None, "six/3v4", "3v4 of six men"),
        (Some("--flying"), "six-flying/4v3", "with flying"),
        (Some("--clock"), "six-clock/4v3", "depth to capture"),
    ];
    for (option, name, named) in others {
        let other = solved(&[&SOLVE, option.as_slice()].concat());
        let error =
            tables.refuse_and_mend(&fs::read(other.path().join(format!("{name}.merels"))).unwrap());
        assert!(
            error.contains("holds another table") && error.contains(named),
            "{error}"
        );
    }
}

#[test]
fn two_swapped_tables_are_both_named() {
    let tables = Tables::new();
    let other = tables.file.with_file_name("3v4.merels");
    let bytes = fs::read(&other).unwrap();
    fs::write(&other, &tables.sound).unwrap();
    assert!(
        tables
            .refuse_and_mend(&bytes)
            .contains("3v4.merels holds another table")
    );
    assert_eq!(fs::read(&other).unwrap(), bytes);
}

#[test]
fn a_running_program_outlives_a_cut_table_and_takes_up_the_rebuilt_one() {
    let folder = solved(&["--up-to=3"]);
    let mut probe = Command::new(env!("CARGO_BIN_EXE_merels"));
    probe.env("MERELS_TABLES", folder.path()).arg("probe");
    let mut probe = probe
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = probe.stdin.take().unwrap();
    let mut output = BufReader::new(probe.stdout.take().unwrap()).lines();
    let mut ask = |position: &str| {
        writeln!(input, "{position} 0 0").unwrap();
        output
            .next()
            .unwrap()
            .unwrap()
            .split('\t')
            .nth(1)
            .unwrap()
            .to_owned()
    };
    assert_eq!(ask(".BB/.W./.WW/....../.../.../B.. w"), "win");
    // As `cp` begins: the file that is open is made empty.
    fs::write(folder.path().join("nine/3v3.merels"), []).unwrap();
    assert_eq!(ask(".B./.../.../W....W/.../.../WBB b"), "error");
    run(merels(folder.path()).args(["solve", "--up-to=3"]), 0);
    assert_eq!(ask(".B./.../.../W....W/.../.../WBB b"), "win");
    drop(input);
    let ended = probe.wait_with_output().unwrap();
    assert!(
        ended.status.code() == Some(1)
            && String::from_utf8(ended.stderr)
                .unwrap()
                .contains("3v3.merels is damaged")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_file_of_positions_maps_no_table_and_outlives_a_cut_one() {
    let tables = Tables::new();
    let positions = tables.folder.path().join("positions.txt");
    fs::write(&positions, format!("{POSITION}\n").repeat(100_000)).unwrap();
    let mut probe = Command::new(env!("CARGO_BIN_EXE_merels"))
        .env("MERELS_TABLES", tables.folder.path())
        .arg("probe")
        .arg(&positions)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // The program now waits for room in the pipe, with its tables open.
    let mut output = BufReader::new(probe.stdout.take().unwrap()).lines();
    assert_eq!(output.next().unwrap().unwrap(), tables.answer.trim_end());
    let mappings = fs::read_to_string(format!("/proc/{}/maps", probe.id())).unwrap();
    assert!(!mappings.contains("4v3.merels"));

    fs::write(&tables.file, []).unwrap();
    assert_eq!(output.count(), 99_999);
    assert!(matches!(probe.wait().unwrap().code(), Some(0 | 1)));
}

#[test]
fn a_newer_format() {
    let tables = Tables::new();
    let mut bytes = tables.sound.clone();
    bytes[8..16].copy_from_slice([7u32.to_le_bytes(), (!7u32).to_le_bytes()].as_flattened());
    let error = tables.refuse(&bytes);
    assert!(
        error.contains("format version 7") && error.contains("upgrade merels"),
        "{error}"
    );
}

#[test]
fn a_folder_in_place_of_a_file() {
    let tables = Tables::new();
    fs::remove_file(&tables.file).unwrap();
    fs::create_dir(&tables.file).unwrap();
    let (_, error) = run(merels(tables.folder.path()).args(["verify", "--men=6"]), 1);
    assert!(
        error.contains("4v3.merels cannot be read (it is not a file)"),
        "{error}"
    );
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_serves_every_reader() {
    use std::os::unix::fs::PermissionsExt;
    let tables = Tables::new();
    let folders = [
        tables.folder.path().to_owned(),
        tables.folder.path().join("six"),
    ];
    let set_mode = |mode| {
        folders
            .iter()
            .for_each(|f| fs::set_permissions(f, fs::Permissions::from_mode(mode)).unwrap())
    };
    // Permissions do not bind a superuser, so look for any write as well.
    let stamps = || {
        [&folders[0], &folders[1], &tables.file]
            .map(|path| path.metadata().unwrap().modified().unwrap())
    };
    let before = stamps();
    set_mode(0o555);
    for command in [
        &["verify", "--men=6"][..],
        &["analyze", POSITION],
        &["probe"],
    ] {
        run(
            merels(tables.folder.path())
                .args(command)
                .write_stdin(POSITION),
            0,
        );
    }
    set_mode(0o755);
    assert_eq!(stamps(), before);
}
