//! The files that a table may have, and where each lies.

use crate::{Metric, TableId};
use std::path::PathBuf;

/// One of the files that a table may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The table itself.
    Table,
    /// A part of its pocket table.
    Part(usize),
    /// Its clock table.
    Clock,
    /// Its clock table, in a folder of pocket tables.
    ClockInPocket,
    /// What a pocket keeps of its clock table, beside one part.
    ClockPart(usize),
}

impl TableId {
    /// Where its file of this `form` lies within a folder of tables.
    pub fn path_of(self, form: Form) -> PathBuf {
        match form {
            Form::Table => self.path(),
            Form::Part(part) => self.path().with_extension(format!("{part}.pocket")),
            Form::Clock | Form::ClockInPocket => self.clock_path(),
            Form::ClockPart(part) => self.clock_path().with_extension(format!("{part}.clock")),
        }
    }

    /// Where its clock table lies within a folder of tables. With the usual limit, that is beside
    /// it.
    pub fn clock_path(self) -> PathBuf {
        let rules = self.in_metric(Metric::ToCapture).shared().set.rules;
        PathBuf::from(rules.folder()).join(format!("{}.clock", self.material))
    }
}
