//! The list of checks that `verify` prints.

use std::io::{self, Write};

/// Each kind of check that was made, and what it covered.
#[derive(Default)]
pub struct Findings(Vec<(&'static str, String)>);

impl Findings {
    pub fn add(&mut self, check: &'static str, finding: impl Into<String>) {
        self.0.push((check, finding.into()));
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for (check, finding) in &self.0 {
            writeln!(out, "  {check:<14}{finding}")?;
        }
        Ok(())
    }
}
