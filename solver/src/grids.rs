//! Where a task gets the memory that it works in.

use crate::error::SolveError;
use merels_rules::Board;
use merels_tables::bits::Bits;
use merels_tables::pool::{Buffer, Pool};
use merels_tables::values::Values;
use merels_tables::{Grid, GridIndex, Score, TableId, cores};

/// Gives back the values that have been put aside.
pub type Parked<'a> = Box<dyn FnOnce() -> Result<Values, SolveError> + 'a>;

/// A supply of memory. Its buffers and grids are not cleared, so write each byte before reading it.
pub trait Memory: Sync {
    /// Makes room for `len` more bytes if it can, and gives the pool to take them from.
    fn room_for(&self, len: usize) -> Result<&Pool, SolveError>;

    fn buffer(&self, len: usize) -> Result<Buffer, SolveError> {
        self.room_for(len)?.buffer(len).map_err(SolveError::Memory)
    }

    fn grid(&self, board: Board, men: [usize; 2]) -> Result<Grid, SolveError> {
        let index = GridIndex::new(board, men);
        self.room_for(index.layout().size())?
            .grid(index)
            .map_err(SolveError::Memory)
    }

    fn bits(&self, index: &GridIndex) -> Result<Bits, SolveError> {
        self.buffer(Bits::buffer_len(index.layout().size()))
            .map(Bits::new)
    }

    /// Whether it is too little for a third large grid. The task then takes slower ways that need
    /// only two.
    fn is_cramped(&self) -> bool {
        false
    }

    /// Puts `values` aside until the result is called. If it is cramped, they wait on disk.
    fn park(&self, _id: TableId, values: Values) -> Result<Parked<'_>, SolveError> {
        Ok(Box::new(|| Ok(values)))
    }

    /// A grid in which every position has the same score.
    fn uniform(&self, board: Board, men: [usize; 2], score: Score) -> Result<Grid, SolveError> {
        let mut grid = self.grid(board, men)?;
        let (_, slots) = grid.parts();
        cores::for_each(slots.chunks_mut(1 << 21), |slots| slots.fill(score.0));
        Ok(grid)
    }
}

impl Memory for Pool {
    fn room_for(&self, _: usize) -> Result<&Pool, SolveError> {
        Ok(self)
    }
}
