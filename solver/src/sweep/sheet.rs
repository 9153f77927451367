//! The sweep of one sheet: the moves of one ring, and then on the transpose those of the other.

use super::action::Action;
use super::cells::Cells;
use super::change::{Change, RowOrder};
use super::pulls::Parents;
use super::recipe::{Band, Makers, Origin, Plane, Pull, Recipe};
use super::room::{Buffer, Room};
use super::transpose::transpose;
use super::{Target, Visit};
use merels_rules::Board;
use merels_tables::bits::Bits;
use merels_tables::simd::Cpu;
use merels_tables::{Grid, GridIndex, Layout, Sheet, Symmetry};
use std::{marker::PhantomData, ops::Range};

/// So many bytes of rows are filled together. They take in all their moves before they have left
/// the second cache.
const BAND_BYTES: usize = 128 << 10;

/// A table to read, and which of the moves lead to it.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub(super) layout: &'a Layout,
    pub(super) bytes: &'a [u8],
    /// Whether these are the moves whose man stands in a mill, or all the others.
    pub(super) in_mill: bool,
}

impl<'a> Source<'a> {
    pub fn scores(grid: &'a Grid, in_mill: bool) -> Self {
        Self {
            layout: grid.index().layout(),
            bytes: grid.bytes(),
            in_mill,
        }
    }

    /// The `flags` of a grid with this `index`, for the quiet moves.
    pub fn flags(index: &'a GridIndex, flags: &'a Bits) -> Self {
        Self {
            layout: index.layout(),
            bytes: flags.with_slack(),
            in_mill: false,
        }
    }
}

/// The moves of one kind that lead to some tables, with cells of the kind `C`.
pub struct Sweep<'a, C> {
    pub(super) cpu: Cpu,
    pub(super) board: Board,
    pub(super) action: Action,
    pub(super) sources: &'a [Source<'a>],
    cells: PhantomData<fn() -> C>,
}

/// The orbits of the rows of `sheet`, band by band.
fn bands<C: Cells>(sheet: Sheet) -> impl Iterator<Item = Range<usize>> {
    let height = sheet.height();
    let step = BAND_BYTES / (C::padded(sheet.width()) * C::PATCH);
    (0..height)
        .step_by(step)
        .map(move |top| top..height.min(top + step))
}

/// The pull that takes each row of `parents` from the same positions in `from`, turned by `turn`.
fn taking(parents: Parents, from: Plane, turn: Symmetry) -> Pull {
    let edges = &Change::Stay.edges(parents.sheet.rows, parents.order).others;
    Pull {
        from,
        edges,
        makers: Makers::All,
        turn,
    }
}

impl<'a, C: Cells> Sweep<'a, C> {
    pub fn new(cpu: Cpu, board: Board, action: Action, sources: &'a [Source<'a>]) -> Self {
        Self {
            cpu,
            board,
            action,
            sources,
            cells: PhantomData,
        }
    }

    /// Makes `sheet` in `buffer`, as `recipe` says.
    fn make(&self, sheet: Sheet, recipe: Recipe, buffer: &mut Buffer) {
        let pitch = C::padded(sheet.width());
        for orbits in bands::<C>(sheet) {
            let cells = &mut buffer.0.as_flattened_mut()[orbits.start * pitch * C::PATCH..];
            C::fill(
                self.cpu,
                recipe,
                Band {
                    orbits,
                    cells,
                    pitch,
                },
            );
        }
    }

    /// The transpose of the `sheet` that has been made in the first of `buffers`. It is left in the
    /// second, and the first is free again.
    fn flip<'b>(
        &self,
        sheet: Sheet,
        buffers: &'b mut [Box<Buffer>; 2],
    ) -> (Plane<'b>, &'b mut Buffer) {
        let mut pitch = C::padded(sheet.width());
        if C::IS_BIT {
            let [made, flipped] = buffers;
            transpose(
                self.cpu,
                sheet,
                made.0.as_flattened(),
                pitch,
                &mut flipped.0,
            );
            pitch = C::padded(sheet.height());
        } else {
            buffers.swap(0, 1);
        }
        let [free, flipped] = buffers;
        (
            Plane {
                origin: Origin::At(flipped.0.as_flattened()),
                pitch,
                is_transposed: !C::IS_BIT,
                is_stored: false,
            },
            free,
        )
    }

    /// Calls `visit` with `target` and the best cells among its moves, some rows at a time.
    pub(super) fn sheet(&self, target: &mut Target, room: &mut Room, visit: &Visit) -> usize {
        let Room { shelf, buffers } = room;
        let own = target.sheet;
        let mut pulls = Vec::with_capacity(32);

        // Any move but a capture gives the other side the turn, and the sources are in its view.
        // That reorders both rows and columns. Rows can be taken in any order at no cost, so each
        // ring is put in order when it is the rows' turn to be made.
        let swaps = self.action != Action::Capture;
        let (middle, turn) = if swaps {
            own.middle.swapped().leader()
        } else {
            (own.middle, Symmetry::IDENTITY)
        };
        let (last, order) = if swaps {
            (
                Sheet {
                    middle,
                    rows: own.rows.swapped(),
                    columns: own.columns.swapped(),
                },
                RowOrder::Swapped,
            )
        } else {
            (own, RowOrder::Own)
        };
        let second = Parents {
            sheet: if swaps { last.transposed() } else { last },
            order,
        };
        let first = Parents {
            sheet: second.sheet.transposed(),
            order: RowOrder::Own,
        };

        // The moves within the middle ring go with the upright half, where they need no transpose.
        self.list(first, !second.sheet.is_upright(), shelf, &mut pulls);
        let recipe = Recipe {
            width: first.sheet.width(),
            start: None,
            pulls: &pulls,
            shelf: shelf.bytes(),
        };
        self.make(first.sheet, recipe, &mut buffers[0]);

        self.list(second, second.sheet.is_upright(), shelf, &mut pulls);
        let (so_far, free) = self.flip(first.sheet, buffers);
        let start = Some(taking(second, so_far, Symmetry::IDENTITY));
        let recipe = Recipe {
            width: second.sheet.width(),
            start,
            pulls: &pulls,
            shelf: shelf.bytes(),
        };
        if !swaps {
            return self.hand_over(target, recipe, free, visit);
        }
        self.make(second.sheet, recipe, free);

        let (all, free) = self.flip(second.sheet, buffers);
        let start = Some(taking(Parents { sheet: last, order }, all, turn));
        self.hand_over(
            target,
            Recipe {
                width: own.width(),
                start,
                pulls: &[],
                shelf: &[],
            },
            free,
            visit,
        )
    }

    /// Makes the rows of `target` as `recipe` says, and gives each band of them to `visit`.
    fn hand_over(
        &self,
        target: &mut Target,
        recipe: Recipe,
        buffer: &mut Buffer,
        visit: &Visit,
    ) -> usize {
        let pitch = recipe.width;
        let cells = buffer.0.as_flattened_mut();
        let mut sum = 0;
        for orbits in bands::<C>(target.sheet) {
            let patches = orbits.start * pitch..orbits.end * pitch;
            let len = patches.len() * C::PATCH;
            C::fill(
                self.cpu,
                recipe,
                Band {
                    orbits,
                    cells,
                    pitch,
                },
            );
            sum += visit(target.part(patches), &cells[..len]);
        }
        sum
    }
}
