//! Paths in the commands that messages suggest.

use std::path::Path;

/// `path` as one word of a command, for the shells of this system.
pub fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) {
        for_windows(&text)
    } else {
        for_posix(&text)
    }
}

fn for_posix(text: &str) -> String {
    shlex::Quoter::new()
        .allow_nul(true)
        .quote(text)
        .expect("only a NUL can be refused, and that is allowed")
        .into_owned()
}

/// A word that cmd.exe and PowerShell read alike, since either may be the user's shell.
///
/// They share only double quotes. Where those would not keep the text as it is, `PATH` stands for
/// it.
fn for_windows(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/:._-+".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.to_owned();
    }
    if is_changed_in_quotes(text) {
        return "PATH".to_owned();
    }
    // Backslashes before a quote count in pairs, and an odd one would escape it.
    let last_backslashes = &text[text.trim_end_matches('\\').len()..];
    format!("\"{text}{last_backslashes}\"")
}

fn is_changed_in_quotes(text: &str) -> bool {
    let has_cmd_variable = text.matches('%').count() > 1;
    // The `$` that ends the name of a share, as in `\\host\d$\tables`, begins no variable.
    let mut after_dollars = text.split('$').skip(1);
    let has_powershell_variable = after_dollars.any(|rest| !rest.starts_with('\\'));
    // PowerShell takes curly quotes for straight ones.
    has_cmd_variable || has_powershell_variable || text.contains(['"', '`', '“', '”', '„'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_one_word_and_no_command_in_a_posix_shell() {
        assert_eq!(for_posix("my tables"), "'my tables'");
        assert_eq!(for_posix("it's $(x)"), r#""it's "'$(x)'"#);
    }

    #[test]
    fn a_path_is_one_word_and_no_command_on_windows() {
        for (path, word) in [
            (r"C:\Users\Jörg\merels", r"C:\Users\Jörg\merels"),
            (r"C:\my tables", r#""C:\my tables""#),
            (r"C:\my tables\", r#""C:\my tables\\""#),
            (r"\\host\d$\tables", r#""\\host\d$\tables""#),
            ("it's;a&b,100%", r#""it's;a&b,100%""#),
            ("", r#""""#),
            ("$(x)", "PATH"),
            ("%x%", "PATH"),
            ("a`b", "PATH"),
            ("a”;x", "PATH"),
        ] {
            assert_eq!(for_windows(path), word);
        }
    }
}
