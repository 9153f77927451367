//! The lines that the engine writes.

use merels_rules::printable;
use serde_json::{Map, Value};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

/// Where the answers go. The session and its search each have a clone.
#[derive(Clone)]
pub struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(writer)))
    }

    /// Writes whole lines. Those of the other thread cannot come between them.
    pub fn say(&self, lines: impl Display) -> io::Result<()> {
        let mut writer = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(writer, "{lines}")?;
        writer.flush()
    }
}

/// A line that clients show or skip.
pub fn info(text: impl Display) -> String {
    // Clients look for this word anywhere in a line, so no text may bring it in.
    let text = printable(text).replace("bestmove", "best-move");
    format!("info string {text}")
}

/// A line for a strict client: one object with the fields of all `parts`.
pub fn json_line(prefix: &str, parts: impl IntoIterator<Item = Value>) -> String {
    let mut fields = Map::new();
    fields.insert("protocol_version".into(), 1.into());
    for part in parts {
        if let Value::Object(part) = part {
            fields.extend(part);
        }
    }
    info(format_args!("{prefix} {}", Value::Object(fields)))
}
