//! JSON that is safe to print, though it holds text from a stranger's record.

use merels_rules::is_obeyed;

/// `report` as JSON, with an escape for each character that a terminal would obey. `serde_json`
/// escapes only those that are in ASCII.
pub fn for_terminal(report: &impl serde::Serialize) -> serde_json::Result<String> {
    let mut escaped = String::new();
    for c in serde_json::to_string(report)?.chars() {
        if is_obeyed(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    Ok(escaped)
}
