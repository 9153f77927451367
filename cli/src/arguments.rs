//! From the program's arguments to its command line.

use crate::commands::CommandLine;
use crate::exit::printable;
use clap::Parser;
use std::ffi::OsString;

/// Ends the program if the arguments are wrong, or ask for help.
pub fn parse(words: impl IntoIterator<Item = OsString>) -> CommandLine {
    let arguments: Vec<OsString> = words.into_iter().map(as_value).collect();
    CommandLine::try_parse_from(&arguments).unwrap_or_else(|error| {
        // The message quotes an argument as it is, so it is made anew from arguments that are safe to show.
        let safe = arguments
            .iter()
            .map(|argument| printable(argument.display()));
        CommandLine::try_parse_from(safe)
            .err()
            .unwrap_or(error)
            .exit()
    })
}

/// A line of Malom's begins with `-1,` if a4 is empty. A blank before it keeps it from being read as an option.
fn as_value(argument: OsString) -> OsString {
    argument
        .to_str()
        .filter(|text| text.starts_with("-1,"))
        .map(|line| format!(" {line}").into())
        .unwrap_or(argument)
}
