//! Makes the grids that tables are solved in.

use crate::SolveError;
use merels_rules::Board;
use merels_tables::{Grid, Score};
use rayon::prelude::*;

pub fn grid(board: Board, men: [usize; 2]) -> Result<Grid, SolveError> {
    Grid::new(board, men).map_err(SolveError::Memory)
}

/// A grid in which every position has the same score.
pub fn uniform(board: Board, men: [usize; 2], score: Score) -> Result<Grid, SolveError> {
    let mut grid = grid(board, men)?;
    grid.parts().1.par_chunks_mut(1 << 21).for_each(|slots| slots.fill(score.0));
    Ok(grid)
}
