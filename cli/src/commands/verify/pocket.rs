//! What `verify` says of pocket tables.

use crate::units;
use merels_tables::TableSet;
use merels_verify::{Effort, PocketReport};
use std::io::{self, Write};

pub fn write(
    out: &mut impl Write,
    set: TableSet,
    effort: Effort,
    report: &PocketReport,
) -> io::Result<()> {
    let PocketReport {
        tables,
        parts,
        compared,
        ..
    } = report;
    writeln!(out, "The pocket tables of {}:", set.rules)?;
    writeln!(
        out,
        "  {:<14}{parts} parts of {tables} tables, {}",
        "Checksums",
        units::size(report.bytes)
    )?;
    if *compared > 0 {
        let entries = units::count(report.entries);
        let all = if effort == Effort::Full { "all " } else { "" };
        writeln!(
            out,
            "  {:<14}{compared} tables with their source: {all}{entries} entries without depths",
            "Compared"
        )?;
    }
    if report.clock_tables > 0 {
        writeln!(
            out,
            "  {:<14}{} clock tables too",
            "With them", report.clock_tables
        )?;
    }
    if report.no_clock_table.is_some() {
        writeln!(
            out,
            "  {:<14}some clock tables, so some results are unknown; pack it again after a solve",
            "Missing"
        )?;
    }
    if report.sampled > 0 {
        writeln!(
            out,
            "  {:<14}{} outcomes agree with their moves",
            "Sampled",
            units::count(report.sampled as u64)
        )?;
    }
    match (&report.no_source, effort) {
        (Some(_), _) => writeln!(
            out,
            "No fault found. To prove it, give `--pocket` this folder, and `--tables` those that it was packed from."
        ),
        (None, Effort::Full) => writeln!(
            out,
            "Proved: every entry of the pocket is that of its table."
        ),
        (None, _) => writeln!(
            out,
            "No fault found. Without --quick, every entry is compared."
        ),
    }
}
