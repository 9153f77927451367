//! The `merels` program.

use std::process::ExitCode;

/// mimalloc asks for huge pages. Without them, page faults make `analyze` take a sixth longer.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// By default mimalloc reserves a gigabyte of addresses, which a solve under `ulimit -v` would then
// lack. It does that at the first allocation, which comes before `main`.
ctor::declarative::ctor! {
    // SAFETY: this only stores a number in mimalloc, and so needs nothing of Rust's runtime.
    #[ctor(unsafe)]
    fn reserve_few_addresses() {
        const KIB_AT_A_TIME: std::ffi::c_long = 64 << 10;
        mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, KIB_AT_A_TIME);
    }
}

fn main() -> ExitCode {
    merels_cli::run(std::env::args_os()).into()
}
