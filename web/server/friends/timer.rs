//! The players' time in one game. It has nothing to do with the clock that draws a game.

use crate::error::HttpError;
use crate::limits;
use merels_api::friends::TimeView;
use merels_api::names::colour_name;
use merels_rules::Colour;
use serde::{Deserialize, Serialize};
use std::time::SystemTime;

/// Milliseconds since 1970. Unlike an `Instant`, that means the same after a restart.
pub type Moment = u64;

pub fn now() -> Moment {
    let since_1970 = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH);
    since_1970.unwrap_or_default().as_millis() as u64
}

/// What each player begins with, and the seconds that he gains with each move.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TimeControl {
    pub seconds: u32,
    #[serde(default)]
    pub increment: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Timer {
    #[serde(flatten)]
    control: TimeControl,
    /// White's milliseconds and Black's, as they were when the timer last started or stopped.
    left: [u64; 2],
    /// When the mover's time began to run, if it does.
    since: Option<Moment>,
}

impl Timer {
    pub fn new(control: TimeControl) -> Result<Self, HttpError> {
        if !(1..=limits::GAME_SECONDS).contains(&control.seconds)
            || control.increment > limits::INCREMENT_SECONDS
        {
            return Err(HttpError::bad_input(format_args!(
                "time has from 1 to {} seconds, and an increment of up to {}",
                limits::GAME_SECONDS,
                limits::INCREMENT_SECONDS
            )));
        }
        Ok(Self::of(control))
    }

    fn of(control: TimeControl) -> Self {
        Self {
            control,
            left: [1000 * u64::from(control.seconds); 2],
            since: None,
        }
    }

    /// The timer of a rematch.
    pub fn afresh(self) -> Self {
        Self::of(self.control)
    }

    pub fn is_running(self) -> bool {
        self.since.is_some()
    }

    pub fn has_run_out(mut self, mover: Colour, now: Moment) -> bool {
        self.stop(mover, now) && self.left[mover as usize] == 0
    }

    pub fn start(&mut self, now: Moment) {
        self.since = Some(now);
    }

    /// Takes the time that `mover` has used from what he has left. Says whether it was running.
    pub fn stop(&mut self, mover: Colour, now: Moment) -> bool {
        let Some(since) = self.since.take() else {
            return false;
        };
        let left = &mut self.left[mover as usize];
        *left = left.saturating_sub(now.saturating_sub(since));
        true
    }

    /// As [`Timer::stop`] after a move of his, which gains him the increment.
    pub fn stop_after_move(&mut self, mover: Colour, now: Moment) {
        if self.stop(mover, now) {
            self.left[mover as usize] += 1000 * u64::from(self.control.increment);
        }
    }

    pub fn view(mut self, mover: Colour, now: Moment) -> TimeView {
        let is_running = self.stop(mover, now);
        TimeView {
            seconds: self.control.seconds,
            increment: self.control.increment,
            white_ms: self.left[Colour::White as usize],
            black_ms: self.left[Colour::Black as usize],
            running: is_running.then(|| colour_name(mover)),
        }
    }
}
