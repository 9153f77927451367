//! End-to-end tests: they run the built program, as a user would.

mod perft;
mod play;
mod support;
