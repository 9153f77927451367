//! The closing statement of `verify`: what was proved, and what was only sampled.

use super::findings::Findings;
use crate::exit::printable;
use crate::units;
use merels_probe::DrawRule;
use merels_tables::{Metric, Outcome, TableSet, Value};
use merels_verify::{Coverage, Effort, Report};
use std::io::{self, Write};

fn covered(coverage: Coverage, kind: &str) -> String {
    let positions = units::count(coverage.positions);
    let tables = coverage.tables;
    let noun = if tables == 1 { "table" } else { "tables" };
    format!("all {positions} positions of {tables} {kind} {noun}")
}

/// The value of the start, in words.
fn result(start: Value, set: TableSet) -> String {
    let outcome = match start.outcome() {
        Outcome::Win => "a win for White",
        Outcome::Draw => "a draw",
        Outcome::Loss => "a win for Black",
    };
    // A depth to capture is not stated. It is 1 for every placement, so it says nothing of the
    // game.
    if set.metric == Metric::ToEnd
        && let Some(depth) = start.depth()
    {
        format!("{outcome} in {depth}")
    } else if set.metric == Metric::ToCapture {
        format!("{outcome} under {}", DrawRule::clock(set.rules))
    } else {
        outcome.to_owned()
    }
}

/// Adds the finding on the placement tables. What was `checked` is proved only if no ply of
/// placement was merely sampled.
fn add_placement(findings: &mut Findings, report: &Report, checked: &str, coverage: Coverage) {
    if coverage.tables == 0 {
        return;
    }
    let placement = covered(coverage, "placement");
    match report.searched_plies.keys().next() {
        None => findings.add("Proved", format!("{checked} of {placement}")),
        Some(ply) => {
            let finding = format!("{placement}; they are right if ply {ply} is");
            findings.add("Consistent", finding);
        }
    }
}

/// The findings on the tables.
fn findings(report: &Report) -> Findings {
    let mut findings = Findings::default();
    let tables = report.tables;
    let size = units::size(report.bytes);
    findings.add("Checksums", format!("{tables} of {tables} tables, {size}"));
    if report.movement.tables > 0 {
        let movement = covered(report.movement, "movement");
        findings.add("Proved", format!("the value and depth of {movement}"));
    }
    add_placement(
        &mut findings,
        report,
        "the value and depth",
        report.placement,
    );
    if report.fingerprint.is_some() && report.start_in_tables.is_some() {
        findings.add(
            "Proved",
            "the value of the start, by a strategy for each side down to the movement tables",
        );
    }
    for (ply, &count) in &report.searched_plies {
        let count = units::count(count as u64);
        let finding = format!("ply {ply} of placement: {count} entries agree with a search");
        findings.add("Only sampled", finding);
    }
    let probed = report.sampled - report.searched_plies.values().sum::<usize>();
    if probed > 0 {
        let count = units::count(probed as u64);
        let finding = format!("{count} answers of `probe` agree with their moves");
        findings.add("Sampled", finding);
    }
    if !report.unsupported.is_empty() {
        let names: Vec<_> = report.unsupported.iter().map(ToString::to_string).collect();
        let names = names.join(", ");
        let finding = format!("the values of {names}, which rest on a missing table");
        findings.add("Not checked", finding);
    }
    if let Some(fingerprint) = report.fingerprint {
        let recounted = format!("{} of {tables} tables counted again", report.recounted);
        findings.add("Census", recounted);
        let matched = as_published(report.fingerprints_matched, tables);
        findings.add("Fingerprints", matched);
        findings.add("All together", fingerprint.to_string());
    }
    findings
}

/// The findings on the clock tables.
fn clock_findings(report: &Report) -> Findings {
    let mut findings = Findings::default();
    let clock = &report.clock;
    let tables = clock.tables;
    if tables > 0 {
        let size = units::size(clock.bytes);
        findings.add("Checksums", format!("{tables} of {tables} tables, {size}"));
    }
    if clock.movement.tables > 0 {
        let movement = covered(clock.movement, "movement");
        findings.add("Proved", format!("the result at every clock of {movement}"));
    }
    add_placement(&mut findings, report, "the result", clock.placement);
    if clock.searched > 0 {
        let count = units::count(clock.searched as u64);
        let finding =
            format!("the other plies of placement: {count} slow entries agree with a search");
        findings.add("Only sampled", finding);
    }
    if clock.sampled > 0 {
        let count = units::count(clock.sampled as u64);
        let finding = format!("{count} results at a late clock agree with their moves");
        findings.add("Sampled", finding);
    }
    if report.fingerprint.is_some() && tables > 0 {
        let recounted = format!("{} of {tables} tables counted again", clock.recounted);
        findings.add("Census", recounted);
        let matched = as_published(clock.fingerprints_matched, tables);
        findings.add("Fingerprints", matched);
    }
    if let Some(cure) = clock.missing.as_ref().and_then(|missing| missing.cure()) {
        let cure = printable(cure);
        let finding = format!("some or all, so a slow win may be unknown; `{cure}` builds them");
        findings.add("Missing", finding);
    }
    findings
}

fn as_published(matched: usize, tables: usize) -> String {
    let rest = if matched < tables {
        "; none is published for the rest"
    } else {
        ""
    };
    format!("{matched} of {tables} tables as published{rest}")
}

pub fn write(
    out: &mut impl Write,
    set: TableSet,
    effort: Effort,
    report: &Report,
) -> io::Result<()> {
    writeln!(out, "The tables of {set}:")?;
    findings(report).write(out)?;
    if set.has_clock_tables() {
        writeln!(
            out,
            "Their clock tables, for {}:",
            DrawRule::clock(set.rules)
        )?;
        clock_findings(report).write(out)?;
    }
    if report.start.is_none() && report.start_in_tables.is_some() {
        return writeln!(
            out,
            "No fault found. The clock may draw the start, \
             so it has no value without the clock tables."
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
