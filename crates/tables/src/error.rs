//! Why a table cannot be read.

use crate::{Form, Metric, TableId, quoted};
use merels_rules::{ErrorKind, HasKind};
use std::path::{Path, PathBuf};
use std::{io, sync::Arc};
use thiserror::Error;

/// What is wrong with a table's bytes.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum Fault {
    /// They are not what was written.
    #[error("is damaged ({0})")]
    Damaged(&'static str),
    /// They are sound, but those of another table.
    #[error("holds another table ({} of {})", .0.material, .0.set)]
    Misnamed(TableId),
    /// They have this format version, which a later release wrote.
    #[error("has format version {0}, which is newer than this program")]
    Newer(u32),
    /// The system could not read them.
    #[error("cannot be read ({0})")]
    Io(Arc<io::Error>),
    /// They are being fetched.
    #[doc(hidden)]
    #[error("has not come yet")]
    Pending,
}

/// Why the tables could not answer.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// A table that is needed has not been built.
    #[error("{}", describe_missing(*table, *form, folder.as_deref()))]
    #[non_exhaustive]
    Missing {
        /// The table.
        table: TableId,
        /// The folder that was searched, if there is one.
        folder: Option<PathBuf>,
        /// Which of its files.
        form: Form,
    },
    /// The tables give a win or loss, but the game has repeated positions, and the search for a way
    /// round them has neither found one nor shown that there is none.
    #[error(
        "a repetition may draw this game, and the search for a way round it has not come to an end"
    )]
    Unproved,
    /// A table's file is there, but cannot be used.
    #[error("{}", describe_unusable(*table, *form, folder.as_deref(), fault))]
    #[non_exhaustive]
    Unusable {
        /// The table.
        table: TableId,
        /// The folder that holds it, unless it was given as bytes.
        folder: Option<PathBuf>,
        /// What is wrong.
        fault: Fault,
        /// Which of its files.
        form: Form,
    },
}

/// Turns the error of a missing table into `None`.
///
/// # Errors
/// Any other, such as that of a damaged table.
pub fn if_covered<T>(answer: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match answer {
        Ok(answer) => Ok(Some(answer)),
        Err(error) if error.is_missing() => Ok(None),
        Err(error) => Err(error),
    }
}

impl TableError {
    /// Whether the value is only unknown, and nothing is damaged.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing { .. } | Self::Unproved)
    }

    /// Whether the bytes that are needed are being fetched.
    #[doc(hidden)]
    pub fn is_pending(&self) -> bool {
        matches!(
            self,
            Self::Unusable {
                fault: Fault::Pending,
                ..
            }
        )
    }

    /// The quickest `solve` command that builds the table, or the `pack` command for a file of a
    /// pocket.
    pub fn cure(&self) -> Option<String> {
        match self {
            Self::Missing {
                table,
                folder,
                form,
            }
            | Self::Unusable {
                table,
                folder,
                form,
                ..
            } => Some(cure(*table, *form, folder.as_deref())),
            Self::Unproved => None,
        }
    }
}

impl HasKind for TableError {
    fn kind(&self) -> ErrorKind {
        if self.is_missing() {
            ErrorKind::MissingTable
        } else {
            ErrorKind::DamagedTable
        }
    }
}

impl HasKind for Fault {
    fn kind(&self) -> ErrorKind {
        ErrorKind::DamagedTable
    }
}

fn describe_missing(table: TableId, form: Form, folder: Option<&Path>) -> String {
    let noun = match form {
        Form::Clock | Form::ClockInPocket | Form::ClockPart(_) => "clock table",
        Form::Table | Form::Part(_) => "table",
    };
    let place = match folder {
        Some(folder) => format!("in {}", folder.display()),
        None => "among those given".to_owned(),
    };
    let file = table.path_of(form);
    let file = file.display();
    let command = cure(table, form, folder);
    format!("the {noun} {file} is not {place}; build it with `{command}`")
}

