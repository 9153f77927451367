//! Long commands under signals: those that `nohup` or a script has them ignore, and the others.
#![cfg(unix)]

use rustix::process::{Pid, Signal, kill_process};
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{fs, thread::sleep, time::Duration};

const MOMENT: Duration = Duration::from_millis(1);

/// Starts the program in `folder` from a shell that ignores the signals named in `ignored`.
fn start_ignoring(ignored: &str, command: &str, folder: &Path) -> Child {
    let script = format!(r#"trap '' {ignored}; echo; exec "$0" {command} >/dev/null 2>&1"#);
    let mut child = Command::new("sh")
        .args(["-c", &script])
        .arg(crate::program())
        .current_dir(folder)
        .env("MERELS_TABLES", ".")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // The shell writes once it has set the trap.
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    child
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    for (command, made) in [
        ("solve --men 6 --up-to 5", "six/5v5.merels"),
        ("dataset --men 4 -n 500 --out rows.tsv", "rows.tsv"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = start_ignoring("HUP INT TERM", command, folder.path());
        while child.try_wait().unwrap().is_none() {
            for signal in [Signal::HUP, Signal::INT, Signal::TERM] {
                // On macOS this fails if the child has just ended.
                let _ = kill_process(Pid::from_child(&child), signal);
            }
            sleep(MOMENT);
        }
        assert_eq!(child.wait().unwrap().code(), Some(0), "{command}");
        assert!(folder.path().join(made).exists(), "{command}");
    }
}

#[test]
fn the_other_signals_still_stop_a_solve_in_good_order() {
    let folder = tempfile::tempdir().unwrap();
    let mut solve = start_ignoring("HUP", "solve --up-to 6", folder.path());
    while !folder.path().join("nine/3v3.merels").exists() {
        assert!(solve.try_wait().unwrap().is_none());
        sleep(MOMENT);
    }
    send(&solve, Signal::TERM);
    assert_eq!(solve.wait().unwrap().code(), Some(130));
}

#[test]
#[cfg(target_os = "linux")]
fn a_dataset_that_is_stopped_or_killed_leaves_no_file() {
    for (name, signal, status) in [
        ("rows.tsv", Signal::KILL, None),
        ("rows.npz", Signal::KILL, None),
        ("rows.tsv", Signal::TERM, Some(130)),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path().canonicalize().unwrap();
        let command = format!("dataset --men 4 -n 100000000 --out {name}");
        let mut dataset = start_ignoring("HUP", &command, &folder);
        let open_files = format!("/proc/{}/fd", dataset.id());
        let is_writing = || {
            let links = fs::read_dir(&open_files).unwrap().flatten();
            let mut files = links.flat_map(|link| link.path().read_link());
            files.any(|file| file.parent() == Some(&folder))
        };
        while !is_writing() {
            assert!(dataset.try_wait().unwrap().is_none());
            sleep(MOMENT);
        }
        send(&dataset, signal);
        assert_eq!(dataset.wait().unwrap().code(), status);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0, "{name}");
    }
}
