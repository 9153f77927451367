//! Tells the user when a text was in an encoding that is not read.
//!
//! No encoding is guessed. Bytes that are not UTF-8 become the replacement character, so plain
//! moves can be read in any encoding that extends ASCII. But the lost character may have been part
//! of a name, or the dash of a move. So each loss is reported.

use super::error::Cause;
use super::model::Record;

/// Whether decoding has lost a character of `text`.
pub fn has_lost_character(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// Whether `text` has a zero byte. No record does, but UTF-16 has one beside each ASCII character.
pub fn has_zero_byte(text: &str) -> bool {
    text.contains('\0')
}

/// Reports that characters were lost on `lossy_lines`.
///
/// If the record's error is on such a line, it names the loss. Any other lines share one warning.
pub fn report_losses(record: &mut Record, mut lossy_lines: Vec<usize>) {
    if let Some(error) = &mut record.error
        && lossy_lines.contains(&error.line)
    {
        error.cause = Cause::WithLostCharacter(Box::new(error.cause.clone()));
        lossy_lines.retain(|&line| line != error.line);
    }
    if let Some(&line) = lossy_lines.iter().min() {
        record.warnings.push(Cause::LostCharacter.at(line, None));
    }
}

/// Why the position in `text` is refused: `cause`, or the encoding if that may be to blame.
pub fn explain(cause: Cause, text: &str) -> Cause {
    let names_loss = matches!(cause, Cause::WithLostCharacter(_));
    if has_zero_byte(text) {
        Cause::NotText
    } else if has_lost_character(text) && !names_loss {
        Cause::WithLostCharacter(Box::new(cause))
    } else {
        cause
    }
}
