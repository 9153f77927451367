//! Which puzzles are wanted.

use super::difficulty::Difficulty;
use super::themes::Theme;
use crate::{Goal, Phase};
use serde::Deserialize;

/// What a puzzle must have. A field that is `None` allows anything.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Filter {
    pub goal: Option<Goal>,
    pub phase: Option<Phase>,
    pub theme: Option<Theme>,
    pub difficulty: Option<Difficulty>,
}
