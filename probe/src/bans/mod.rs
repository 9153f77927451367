//! Positions with a ban. No table holds them.
//!
//! A ban ends with its side's next turn, so a search of two plies comes to the tables, or to the
//! bans of another capture. A side with two swings can go on so until the game is over, and the
//! exact depth of every position on the way would take hours. So each is only asked for a bound,
//! which the memo keeps, and swings are tried last. A ban can only help the other side, so one
//! look-up of the same men without it settles most questions.

mod to_capture;
mod to_end;
