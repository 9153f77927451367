//! The `merels` program.

use std::process::ExitCode;

/// mimalloc asks for huge pages. Without them, page faults make `analyze` take a sixth longer.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    merels_cli::run(std::env::args_os()).into()
}
