//! The program that the benchmarks run as a process.

use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

/// Builds `merels` for release, once, and gives its path.
pub fn program() -> PathBuf {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--package", "merels"]);
        assert!(cargo.status().expect("cargo runs").success());
        // A benchmark is `target/release/deps/NAME`.
        let benchmark = env::current_exe().expect("the benchmark has a path");
        let release = benchmark.ancestors().nth(2).expect("it is under target");
        release
            .join("merels")
            .with_extension(env::consts::EXE_EXTENSION)
    });
    BUILT.clone()
}
