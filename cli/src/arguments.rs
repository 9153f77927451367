//! From the program's arguments to its command line.

use crate::commands::CommandLine;
use crate::exit::printable;
use clap::Parser;
use std::ffi::OsString;

/// Ends the program if the arguments are wrong, or ask for help.
pub fn parse(words: impl IntoIterator<Item = OsString>) -> CommandLine {
    let arguments: Vec<OsString> = words.into_iter().map(as_value).collect();
    CommandLine::try_parse_from(&arguments).unwrap_or_else(|error| {
        // clap's message quotes the wrong argument as it is, control characters included. So parse
        // printable copies of the arguments, and show the error that those give.
        let safe = arguments
            .iter()
            .map(|argument| printable(argument.display()));
        let safe_error = CommandLine::try_parse_from(safe).err();
        safe_error.unwrap_or(error).exit()
    })
}

/// A position in Malom's form begins with `-1,` if a4 is empty, and clap would take that for an
/// option. So such an argument gets a blank in front.
fn as_value(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if text.starts_with("-1,") => format!(" {text}").into(),
        _ => argument,
    }
}
