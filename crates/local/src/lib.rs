//! This computer: where its tables and a player's progress are kept, how much memory and disk a
//! solve may take, and which games are solved in memory instead.
//!
//! The command line and the Python package both follow this one policy. The crate is internal to
//! merels, and may change in any release.

pub mod files;
mod folder;
pub mod memory;
pub mod played;
pub mod progress;
mod size;
pub mod solve;
mod tables;

pub use folder::{Folder, NoHome, data_folder};
pub use size::{least_size, size};
pub use tables::Tables;
