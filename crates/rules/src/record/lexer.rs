//! Turns lines into tokens.
//!
//! Moves come out in our names. Moves in numbers stay as they are, since only the whole game shows
//! how it counts the points.

use super::error::ReadError;
use super::limits::MOST_WORDS;
use super::tokens::{Kind, Token, TokenLine};
use super::words::{self, is_gap};
use super::{fen, log, malom, phrases, statement_lines, tags};

/// Their brackets and semicolons begin no variation and no comment.
const SMILEYS: [&str; 4] = [":(", ":-(", ";)", ";-)"];

/// A comment in braces whose end has not come yet.
struct OpenComment {
    text: String,
    first_line: usize,
}

#[derive(Default)]
pub struct Lexer {
    comment: Option<OpenComment>,
}

impl Lexer {
    /// The tokens of `text`, which is the line with this `number`.
    pub fn tokens(&mut self, text: &str, number: usize) -> Result<Vec<Token>, ReadError> {
        let text = without_colours(text);
        let mut rest = text.trim_start_matches(is_gap);
        let mut line = TokenLine::new(number, is_row(rest));
        let tag = tags::leading_name(rest);
        // This tag begins the next game, so a comment that is still open was never closed.
        if tag == Some("Event") {
            line.tokens.extend(self.finish());
        }
        if !self.is_in_comment() && tag.is_none() {
            rest = take_whole_line(rest, &mut line);
        }
        while !rest.is_empty() {
            if line.tokens.len() > MOST_WORDS {
                return Err(ReadError::TooManyWords { line: number });
            }
            rest = self.take(rest, &mut line);
            if !self.is_in_comment() {
                rest = rest.trim_start_matches(is_gap);
            }
        }
        Ok(line.tokens)
    }

    pub fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    /// Gives up on a comment that is still open.
    pub fn finish(&mut self) -> Option<Token> {
        let comment = self.comment.take()?;
        Some(Token::new(Kind::UnclosedComment, comment.first_line))
    }

    /// Takes something off the front of `text`, and gives the rest.
    fn take<'a>(&mut self, text: &'a str, line: &mut TokenLine) -> &'a str {
        if let Some(mut comment) = self.comment.take() {
            comment.text.push(' ');
            let Some((inside, rest)) = text.split_once('}') else {
                comment.text.push_str(text);
                self.comment = Some(comment);
                return "";
            };
            comment.text.push_str(inside);
            line.push(Kind::Comment(comment.text));
            return rest;
        }
        let whole = take_tag(text, line)
            .or_else(|| log::take_old_move(text))
            .or_else(|| phrases::take_position(text))
            .or_else(|| take_smiley(text));
        if let Some((kind, rest)) = whole {
            line.push(kind);
            return rest;
        }
        let follows_move = line.tokens.last().is_some_and(Token::is_move_or_glyph);
        match text.as_bytes()[0] {
            b'{' => {
                self.comment = Some(OpenComment {
                    text: String::new(),
                    first_line: line.number,
                });
            }
            b'(' => line.push(Kind::Open),
            b')' => line.push(Kind::Close),
            // These two only separate moves.
            b'/' if follows_move && !text.starts_with("//") => {}
            b';' if line.is_row => {}
            b';' => {
                line.push(Kind::Comment(text[1..].to_owned()));
                return "";
            }
            _ => return phrases::take(text, line),
        }
        &text[1..]
    }
}

/// `text` without the codes that colour it in a terminal, as a saved log may have them.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\u{1B}[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_numbers = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        match after_numbers.strip_prefix('m') {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\u{1B}[", piece]),
        }
    }
    plain
}

/// Takes `[Name "value"]` off the front of `text`.
fn take_tag<'a>(text: &'a str, line: &mut TokenLine) -> Option<(Kind, &'a str)> {
    if !line.may_end_tag {
        return None;
    }
    let (name, rest) = tags::take_name(text)?;
    let Some((value, rest)) = tags::take_value(rest) else {
        line.may_end_tag = false;
        return None;
    };
    Some((Kind::Tag(name.to_owned(), value), rest))
}

fn take_smiley(text: &str) -> Option<(Kind, &str)> {
    let smiley = SMILEYS
        .into_iter()
        .find(|smiley| text.starts_with(smiley))?;
    Some((Kind::Remark(smiley.to_owned()), &text[smiley.len()..]))
}

/// Takes the things that fill a line: a comment, Malom's position, a statement, a setting or an
/// engine's talk. Gives what is left to be read word by word.
fn take_whole_line<'a>(text: &'a str, line: &mut TokenLine) -> &'a str {
    if text.starts_with(['%', '#']) {
        return "";
    }
    if malom::is_malom(text) && !text.contains('{') {
        line.push(Kind::Position(text.to_owned()));
        return "";
    }
    if let Some((fen, played)) = fen::split_label(text) {
        line.push(Kind::Position(fen));
        return played;
    }
    let without_bullet = match text.split_once(' ') {
        Some(("*" | "-" | "•", item)) => item.trim_start_matches(is_gap),
        _ => text,
    };
    let rest = log::take(without_bullet, line);
    statement_lines::take(rest, line)
}

/// Whether the semicolons of a line separate moves, as in a spreadsheet's row. In PGN, a semicolon
/// begins a comment.
fn is_row(line: &str) -> bool {
    let Some((head, tail)) = line.split_once(';') else {
        return false;
    };
    let is_cell = |cell: &str| {
        let word = words::plain(words::first(cell));
        phrases::is_any_move(&word)
            || words::move_number(&word).is_some()
            || phrases::leads_move(&word)
    };
    let is_tight = !head.ends_with(' ') && !tail.trim_end().contains(' ');
    let second_cell = tail.split(';').next().unwrap_or_default();
    (is_tight || tail.contains(';')) && is_cell(head) && is_cell(second_cell)
}
