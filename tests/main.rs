//! End-to-end tests: they run the built program, as a user would.

mod engine;
mod manual;
mod damage;
mod perft;
mod play;
mod review;
mod serve;
mod support;
mod verify;
