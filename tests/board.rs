//! The full-screen board, on a terminal that is closed under it.
#![cfg(target_os = "linux")]

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::{thread::sleep, time::Duration};

/// Runs `script` on a new terminal, with the program as `$0` and its files in `folder`. Gives the
/// shell and the terminal's window, once the board is on it.
fn open_terminal(script: &str, folder: &Path) -> (Child, File) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let mut window = File::from(openpt(flags).unwrap());
    unlockpt(&window).unwrap();
    let terminal = || ioctl_tiocgptpeer(&window, flags).unwrap();
    let child = Command::new("sh")
        .args(["-c", script])
        .arg(crate::program())
        .env("TERM", "xterm")
        .env("MERELS_TABLES", folder)
        .env("MERELS_PROGRESS", folder.join("progress.json"))
        .stdin(terminal())
        .stdout(terminal())
        .stderr(terminal())
        .spawn()
        .unwrap();
    window.read_exact(&mut [0]).unwrap();
    (child, window)
}

/// Whether `condition` comes to hold within half a minute.
fn comes_to_hold(mut condition: impl FnMut() -> bool) -> bool {
    (0..300).any(|_| {
        sleep(Duration::from_millis(100));
        condition()
    })
}

#[test]
fn the_board_ends_when_its_terminal_is_closed_even_if_it_ignores_the_signal() {
    let folder = tempfile::tempdir().unwrap();
    for trap in ["", "trap '' HUP;"] {
        let script = format!(r#"{trap} exec "$0" play --as both"#);
        let (mut play, window) = open_terminal(&script, folder.path());
        sleep(Duration::from_millis(300));
        drop(window);
        sleep(Duration::from_millis(300));
        kill_process(Pid::from_child(&play), Signal::HUP).unwrap();
        let has_ended = comes_to_hold(|| play.try_wait().unwrap().is_some());
        play.kill().unwrap();
        play.wait().unwrap();
        assert!(has_ended, "{script}");
    }
}

#[test]
fn a_finished_game_is_on_disk_while_the_board_is_still_open() {
    let folder = tempfile::tempdir().unwrap();
    let played = folder.path().join("played.pgn");
    let (mut play, mut window) = open_terminal(r#"exec "$0" play --level easy"#, folder.path());
    window.write_all(b"d2\rr").unwrap();
    let is_kept = comes_to_hold(|| played.exists());
    play.kill().unwrap();
    play.wait().unwrap();
    assert!(is_kept);
    let pgn = fs::read_to_string(played).unwrap();
    assert!(pgn.contains("[Result \"0-1\"]"), "{pgn}");
    assert!(pgn.contains("1. d2"), "{pgn}");
}
