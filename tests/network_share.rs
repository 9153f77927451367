//! File systems that refuse to sync or to lock. A preloaded library makes those calls fail.

use crate::support::{merels, run};
use assert_cmd::Command;
use std::fs;
use tempfile::TempDir;

const SOLVE: [&str; 3] = ["solve", "--men=6", "--up-to=3"];

struct Share(TempDir);

impl Share {
    /// Syncing a file, syncing a folder and locking fail with the errors of these names. `0` is
    /// success.
    fn new([file, folder, lock]: [&str; 3]) -> Self {
        let source = format!(
            "#include <errno.h>
             #include <sys/stat.h>
             static int fail(int code) {{ errno = code; return code ? -1 : 0; }}
             int flock(int fd, int operation) {{ return fail({lock}); }}
             int fsync(int fd) {{
                 struct stat status;
                 fstat(fd, &status);
                 return fail(S_ISDIR(status.st_mode) ? {folder} : {file});
             }}"
        );
        let home = TempDir::new().unwrap();
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o", "share.so", "-x", "c", "-"]);
        run(cc.current_dir(&home).write_stdin(source), 0);
        Self(home)
    }

    fn merels(&self) -> Command {
        let mut command = merels("tables".as_ref());
        command.current_dir(&self.0);
        command.env("LD_PRELOAD", self.0.path().join("share.so"));
        command
    }
}

#[test]
fn a_refused_sync_or_lock_stops_no_work() {
    for refusals in [
        ["EINVAL", "EINVAL", "ENOLCK"],
        ["ENOTSUP", "EBADF", "ENOTSUP"],
        ["ENOSYS", "EACCES", "ENOSYS"],
    ] {
        let share = Share::new(refusals);
        run(share.merels().args(SOLVE), 0);
        run(share.merels().args(["verify", "--men=6"]), 0);
        run(share.merels().args(["pack", "--men=6", "--out=pocket"]), 0);
        let mut play = share.merels();
        play.args(["play", "--as=both"]);
        run(play.write_stdin("d2\nsave game.pgn\n"), 0);
        let game = fs::read_to_string(share.0.path().join("game.pgn")).unwrap();
        assert!(game.contains("d2"), "{game}");
    }
}

#[test]
fn a_write_that_fails_only_at_the_sync_stops_a_solve() {
    for (errors, cause) in [
        (["ENOSPC", "0", "0"], "No space left"),
        (["EIO", "0", "0"], "os error 5"),
        (["0", "EIO", "0"], "os error 5"),
    ] {
        let share = Share::new(errors);
        let (_, error) = run(share.merels().args(SOLVE), 1);
        assert!(error.contains(cause), "{error}");
    }
}
