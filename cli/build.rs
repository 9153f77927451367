//! Links the program for Windows. This is here because `cargo install --git` does not read
//! `.cargo/config.toml`.

use std::env;

/// What Linux and macOS give the main thread. Windows would give it 1 MB.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A new installation of Windows has no vcruntime140.dll.
    static_vcruntime::metabuild();

    let target = env::var("TARGET").expect("cargo sets it");
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}");
    } else if target.contains("windows") {
        println!("cargo::rustc-link-arg=-Wl,--stack,{STACK_BYTES}");
    }
}
