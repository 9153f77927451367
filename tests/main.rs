//! End-to-end tests: they run the built program, as a user would.

mod board;
mod by_rules;
mod classroom;
mod coach;
mod damage;
mod engine;
mod first_steps;
mod house_rules;
mod known;
mod languages;
mod manual;
#[cfg(target_os = "linux")]
mod network_share;
mod pack;
mod perft;
mod play;
mod pocket;
mod pocket_clock;
mod released;
mod research;
mod review;
mod rule_options;
mod serve;
mod signals;
mod solve;
mod support;
mod values;
mod verify;

/// The program under test.
fn program() -> std::path::PathBuf {
    env!("CARGO_BIN_EXE_merels").into()
}
