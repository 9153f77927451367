//! The closing statement of `verify`: what was proved, and what was only sampled.

use crate::exit::printable;
use crate::units;
use merels_tables::{Metric, TableSet, Value};
use merels_verify::{Coverage, Effort, Report};
use std::io::{self, Write};

fn covered(
    Coverage {
        tables, positions, ..
    }: Coverage,
    kind: &str,
) -> String {
    format!(
        "all {} positions of {tables} {kind} {}",
        units::count(positions),
        if tables == 1 { "table" } else { "tables" }
    )
}

fn result(start: Value, TableSet { rules, metric }: TableSet) -> String {
    // To a capture, the depth of every placement is 1, which says nothing of the game.
    let depth = start
        .depth()
        .filter(|_| metric == Metric::ToEnd)
        .map(|depth| format!(" in {depth}"));
    let outcome = ["a win for Black", "a draw", "a win for White"][start.outcome() as usize];
    let rule = rules
        .clock_limit()
        .plies()
        .filter(|_| metric == Metric::ToCapture);
    format!(
        "{outcome}{}",
        depth
            .or(rule.map(|plies| format!(" under the {plies}-ply rule")))
            .unwrap_or_default()
    )
}

/// Each kind of check that was made, and what it covered.
fn findings(report: &Report) -> Vec<(&'static str, String)> {
    let tables = report.tables;
    let mut lines = vec![(
        "Checksums",
        format!("{tables} of {tables} tables, {}", units::size(report.bytes)),
    )];
    if report.movement.tables > 0 {
        lines.push((
            "Proved",
            format!(
                "the value and depth of {}",
                covered(report.movement, "movement")
            ),
        ));
    }
    if report.placement.tables > 0 {
        let kind = report.searched_plies.keys().next();
        let placement = covered(report.placement, "placement");
        lines.push(match kind {
            None => ("Proved", format!("the value and depth of {placement}")),
            Some(ply) => (
                "Consistent",
                format!("{placement}; they are right if ply {ply} is"),
            ),
        });
    }
    if report.fingerprint.is_some() && report.start_in_tables.is_some() {
        lines.push((
            "Proved",
            "the value of the start, by a strategy for each side down to the movement tables"
                .into(),
        ));
    }
    for (ply, &count) in &report.searched_plies {
        lines.push((
            "Only sampled",
            format!(
                "ply {ply} of placement: {} entries agree with a search",
                units::count(count as u64)
            ),
        ));
    }
    if let others @ 1.. = report.sampled - report.searched_plies.values().sum::<usize>() {
        lines.push((
            "Sampled",
            format!(
                "{} answers of `probe` agree with their moves",
                units::count(others as u64)
            ),
        ));
    }
    if !report.unsupported.is_empty() {
        let names: Vec<_> = report.unsupported.iter().map(ToString::to_string).collect();
        lines.push((
            "Not checked",
            format!(
                "the values of {}, which rest on a missing table",
                names.join(", ")
            ),
        ));
    }
    if let Some(fingerprint) = report.fingerprint {
        lines.push((
            "Census",
            format!("{} of {tables} tables counted again", report.recounted),
        ));
        lines.push((
            "Fingerprints",
            as_published(report.fingerprints_matched, tables),
        ));
        lines.push(("All together", fingerprint.to_string()));
    }
    lines
}

/// The same for the clock tables.
fn clock_findings(report: &Report) -> Vec<(&'static str, String)> {
    let clock = &report.clock;
    let tables = clock.tables;
    let mut lines = Vec::new();
    if tables > 0 {
        lines.push((
            "Checksums",
            format!("{tables} of {tables} tables, {}", units::size(clock.bytes)),
        ));
    }
    if clock.movement.tables > 0 {
        lines.push((
            "Proved",
            format!(
                "the result at every clock of {}",
                covered(clock.movement, "movement")
            ),
        ));
    }
    if clock.placement.tables > 0 {
        let placement = covered(clock.placement, "placement");
        lines.push(match report.searched_plies.keys().next() {
            None => ("Proved", format!("the result of {placement}")),
            Some(ply) => (
                "Consistent",
                format!("{placement}; they are right if ply {ply} is"),
            ),
        });
    }
    if clock.searched > 0 {
        let count = units::count(clock.searched as u64);
        lines.push((
            "Only sampled",
            format!("the other plies of placement: {count} slow entries agree with a search"),
        ));
    }
    if clock.sampled > 0 {
        let count = units::count(clock.sampled as u64);
        lines.push((
            "Sampled",
            format!("{count} results at a late clock agree with their moves"),
        ));
    }
    if report.fingerprint.is_some() && tables > 0 {
        lines.push((
            "Census",
            format!("{} of {tables} tables counted again", clock.recounted),
        ));
        lines.push((
            "Fingerprints",
            as_published(clock.fingerprints_matched, tables),
        ));
    }
    if let Some(cure) = clock.missing.as_ref().and_then(|missing| missing.cure()) {
        lines.push((
            "Missing",
            format!(
                "some or all, so a slow win may be unknown; `{}` builds them",
                printable(cure)
            ),
        ));
    }
    lines
}

fn as_published(matched: usize, tables: usize) -> String {
    let rest = if matched < tables {
        "; none is published for the rest"
    } else {
        ""
    };
    format!("{matched} of {tables} tables as published{rest}")
}

fn write_findings(out: &mut impl Write, findings: Vec<(&str, String)>) -> io::Result<()> {
    findings
        .iter()
        .try_for_each(|(check, finding)| writeln!(out, "  {check:<14}{finding}"))
}

pub fn write(
    out: &mut impl Write,
    set: TableSet,
    effort: Effort,
    report: &Report,
) -> io::Result<()> {
    writeln!(out, "The tables of {set}:")?;
    write_findings(out, findings(report))?;
    if set.has_clock_tables() {
        writeln!(
            out,
            "Their clock tables, for the {}-ply rule:",
            set.rules.clock_limit()
        )?;
        write_findings(out, clock_findings(report))?;
    }
    if report.start.is_none() && report.start_in_tables.is_some() {
        return writeln!(
            out,
            "No fault found. The clock may draw the start, so it has no value without the clock tables."
        );
    }
    match (report.start.map(|start| result(start, set)), effort) {
        (Some(result), Effort::Full) => writeln!(out, "Proved: {} is {result}.", set.rules),
        (Some(result), _) => writeln!(
            out,
            "No fault found. The tables say {result}; without --quick, that is proved."
        ),
        (None, Effort::Full) => writeln!(
            out,
            "No fault found. The set is partial, so the start has no value yet."
        ),
        (None, _) => writeln!(
            out,
            "No fault found in this partial set. Without --quick, its values are proved."
        ),
    }
}
