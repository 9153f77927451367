//! A review for people to read.

use super::chart;
use crate::commands::prose::write_wrapped;
use crate::exit::printable;
use anstyle::{AnsiColor, Style};
use merels_api::review_report::has_start;
use merels_coach::commentary::{Commentary, Remark};
use merels_coach::words;
use merels_language::{Language, Message, message, say};
use merels_play::{Appraisal, Review, ReviewedPly};
use merels_rules::Colour;
use merels_rules::record::Record;
use merels_terminal::wording;
use std::io::{self, Write};

const HEADING: Style = Style::new().bold();
const MISTAKE: Style = AnsiColor::Red.on_default().bold();
const COLOURS: [Colour; 2] = [Colour::White, Colour::Black];
/// Of what is said below a ply.
const INDENT: usize = 13;

fn value(appraisal: Option<Appraisal>) -> Message {
    appraisal.map_or(message!("value-unknown"), words::appraisal)
}

fn player(record: &Record, colour: Colour) -> Message {
    let name = record.tag(&colour.to_string()).map_or("", str::trim);
    if matches!(name, "" | "?") {
        message!("side", side = colour)
    } else {
        message!("terminal-named-side", name = printable(name), side = colour)
    }
}

fn result(record: &Record) -> Message {
    if let Some(ending) = record.ending() {
        let reason = words::ending(ending, record.game.rules());
        return message!("terminal-result", score = ending.score(), ending = reason);
    }
    let entry = message!("terminal-no-result");
    match record.tag("Result") {
        _ if record.error.is_some() => entry.with("why", "cut"),
        None | Some("*") => entry.with("why", "open"),
        Some(claimed) => entry
            .with("why", "claimed")
            .with("claimed", printable(claimed)),
    }
}

/// One reviewed game.
pub struct Account<'a> {
    pub record: &'a Record,
    pub review: &'a Review,
    pub commentary: &'a Commentary,
    pub language: Language,
}

impl Account<'_> {
    /// Parts of it come from a stranger's record.
    fn say(&self, message: Message) -> String {
        printable(self.language.say(&message))
    }

    fn row(&self, [ply, side, played, value]: [String; 4]) -> String {
        let names = COLOURS.map(|colour| wording::side(colour, self.language));
        let width = names
            .iter()
            .map(|name| name.chars().count())
            .max()
            .unwrap_or(0);
        format!("{ply:>4}  {side:width$}  {played:<10}  {value}")
    }

    fn write_ply(
        &self,
        out: &mut impl Write,
        number: usize,
        ply: &ReviewedPly,
        remark: Option<Remark>,
    ) -> io::Result<()> {
        let mark = ply.mark().or(remark.map(Remark::mark));
        let row = self.row([
            number.to_string(),
            wording::side(ply.side, self.language),
            ply.play.to_string() + mark.unwrap_or_default(),
            self.say(value(ply.after)),
        ]);
        let Some((had, left)) = ply.mistake() else {
            return writeln!(out, "{row}");
        };
        writeln!(out, "{MISTAKE}{row}{MISTAKE:#}")?;
        let remarks = match ply.line.first() {
            Some(&best) => vec![
                message!(
                    "terminal-mistake",
                    had = had.to_string(),
                    left = left.to_string(),
                    best = best,
                    value = value(ply.before)
                ),
                message!(
                    "terminal-line",
                    line = words::line_text(best.board, &ply.line)
                ),
            ],
            None => vec![words::mistake((had, left))],
        };
        for remark in remarks {
            writeln!(out, "{:INDENT$}{}", "", self.say(remark))?;
        }
        Ok(())
    }

    /// A row for each ply, with its remark or explanation below it.
    fn write_plies(&self, out: &mut impl Write) -> io::Result<()> {
        let title = |column| say!(self.language, "terminal-column", column = column);
        writeln!(
            out,
            "{}",
            self.row(["ply", "side", "move", "value"].map(title))
        )?;
        for (nth, ply) in self.review.plies.iter().enumerate() {
            let remark = self.commentary.remarks[nth];
            self.write_ply(out, nth + 1, ply, remark)?;
            if let Some(remark) = remark {
                write_wrapped(out, &self.say(remark.text()), [INDENT, INDENT])?;
            }
            if let Some(why) = &self.commentary.whys[nth] {
                let text = self.say(message!("terminal-why", text = why.text()));
                write_wrapped(out, &text, [INDENT, INDENT + 5])?;
            }
        }
        writeln!(out)
    }

    fn summary(&self, side: Colour) -> Message {
        let summary = self.review.summary(side);
        let name = player(self.record, side);
        if summary.valued == 0 {
            return message!("terminal-side-unvalued", name = name, plies = summary.plies);
        }
        let conclusion = self.commentary.conclusion(side);
        message!(
            "terminal-side-summary",
            name = name,
            plies = summary.plies,
            unknown = summary.plies - summary.valued,
            count = summary.mistakes.len(),
            at = words::list(summary.mistakes.iter().map(Message::verbatim)),
            judged = conclusion.is_some(),
            accuracy = conclusion.unwrap_or(Message::verbatim("")),
        )
    }

    /// The game is that `number` of its file.
    pub fn write(&self, out: &mut impl Write, number: usize) -> io::Result<()> {
        let Self { record, review, .. } = self;
        let game = &record.game;
        let [white, black] = COLOURS.map(|colour| player(record, colour));
        let heading = self.say(message!(
            "terminal-game-heading",
            number = number,
            white = white,
            black = black
        ));
        write!(out, "{HEADING}{heading}{HEADING:#}")?;
        let fault = record.error.as_ref().map(words::problem);
        if !has_start(record) {
            if let Some(fault) = fault {
                writeln!(
                    out,
                    "\n{}",
                    self.say(message!("terminal-not-read", fault = fault))
                )?;
            }
            return Ok(());
        }
        writeln!(out, ", {}", self.say(words::rules(game.rules())))?;
        let start = message!(
            "terminal-start-position",
            position = game.start().to_string(),
            value = value(review.start)
        );
        writeln!(out, "{}\n", self.say(start))?;
        if !review.plies.is_empty() {
            self.write_plies(out)?;
        }
        if review.plies.iter().any(|ply| ply.after.is_some()) {
            writeln!(out, "{}\n", chart::draw(review, self.language).join("\n"))?;
        }
        let end = game.position();
        writeln!(out, "{}\n", end.diagram().join("\n"))?;
        let mut lines = vec![
            message!("terminal-end-position", position = end.to_string()),
            result(record),
        ];
        lines.extend(fault.map(|fault| message!("terminal-not-read-from", fault = fault)));
        if !review.plies.is_empty() {
            lines.extend(COLOURS.map(|side| self.summary(side)));
        }
        for line in lines {
            writeln!(out, "{}", self.say(line))?;
        }
        Ok(())
    }
}
