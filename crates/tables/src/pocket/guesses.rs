//! What a net makes of the positions of one tile.

use super::features::{Spokes, View};
use super::net::{Net, Units};
use super::tiling::{Frame, SIDE, Vectors};
use crate::TableId;
use bytemuck::cast_slice_mut;

/// A net, with the sums of a tile's columns. Those serve for every row.
pub struct Guesses<'a> {
    net: &'a Net,
    frame: Frame,
    view: View,
    columns: [Units; SIDE],
    spokes: [Spokes; SIDE],
}

impl<'a> Guesses<'a> {
    /// Those of `net` for the tile with this `frame`, in the table `id`.
    #[inline(always)]
    pub fn new(net: &'a Net, id: TableId, frame: Frame) -> Self {
        let mut guesses = Self {
            net,
            frame,
            view: View::new(id, frame.middle),
            columns: [Units::ZERO; SIDE],
            spokes: [Spokes::default(); SIDE],
        };
        let middle = net.add(Units::ZERO, guesses.view.middle_features());
        for (column, &inner) in frame.columns.rings.iter().enumerate() {
            let features = guesses.view.ring_features(inner);
            guesses.columns[column] = net.add(middle, features).for_column();
            guesses.spokes[column] = guesses.view.spokes(inner);
        }
        guesses
    }

    /// The net's output for each position of a `row`.
    #[inline(never)]
    pub fn row(&self, row: usize) -> Vectors {
        let Self { net, view, .. } = self;
        let outer = self.frame.rows.rings[row];
        let sums = net.add(Units::ZERO, view.ring_features(outer)).for_row();
        let threats = view.row(outer);
        let columns = &self.columns[..self.frame.columns.rings.len()];
        let mut outputs = Vectors::default();
        for ((output, column), &inner) in cast_slice_mut(&mut outputs)
            .iter_mut()
            .zip(columns)
            .zip(&self.spokes)
        {
            *output = Units::active(&sums, column, &net.0[threats.threats(inner)]).output();
        }
        outputs
    }
}
