//! Has the crate built again when the page gains a file. rust-embed notices only changes to the
//! files that it has embedded before.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
