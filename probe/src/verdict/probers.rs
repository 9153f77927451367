//! One prober for each metric.

use crate::prober::Prober;
use crate::tablebase::Tablebase;
use merels_tables::Metric;

/// The probers of a judge.
pub struct Probers<'a> {
    /// The metric that is asked first.
    pub preferred: Metric,
    to_end: Prober<'a>,
    to_capture: Prober<'a>,
}

impl<'a> Probers<'a> {
    pub fn new(tables: &'a Tablebase, preferred: Metric) -> Self {
        Self {
            preferred,
            to_end: tables.prober(Metric::ToEnd),
            to_capture: tables.prober(Metric::ToCapture),
        }
    }

    pub fn of(&mut self, metric: Metric) -> &mut Prober<'a> {
        match metric {
            Metric::ToEnd => &mut self.to_end,
            Metric::ToCapture => &mut self.to_capture,
        }
    }
}
