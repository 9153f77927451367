//! `merels._merels`, the native part of the Python package.
//!
//! Rules, moves, positions, games and records are classes here. The rest gives plain dicts and
//! NumPy's arrays, which the modules in `python/merels` make into dataclasses. `_merels.pyi` has
//! the types of both.

#![cfg(feature = "extension")]

mod arrays;
mod columns;
mod ending;
mod errors;
mod game;
mod games;
mod moves;
mod position;
mod records;
mod results;
mod rules;
mod sampler;
mod solve;
mod survey;
mod tables;
mod work;

#[pyo3::pymodule]
mod _merels {
    use pyo3::prelude::*;
    use std::ffi::OsString;

    #[pymodule_export]
    use crate::{
        columns::columns,
        game::Game,
        games::{Games, images_of_actions},
        moves::Move,
        position::Position,
        records::{Record, Records, parse_records, read_records},
        rules::Rules,
        sampler::Sampler,
        solve::solve,
        survey::Survey,
        tables::Tables,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `merels` program, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, words: Vec<OsString>) -> u8 {
        py.detach(|| merels_cli::run(words))
    }
}
