//! Why a table cannot be read.

use crate::{Metric, TableId, pocket};
use merels_rules::{ErrorKind, HasKind};
use std::path::{Path, PathBuf};
use std::{fmt, io, sync::Arc};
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
}

/// One of the files that a table may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The table itself.
    Table,
    /// A part of its pocket table.
    Part(usize),
    /// Its clock table.
    Clock,
    /// Its clock table, in a folder of pocket tables.
    ClockInPocket,
}

impl TableId {
    /// Where its file of this `form` lies within a folder of tables.
    pub fn path_of(self, form: Form) -> PathBuf {
        match form {
            Form::Table => self.path(),
            Form::Part(part) => pocket::path(self, part),
            Form::Clock | Form::ClockInPocket => self.clock_path(),
        }
    }
}

/// Why the tables could not answer.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// A table that is needed has not been built.
    #[error("the {}table {} is not {}; build it with `{}`", if matches!(form, Form::Clock | Form::ClockInPocket) { "clock " } else { "" }, table.path_of(*form).display(), Place(folder.as_deref()), cure(*table, *form, folder.as_deref()))]
    #[non_exhaustive]
    Missing {
        /// The table.
        table: TableId,
        /// The folder that was searched, if there is one.
        folder: Option<PathBuf>,
        /// Which of its files.
        form: Form,
    },
    /// The tables give a win or loss, but the game has repeated positions, and the search for a way round them has
    /// neither found one nor shown that there is none.
    #[error(
        "a repetition may draw this game, and the search for a way round it has not come to an end"
    )]
    Unproved,
    /// A table's file is there, but cannot be used.
    #[error("{} {fault}; {}", folder.clone().unwrap_or_default().join(table.path_of(*form)).display(), match fault {
        Fault::Newer(_) => "upgrade merels to read it".into(),
        Fault::Io(error) if error.kind() == io::ErrorKind::OutOfMemory => "free some memory, or raise its limit".into(),
        Fault::Io(error) if error.kind() != io::ErrorKind::PermissionDenied => "check its disk, and the limit on open files".into(),
        Fault::Io(_) => "check its permissions".into(),
        _ => format!("run `{}` to rebuild it", cure(*table, *form, folder.as_deref())),
    })]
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

impl TableError {
    /// Whether the value is only unknown, and nothing is damaged.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing { .. } | Self::Unproved)
    }

    /// The least `solve` command that builds the table, or the `pack` command for a file of a pocket.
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

fn cure(table: TableId, form: Form, folder: Option<&Path>) -> String {
    // Clock tables come with those by depth to end.
    let set = if form == Form::Table {
        table.set
    } else {
        table.in_metric(Metric::ToEnd).set
    };
    if matches!(form, Form::Part(_) | Form::ClockInPocket) {
        return format!(
            "merels pack{} --out {}",
            set.options(),
            folder.map_or("DIR".into(), quoted)
        );
    }
    let graph = set.graph();
    // In Lasker morris, the start's men leave nothing out.
    let up_to = graph
        .up_to(table.material)
        .filter(|&men| Some(men) != graph.up_to(graph.start()));
    let up_to = up_to
        .map(|men| format!(" --up-to {men}"))
        .unwrap_or_default();
    let tables = folder
        .map(|folder| format!(" --tables {}", quoted(folder)))
        .unwrap_or_default();
    format!("merels solve{}{up_to}{tables}", set.options())
}

/// `path` as one word of a shell's command.
pub fn quoted(path: &Path) -> String {
    let path = path.display().to_string();
    match path
        .chars()
        .all(|c| c.is_alphanumeric() || "/\\:._-".contains(c))
    {
        true => path,
        // Double quotes suit every shell, but Unix shells still obey these within them.
        false if !path.contains(['$', '`', '"', '!']) => format!("\"{path}\""),
        false => format!("'{}'", path.replace('\'', r"'\''")),
    }
}

struct Place<'a>(Option<&'a Path>);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(folder) => write!(f, "in {}", folder.display()),
            None => f.write_str("among those given"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TableSet;
    use crate::{Material, Metric};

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
        assert_eq!(command("my tables"), r#"merels solve --tables "my tables""#);
        assert_eq!(
            command("it's $(x)"),
            r"merels solve --tables 'it'\''s $(x)'"
        );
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