fn describe_unusable(table: TableId, form: Form, folder: Option<&Path>, fault: &Fault) -> String {
    let advice = match fault {
        Fault::Newer(_) => "upgrade merels to read it",
        Fault::Pending => "ask again when it has",
        Fault::Io(error) => match error.kind() {
            io::ErrorKind::OutOfMemory => "free some memory, or raise its limit",
            io::ErrorKind::PermissionDenied => "check its permissions",
            _ => "check its disk, and the limit on open files",
        },
        Fault::Damaged(_) | Fault::Misnamed(_) => {
            &format!("run `{}` to rebuild it", cure(table, form, folder))
        }
    };
    let file = folder.unwrap_or(Path::new("")).join(table.path_of(form));
    format!("{} {fault}; {advice}", file.display())
}

/// The command that makes the file of `table` in this `form`.
fn cure(table: TableId, form: Form, folder: Option<&Path>) -> String {
    // Clock tables and pockets are made from the tables by depth to end.
    let to_end = table.in_metric(Metric::ToEnd);
    match form {
        Form::Table => solve_command(table, folder),
        Form::Clock => solve_command(to_end, folder),
        Form::Part(_) | Form::ClockInPocket | Form::ClockPart(_) => {
            let out = folder.map_or("DIR".into(), quoted);
            format!("merels pack{} --out {out}", to_end.set.options())
        }
    }
}

fn solve_command(table: TableId, folder: Option<&Path>) -> String {
    let mut command = format!("merels solve{}", table.set.options());
    let graph = table.set.graph();
    // In Lasker morris, `--up-to` with the men of the start is a whole solve, so it is left out.
    if let Some(men) = graph.up_to(table.material)
        && Some(men) != graph.up_to(graph.start())
    {
        command += &format!(" --up-to {men}");
    }
    if let Some(folder) = folder {
        command += &format!(" --tables {}", quoted(folder));
    }
    command
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Material, TableSet};

    #[test]
    fn a_folder_in_a_command_is_no_command_itself() {
        let set = TableSet {
            rules: merels_rules::Rules::NINE,
            metric: Metric::ToEnd,
        };
        let command = |folder: &str| {
            cure(
                set.table(set.graph().start()),
                Form::Table,
                Some(folder.as_ref()),
            )
        };
        let (spaced, hostile) = if cfg!(windows) {
            (r#""my tables""#, "PATH")
        } else {
            ("'my tables'", r#""it's "'$(x)'"#)
        };
        for (folder, word) in [("my tables", spaced), ("it's $(x)", hostile)] {
            assert_eq!(command(folder), format!("merels solve --tables {word}"));
        }
    }

    #[test]
    fn all_of_lasker_morris_needs_no_limit() {
        let set = TableSet {
            rules: "ten men with flying (Lasker morris)".parse().unwrap(),
            metric: Metric::ToEnd,
        };
        let cure = |material| {
            TableError::Missing {
                table: set.table(material),
                folder: None,
                form: Form::Table,
            }
            .cure()
            .unwrap()
        };
        assert_eq!(cure(set.graph().start()), "merels solve --lasker");
        assert_eq!(
            cure(Material::movement(9, 3)),
            "merels solve --lasker --up-to 9"
        );
    }

    #[test]
    fn the_advice_fits_what_the_system_refused() {
        let table = TableSet {
            rules: merels_rules::Rules::NINE,
            metric: Metric::ToEnd,
        }
        .table(Material::movement(3, 3));
        let message = |kind: io::ErrorKind| {
            TableError::Unusable {
                table,
                folder: None,
                fault: Fault::Io(Arc::new(kind.into())),
                form: Form::Table,
            }
            .to_string()
        };
        assert!(
            message(io::ErrorKind::OutOfMemory).ends_with("free some memory, or raise its limit")
        );
        assert!(message(io::ErrorKind::PermissionDenied).ends_with("check its permissions"));
    }
}
