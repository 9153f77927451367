//! What `verify` says of pocket tables.

use super::findings::Findings;
use crate::units;
use merels_tables::TableSet;
use merels_verify::{Effort, PocketReport};
use std::io::{self, Write};

fn findings(report: &PocketReport, effort: Effort) -> Findings {
    let PocketReport {
        tables,
        parts,
        compared,
        clock_tables,
        ..
    } = *report;
    let mut findings = Findings::default();
    let size = units::size(report.bytes);
    let checked = format!("{parts} parts of {tables} tables, {size}");
    findings.add("Checksums", checked);
    if compared > 0 {
        let entries = units::count(report.entries);
        let all = if effort == Effort::Full { "all " } else { "" };
        let finding =
            format!("{compared} tables with their source: {all}{entries} entries without depths");
        findings.add("Compared", finding);
    }
    if clock_tables > 0 {
        findings.add("With them", format!("{clock_tables} clock tables too"));
    }
    if report.absent > 0 {
        let finding = format!("{} of the game's tables, so it is partial", report.absent);
        findings.add("Missing", finding);
    }
    if report.no_clock_table.is_some() {
        findings.add(
            "Missing",
            "some clock tables, so some results are unknown; pack it again after a solve",
        );
    }
    if report.sampled > 0 {
        let count = units::count(report.sampled as u64);
        let finding = format!("{count} outcomes agree with their moves");
        findings.add("Sampled", finding);
    }
    findings
}

pub fn write(
    out: &mut impl Write,
    set: TableSet,
    effort: Effort,
    report: &PocketReport,
) -> io::Result<()> {
    writeln!(out, "The pocket tables of {}:", set.rules)?;
    findings(report, effort).write(out)?;
    // The caller names the lost table, and nothing that rests on it counts as proved.
    if report.lost.is_some() {
        return Ok(());
    }
    match (&report.no_source, effort) {
        (Some(_), _) => writeln!(
            out,
            "No fault found. To prove it, give `--pocket` this folder, \
             and `--tables` those that it was packed from."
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
