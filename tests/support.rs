//! Runs the program.

use assert_cmd::Command;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use tempfile::TempDir;

/// The tables of a whole six-men set.
pub const SIX_MEN_TABLES: usize = 86;

/// The program, with its tables in `folder`.
pub fn merels(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    command.env("MERELS_TABLES", folder);
    command
}

/// The program, with no tables at all.
pub fn without_tables() -> Command {
    merels(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("no tables"))
}

/// The program, with the tables of six men and no others.
///
/// They are solved once for all tests, where each process would solve them in memory again.
pub fn with_six_men() -> Command {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("six men");
        // Those of an earlier run may come from other code.
        let _ = std::fs::remove_dir_all(&folder);
        run(merels(&folder).args(["solve", "--men", "6"]), 0);
        folder
    });
    merels(&FOLDER)
}

/// Runs `command`, expects this exit status, and gives its standard output and standard error.
pub fn run(command: &mut Command, status: i32) -> (String, String) {
    let output = command.assert().code(status).get_output().clone();
    (
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// A folder in which `merels solve` has run with these options.
pub fn solved(options: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    run(merels(folder.path()).arg("solve").args(options), 0);
    folder
}
