//! The dialogs that save and open a game.

use super::app::{App, Dialog};
use crate::file::{self, SaveError};
use merels_language::say;
use merels_local::files::typed_path;
use merels_rules::RuleOptions;

impl App {
    /// Opens `dialog`, which asks for a file's name.
    pub fn ask_file(&mut self, dialog: Dialog) {
        self.typed = self
            .contest
            .file
            .as_ref()
            .map_or("merels.pgn".into(), |own| own.path.display().to_string());
        self.notice = say!(self.language, "terminal-file-keys");
        self.dialog = Some(dialog);
    }

    pub fn save(&mut self, replaces: bool) {
        match file::save(&mut self.contest, &typed_path(&self.typed), replaces) {
            Ok(()) => {
                let file = merels_tables::quoted(&typed_path(&self.typed));
                self.notice = say!(self.language, "terminal-saved", file = file);
                self.close_dialog();
            }
            Err(SaveError::Exists(_)) => {
                self.notice = say!(self.language, "terminal-file-exists");
                self.dialog = Some(Dialog::Save { replaces: true });
            }
            Err(SaveError::Unnamed) => self.notice = say!(self.language, "terminal-file-unnamed"),
            Err(SaveError::Io(path, cause)) => {
                let file = format!("{path:?}");
                self.notice = say!(
                    self.language,
                    "terminal-not-saved",
                    file = file,
                    cause = cause.to_string()
                );
            }
        }
    }

    pub fn open(&mut self) {
        let open = |rules| file::open(&typed_path(&self.typed), rules, None, 1, None);
        // The record is first read by its own rules. If that fails, it may be of the game that is
        // being played. If that fails too, the first error is the one to show.
        let mut opened = open(RuleOptions::default());
        if opened.is_err()
            && let Ok(as_this_game) = open(self.contest.game.rules().options())
        {
            opened = Ok(as_this_game);
        }
        match opened {
            Ok((contest, warnings)) => {
                self.begin(contest);
                self.notice = warnings.join(" ");
            }
            Err(error) => self.notice = error.to_string(),
        }
    }
}
