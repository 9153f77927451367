//! Gets every depth of a finished table back from the files, which keep only the losses of a movement table.

use crate::SolveError;
use crate::induction::{captures, grid, step_back};
use crate::simd::Simd;
use crate::sweep::Source;
use merels_rules::CLOCK_LIMIT;
use merels_tables::{Grid, Material, Metric, Score, Store, TableId};

/// Decodes the stored table into `grid`. `merge` gives a slot's new byte from its old one and the stored one.
fn decode(store: &Store, id: TableId, mut grid: Grid, merge: impl Fn(u8, u8) -> u8 + Sync) -> Result<Grid, SolveError> {
    store.decode_into(id, &mut grid, merge)?;
    Ok(grid)
}

/// All scores of the table `id`. For a movement table, that takes the tables that its moves lead to.
pub fn restore<S: Simd>(simd: S, store: &Store, id: TableId) -> Result<Grid, SolveError> {
    let (TableId { set, material }, board) = (id, id.set.rules.board());
    let stored = |material: Material, change: &(dyn Fn(u8) -> u8 + Sync)| {
        let changed: [u8; 256] = std::array::from_fn(|score| change(score as u8));
        decode(store, set.table(material), grid(board, material.men())?, |_, score| changed[usize::from(score)])
    };
    if material.is_placement() {
        return stored(material, &|score| score);
    }
    // A win is one ply more than the best loss that a move leads to. For depth to capture to count the same
    // way, a capture must lead to a loss in 0, and no quiet move to a loss that would use up the clock.
    let (clock, draw) = (set.metric == Metric::ToCapture, Score::DRAW.0);
    let after_capture = |score: u8| if clock && score > draw { Score::LOST.0 } else { score };
    let after_quiet = |score: u8| if clock && usize::from(!score) >= CLOCK_LIMIT { draw } else { score };
    let smaller = material.after_capture().map(|smaller| stored(smaller, &after_capture)).transpose()?;
    let captures = captures(simd, board, material, { smaller }.as_ref())?;
    let quiet = stored(material.after_quiet(), &after_quiet)?;
    let sources = [Source::new(&quiet, false), Source::new(&captures, true)];
    let wins = step_back(simd, set.rules, Metric::ToEnd, material, &sources)?;
    drop((quiet, captures));
    decode(store, id, wins, |win, loss| if loss > draw { loss } else { win })
}
