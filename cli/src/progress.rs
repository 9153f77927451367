//! Progress on standard error: a bar on a terminal, and elsewhere a line for each tenth of a long
//! task.

use crate::units;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const STEPS: u64 = 1000;
/// A task that has run for less than this gets no lines.
const PATIENCE: Duration = Duration::from_secs(5);

/// Shows tasks, one after another. It clears the bar when it is dropped.
pub struct Bar {
    bar: ProgressBar,
    current: Mutex<Started>,
}

/// The task in hand, and when it began.
struct Started {
    task: String,
    began: Instant,
}

impl Started {
    fn now(task: &str) -> Self {
        Self {
            task: task.to_owned(),
            began: Instant::now(),
        }
    }
}

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:32} {percent:>3}% {wide_msg}")
            .expect("the template is sound");
        Self {
            bar: ProgressBar::new(STEPS).with_style(style),
            current: Mutex::new(Started::now("")),
        }
    }

    /// Says that the share `done` of `task` is done.
    pub fn show(&self, task: &str, done: f64) {
        self.show_part(task, task, done);
    }

    /// As [`Bar::show`], but names the `part` of the task that is in hand.
    pub fn show_part(&self, task: &str, part: &str, done: f64) {
        let step = (done * STEPS as f64) as u64;
        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        if current.task != task {
            *current = Started::now(task);
            self.bar.set_position(0);
        } else if step <= self.bar.position() {
            return;
        }
        let elapsed = current.began.elapsed();
        let message = match done {
            ..0.02 => part.to_owned(),
            ..1.0 => format!(
                "{part}, {} left",
                units::time(elapsed.mul_f64((1.0 - done) / done))
            ),
            _ => format!("{task}, in {}", units::time(elapsed)),
        };
        let is_new_tenth = 10 * step / STEPS > 10 * self.bar.position() / STEPS;
        if self.bar.is_hidden() && is_new_tenth && elapsed >= PATIENCE {
            self.note(format_args!("{:3}% {message}", 100 * step / STEPS));
        }
        self.bar.set_position(step);
        self.bar.set_message(message);
    }

    /// Writes a line above the bar.
    pub fn note(&self, line: impl std::fmt::Display) {
        // The work goes on even if standard error is closed.
        let _ = self.aside(|| writeln!(io::stderr(), "{line}"));
    }

    /// Keeps the bar out of the way of what `write` prints.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
