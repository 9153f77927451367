//! A line of moves with its comments, glyphs and variations, as JSON.

use crate::ApiError;
use merels_rules::record::Note;
use merels_rules::{Board, Move, Position};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Line"))]
pub struct AnnotatedLine {
    /// For a variation, the move that it replaces in the line that holds it, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub ply: Option<usize>,
    pub moves: Vec<String>,
    /// One before the first move, and one after each.
    pub comments: Vec<String>,
    /// A list for each move.
    pub glyphs: Vec<Vec<u8>>,
    #[cfg_attr(test, ts(type = "(Line & { ply: number })[]"))]
    pub variations: Vec<AnnotatedLine>,
}

impl AnnotatedLine {
    pub fn new(
        board: Board,
        preface: String,
        plies: impl IntoIterator<Item = (Move, Note)>,
    ) -> Self {
        let mut line = Self {
            comments: vec![preface],
            ..Self::default()
        };
        for (ply, (played, note)) in (1..).zip(plies) {
            line.moves.push(played.text(board));
            line.comments.push(note.comment);
            line.glyphs.push(note.glyphs);
            let variation = |plies| Self {
                ply: Some(ply),
                ..Self::new(board, String::new(), plies)
            };
            line.variations
                .extend(note.variations.into_iter().map(variation));
        }
        line
    }

    /// The comment before the first move, and a note for each of the moves that were played from
    /// `positions`.
    pub fn into_notes(self, positions: &[Position]) -> Result<(String, Vec<Note>), ApiError> {
        let mut comments = self.comments.into_iter();
        let preface = comments.next().unwrap_or_default();
        let mut notes = vec![Note::default(); positions.len()];
        for (note, comment) in notes.iter_mut().zip(comments) {
            note.comment = comment;
        }
        for (note, glyphs) in notes.iter_mut().zip(self.glyphs) {
            note.glyphs = glyphs;
        }
        for variation in self.variations {
            let ply = match variation.ply {
                Some(ply) if (1..=notes.len()).contains(&ply) => ply,
                _ => return Err(ApiError::StrayVariation),
            };
            let plies = variation.played_from(positions[ply - 1])?;
            notes[ply - 1].variations.push(plies);
        }
        Ok((preface, notes))
    }

    fn played_from(self, mut position: Position) -> Result<Vec<(Move, Note)>, ApiError> {
        let mut moves = Vec::new();
        let mut positions = Vec::new();
        for text in &self.moves {
            let refusal = |cause| ApiError::Variation {
                text: text.clone(),
                cause,
            };
            let played = Move::parse(text, position.board()).map_err(refusal)?;
            moves.push(played);
            positions.push(position);
            position = position.play(played).map_err(refusal)?;
        }
        let (preface, mut notes) = self.into_notes(&positions)?;
        if let Some(first) = notes.first_mut() {
            first.comment = format!("{preface} {}", first.comment);
        }
        Ok(moves.into_iter().zip(notes).collect())
    }
}
