//! `merels solve`: whatever the threads, the instructions and the interruptions, the same bytes.

use crate::support::{SIX_MEN_TABLES, merels, run, solved};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread, time::Duration};

const SIX: [&str; 3] = ["solve", "--men", "6"];
const UP_TO_FIVE: [&str; 3] = ["solve", "--up-to", "5"];

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for set in fs::read_dir(folder).unwrap() {
        for file in fs::read_dir(set.unwrap().path()).unwrap() {
            let file = file.unwrap();
            let name = file.file_name().display().to_string();
            files.insert(name, fs::read(file.path()).unwrap());
        }
    }
    files
}

fn count_tables(folder: &Path) -> usize {
    let entries = fs::read_dir(folder.join("six"))
        .into_iter()
        .flatten()
        .flatten();
    let is_table = |entry: &fs::DirEntry| entry.path().extension() == Some("merels".as_ref());
    entries.filter(is_table).count()
}

fn start(folder: &Path, args: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    command
        .env("MERELS_TABLES", folder)
        .args(args)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// The least memory that a `plan` states.
fn least_memory(plan: &str) -> &str {
    let (_, rest) = plan.split_once("at least ").unwrap();
    rest.lines().next().unwrap()
}

#[test]
fn states_its_plan_and_the_value_and_then_has_nothing_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let (plan, _) = run(merels(folder.path()).args(SIX).arg("--plan"), 0);
    assert!(
        ["time", "memory", "disk"]
            .iter()
            .all(|figure| plan.contains(figure)),
        "{plan}"
    );
    assert!(files(folder.path()).is_empty());
    let (out, progress) = run(merels(folder.path()).args(SIX), 0);
    assert!(
        out.ends_with("the start is a draw.\n") && progress.starts_with(&plan),
        "{out}{progress}"
    );
    assert!(
        files(folder.path())
            .keys()
            .all(|name| name.ends_with(".merels") || name.ends_with(".clock") || name == ".lock")
    );
    assert!(
        run(merels(folder.path()).args(SIX), 0)
            .0
            .contains("built and sound")
    );
}

#[test]
fn one_thread_and_the_portable_path_give_the_same_bytes() {
    for job in [["--men", "6"], ["--up-to", "4"]] {
        let usual = solved(&[job[0], job[1], "--threads", "5"]);
        let plain = tempfile::tempdir().unwrap();
        run(
            merels(plain.path())
                .env("MERELS_PORTABLE", "1")
                .args(["solve", "--threads", "1"])
                .args(job),
            0,
        );
        assert!(files(usual.path()) == files(plain.path()), "{job:?}");
    }
}

#[test]
fn a_larger_solve_goes_on_from_a_smaller() {
    for (metric, files_per_table) in [("--no-flying", 2), ("--clock", 1)] {
        let folder = solved(&["--men", "6", metric, "--up-to", "5"]);
        let (out, _) = run(merels(folder.path()).args(SIX).arg(metric), 0);
        assert!(
            out.starts_with(&format!(
                "Built {} of",
                files_per_table * (SIX_MEN_TABLES - 9)
            )),
            "{out}"
        );
        assert!(files(folder.path()) == files(solved(&["--men", "6", metric]).path()));
    }
}

#[test]
fn a_solve_that_is_killed_or_has_a_rival_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    // Each kill comes as soon as one more table is there. The solve has nearly all of them to go.
    for _ in 0..5 {
        let before = count_tables(folder.path());
        let mut solve = start(folder.path(), &SIX);
        while count_tables(folder.path()) == before {
            assert!(solve.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(1));
        }
        solve.kill().unwrap();
        let was_killed = !solve.wait().unwrap().success();
        assert!(was_killed || before > 0, "the first kill missed the solve");
        if count_tables(folder.path()) == SIX_MEN_TABLES {
            break;
        }
    }
    let rivals = [start(folder.path(), &SIX), start(folder.path(), &SIX)];
    assert!(
        rivals
            .into_iter()
            .all(|mut solve| solve.wait().unwrap().success())
    );
    assert!(files(folder.path()) == files(solved(&["--men", "6"]).path()));
}

