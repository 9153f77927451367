//! Writes a review into the game's record.

use super::{Appraisal, Review, ReviewedPly};
use merels_rules::record::{Note, Record};

/// Begins what a review adds to a comment, so that the next review can replace it and keep the
/// rest.
const SIGNATURE: &str = "merels:";
/// The PGN glyphs `?` and `??`.
const MISTAKE: u8 = 2;
const BLUNDER: u8 = 4;

/// Puts a signed `remark` at the end of `comment`, in place of an earlier review's.
fn sign(comment: &mut String, remark: impl std::fmt::Display) {
    let unsigned = comment.split(SIGNATURE).next().unwrap_or_default();
    let signed = format!("{} {SIGNATURE} {remark}", unsigned.trim_end());
    *comment = signed.trim_start().to_owned();
}

impl ReviewedPly {
    fn annotate(&self, after: Appraisal, note: &mut Note) {
        let (Some(mistake), Some(before)) = (self.mistake_in_words(), self.before) else {
            sign(&mut note.comment, after);
            return;
        };
        sign(&mut note.comment, format_args!("{mistake}; {after}"));
        let glyph = if self.mark() == Some("??") {
            BLUNDER
        } else {
            MISTAKE
        };
        note.glyphs.retain(|&other| other != glyph);
        note.glyphs.insert(0, glyph);
        note.variations.retain(|line| match line.first() {
            Some((_, first)) => !first.comment.starts_with(SIGNATURE),
            None => true,
        });
        let mut line: Vec<_> = self
            .line
            .iter()
            .map(|&best| (best, Note::default()))
            .collect();
        if let Some((_, first)) = line.first_mut() {
            sign(&mut first.comment, before);
            note.variations.push(line);
        }
    }
}

impl Review {
    /// Adds to the record of the reviewed game each known value as a comment, and to each mistake a
    /// glyph and the better line. It replaces what an earlier review added there, and keeps all
    /// else.
    pub fn annotate(&self, record: &mut Record) {
        if let Some(start) = self.start {
            sign(&mut record.preface, start);
        }
        for (ply, note) in self.plies.iter().zip(&mut record.notes) {
            if let Some(after) = ply.after {
                ply.annotate(after, note);
            }
        }
    }
}
