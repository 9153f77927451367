//! The text of a block of JSON. Its values are parsed one level at a time, so that each keeps its
//! place in the text, and so its line.

use crate::record::encoding::has_lost_character;
use crate::record::error::{Cause, ReadError};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};
use std::collections::BTreeMap;
use std::ops::Range;

pub struct Document {
    text: String,
    first_line: usize,
    /// The place of each line's end in the text.
    line_ends: Vec<u32>,
}

/// A key and the text of its value.
pub type Field<'a> = (String, &'a str);

/// The fields of `value` in their order. There are none unless it is an object.
pub fn fields(value: &str) -> Vec<Field<'_>> {
    if !value.starts_with('{') {
        return Vec::new();
    }
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(value).unwrap_or_default();
    let mut fields: Vec<Field> = object
        .into_iter()
        .map(|(key, value)| (key, value.get()))
        .collect();
    fields.sort_by_key(|(_, value)| value.as_ptr());
    fields
}

/// The text of each item of `value`. There are none unless it is an array.
pub fn items(value: &str) -> Vec<&str> {
    if !value.starts_with('[') {
        return Vec::new();
    }
    let items: Vec<&RawValue> = serde_json::from_str(value).unwrap_or_default();
    items.into_iter().map(RawValue::get).collect()
}

pub fn is_container(value: &str) -> bool {
    value.starts_with(['{', '['])
}

/// What `value` says, if it is a string. Any other value is given as it is written.
pub fn text(value: &str) -> String {
    if value.starts_with('"')
        && let Ok(text) = serde_json::from_str(value)
    {
        return text;
    }
    value.to_owned()
}

/// All of `value` at once, or null if serde_json cannot hold it.
pub fn parsed(value: &str) -> Value {
    serde_json::from_str(value).unwrap_or_default()
}

impl Document {
    pub fn new(text: &str, first_line: usize) -> Self {
        let line_ends = text.match_indices('\n').map(|(at, _)| at as u32);
        Self {
            text: text.to_owned(),
            first_line,
            line_ends: line_ends.collect(),
        }
    }

    /// The values that stand one after another in the text.
    pub fn values(&self) -> Result<Vec<&str>, ReadError> {
        let mut values = Vec::new();
        for value in Deserializer::from_str(&self.text).into_iter::<&RawValue>() {
            values.push(value.map_err(|error| self.malformed(&error))?.get());
        }
        Ok(values)
    }

    /// Our error for the parser's, which counts its lines from the start of the text.
    fn malformed(&self, error: &serde_json::Error) -> ReadError {
        let message = error.to_string();
        let mut reason = message
            .split(" at line ")
            .next()
            .unwrap_or_default()
            .to_owned();
        let lines_before = error.line().saturating_sub(1);
        let line = self.text.lines().nth(lines_before).unwrap_or_default();
        // The parser's own words for this say only that a value or a key is missing.
        let before = line
            .get(..error.column())
            .unwrap_or_default()
            .replace(' ', "");
        if before.ends_with(",]") || before.ends_with(",}") {
            reason = "trailing comma".to_owned();
        }
        if has_lost_character(line) {
            reason = format!("{reason}; {}", Cause::LostCharacter);
        }
        ReadError::Json {
            line: self.first_line + lines_before,
            reason,
        }
    }

    /// Where `part`, which must be a slice of the text, stands in it.
    pub fn place(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    pub fn part(&self, place: Range<usize>) -> &str {
        &self.text[place]
    }

    /// The line of the input on which `part` begins.
    pub fn line(&self, part: &str) -> usize {
        let start = self.place(part).start;
        self.first_line
            + self
                .line_ends
                .partition_point(|&end| (end as usize) < start)
    }
}