#[test]
fn a_kill_in_the_middle_of_a_solve_costs_no_finished_table() {
    let folder = tempfile::tempdir().unwrap();
    let first = folder.path().join("nine/3v3.merels");
    let last = folder.path().join("nine/5v5.merels");
    let mut solve = start(folder.path(), &UP_TO_FIVE);
    while !first.exists() {
        assert!(solve.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(1));
    }
    solve.kill().unwrap();
    // The first table is a hundredth of the work.
    assert!(!solve.wait().unwrap().success() && !last.exists());
    let written = first.metadata().unwrap().modified().unwrap();
    run(merels(folder.path()).args(UP_TO_FIVE), 0);
    assert_eq!(first.metadata().unwrap().modified().unwrap(), written);
    assert!(files(folder.path()) == files(solved(&UP_TO_FIVE[1..]).path()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_and_costs_nothing_that_was_finished() {
    let folder = solved(&["--men", "6", "--up-to", "3"]);
    for table in ["4v4", "5v4", "4v5", "5v5", "6v5", "5v6"] {
        std::os::unix::fs::symlink(
            "/dev/full",
            folder.path().join(format!("six/{table}.merels-scratch")),
        )
        .unwrap();
    }
    // With the least memory that will do, tables have to wait on disk.
    let (plan, _) = run(merels(folder.path()).args(SIX).arg("--plan"), 0);
    let memory = format!("--memory={}", least_memory(&plan));
    let (_, error) = run(merels(folder.path()).args(SIX).arg(memory), 1);
    assert!(error.contains(".merels-scratch: No space left"), "{error}");
    assert!(folder.path().join("six/4v3.merels").exists());
    run(merels(folder.path()).args(SIX), 0);
    assert!(files(folder.path()) == files(solved(&["--men", "6"]).path()));
}

#[test]
fn other_files_are_left_alone() {
    let folder = solved(&["--men", "6", "--up-to", "3"]);
    let others = ["six/notes.txt", "six/4v3.tmp", "six/mine.merels-scratch"]
        .map(|name| folder.path().join(name));
    others
        .iter()
        .for_each(|path| fs::write(path, "mine").unwrap());
    run(merels(folder.path()).args(SIX), 0);
    assert!(
        others
            .iter()
            .all(|path| fs::read_to_string(path).unwrap() == "mine")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_limit_on_addresses_counts_as_a_lack_of_memory() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = assert_cmd::Command::new("sh");
    shell.args([
        "-c",
        r#"ulimit -v 1500000 && exec "$0" solve --threads 2"#,
        env!("CARGO_BIN_EXE_merels"),
    ]);
    let (_, error) = run(shell.env("MERELS_TABLES", folder.path()), 1);
    assert!(
        error.contains("GB of memory, but 1.") && error.contains("GB is free"),
        "{error}"
    );
}

#[test]
fn too_little_memory_is_refused_with_the_figures() {
    let folder = tempfile::tempdir().unwrap();
    let (_, error) = run(merels(folder.path()).args(["solve", "--memory", "100M"]), 2);
    assert!(
        error.contains("GB of memory, but --memory allows 100 MB"),
        "{error}"
    );
}

#[test]
fn the_least_memory_is_accepted_as_it_is_written() {
    // Each thread adds to the figure, so that it is rounded now one way and now the other.
    for threads in 1..=8 {
        let folder = tempfile::tempdir().unwrap();
        let solve = |options: &[&str], status| {
            let mut command = merels(folder.path());
            command.args(["solve", "--men=4", "--up-to=3"]);
            command.arg(format!("--threads={threads}")).args(options);
            run(&mut command, status)
        };
        let (plan, _) = solve(&["--plan"], 0);
        let least = least_memory(&plan);
        let (_, refusal) = solve(&["--memory=1M"], 2);
        assert!(refusal.contains(&format!("needs {least} of")), "{refusal}");
        let (number, unit) = least.split_once(' ').unwrap();
        solve(&["--memory", number, unit], 0);
    }
}

#[test]
fn a_machine_with_many_cores_makes_do_with_the_memory_of_a_small_one() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |options: &[&str], status| {
        let mut command = merels(folder.path());
        command.env("RAYON_NUM_THREADS", "16");
        run(command.args(["solve", "--men=4"]).args(options), status)
    };
    let (plan, _) = solve(&["--plan", "--threads=2"], 0);
    let memory = format!("--memory={}", least_memory(&plan));
    solve(&[&memory, "--threads=16"], 2);
    assert!(solve(&[&memory, "--plan"], 0).0.contains("on 2 threads"));
    assert!(solve(&[&memory], 0).1.contains("on 2 threads"));
}
