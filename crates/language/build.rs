//! Has the crate built again when it gains a catalogue. rust-embed notices only changes to the files
//! that it has embedded before.

fn main() {
    println!("cargo::rerun-if-changed=catalogues");
}
