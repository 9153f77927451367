//! A line of moves with its comments, glyphs and variations, as JSON.

use crate::ApiError;
use merels_rules::record::Note;
use merels_rules::{Board, Move, Position};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Line {
    /// For a variation, the move that it replaces in the line that holds it, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    pub moves: Vec<String>,
    /// One before the first move, and one after each.
    pub comments: Vec<String>,
    /// A list for each move.
    pub glyphs: Vec<Vec<u8>>,
    pub variations: Vec<Line>,
}

impl Line {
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

    /// The comment before the first move, and a note for each of the moves that were played from `positions`.
    pub fn into_notes(self, positions: &[Position]) -> Result<(String, Vec<Note>), ApiError> {
        let mut comments = self.comments.into_iter();
        let preface = comments.next().unwrap_or_default();
        let mut notes = vec![Note::default(); positions.len()];
        notes
            .iter_mut()
            .zip(comments)
            .for_each(|(note, comment)| note.comment = comment);
        notes
            .iter_mut()
            .zip(self.glyphs)
            .for_each(|(note, glyphs)| note.glyphs = glyphs);
        for variation in self.variations {
            let ply = variation
                .ply
                .filter(|ply| (1..=notes.len()).contains(ply))
                .ok_or(ApiError::StrayVariation)?;
            notes[ply - 1]
                .variations
                .push(variation.played_from(positions[ply - 1])?);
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
