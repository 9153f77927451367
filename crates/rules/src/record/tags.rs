//! The tags of PGN, such as `[White "Anna"]`.

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// Whether `c` may be part of a tag's name.
pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Takes `[Name "` off the front of `text`, and gives the name and the rest.
pub fn take_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let length = text.find(|c| !is_name_char(c))?;
    if length == 0 {
        return None;
    }
    let (name, rest) = text.split_at(length);
    let rest = rest.trim_start().strip_prefix(QUOTES)?;
    Some((name, rest))
}

/// Takes `value"]` off the front of `text`, and gives the value and the rest.
pub fn take_value(text: &str) -> Option<(String, &str)> {
    let mut chars = text.chars();
    let mut value = String::new();
    while let Some(c) = chars.next() {
        let after = chars.as_str();
        // Not every program escapes the quotes within a value. So only a quote before the closing
        // bracket ends it.
        if QUOTES.contains(&c)
            && let Some(rest) = after.trim_start().strip_prefix(']')
        {
            return Some((value, rest));
        }
        if c == '\\' && after.starts_with(['"', '\\']) {
            value.push(chars.next()?);
        } else {
            value.push(c);
        }
    }
    None
}

/// The name of the tag that `text` begins with, if it begins with a whole one.
pub fn leading_name(text: &str) -> Option<&str> {
    let (name, rest) = take_name(text)?;
    take_value(rest)?;
    Some(name)
}
