//! Keeps Microsoft's linker from writing `merels.pdb` for the library, since the program's debug
//! symbols have that name.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc") {
        let folder = env::var("OUT_DIR").expect("cargo sets it");
        println!("cargo::rustc-link-arg-cdylib=/PDB:{folder}/merels-c.pdb");
    }
}
