//! Lists what the moves from a sheet read: for each leg, a sheet of a source and its edges.

use super::across::{Across, Focus};
use super::action::Leg;
use super::cells::Cells;
use super::change::{Change, RingMove, RowOrder};

use super::recipe::{Band, Makers, Origin, Plane, Pull, Recipe};
use super::room::Shelf;
use super::sheet::{Source, Sweep};
use super::transpose::{transpose, transposed_len};
use merels_tables::simd::{Cpu, Simd};
use merels_tables::{Counts, Sheet, Symmetry, kernel};

/// The rows of a sheet, in some order.
#[derive(Clone, Copy)]
pub struct Parents {
    pub sheet: Sheet,
    pub order: RowOrder,
}

impl<'a, C: Cells> Sweep<'a, C> {
    /// Lists the moves that start on the ring of the rows, or go there from the middle. If
    /// `with_middle` is set, it lists those within the middle ring too.
    pub(super) fn list(
        &self,
        parents: Parents,
        with_middle: bool,
        shelf: &mut Shelf,
        pulls: &mut Vec<Pull<'a>>,
    ) {
        if shelf.is_full() {
            shelf.clear();
        }
        pulls.clear();
        let legs = self.action.legs(self.board, parents.sheet.middle);
        let middle = if with_middle { &legs.middle[..] } else { &[] };
        for source in self.sources {
            for &leg in legs.outer.iter().chain(middle) {
                self.list_leg(source, parents, leg, shelf, pulls);
            }
            for &place in self.action.crossings(self.board) {
                pulls.extend(self.crossing(source, parents, place, shelf));
            }
        }
    }

    /// The moves from the outer ring straight to the inner: the man is lifted here, and put down on
    /// the transpose.
    fn crossing(
        &self,
        source: &Source<'a>,
        parents: Parents,
        place: Option<u8>,
        shelf: &mut Shelf,
    ) -> Option<Pull<'a>> {
        let lifts = Change::Leave(place).edges(parents.sheet.rows, parents.order);
        let sheet = Sheet {
            rows: lifts.counts?,
            ..parents.sheet
        }
        .transposed();
        let landing = Leg::new(RingMove::staying(sheet.middle), Change::Enter(place));
        let mut landings = Vec::new();
        self.list_leg(
            source,
            Parents {
                sheet,
                order: RowOrder::Own,
            },
            landing,
            shelf,
            &mut landings,
        );
        if landings.is_empty() {
            return None;
        }
        let pitch = C::padded(sheet.width());
        let start = shelf.add(
            None,
            sheet.height() * pitch * C::PATCH / 64,
            |shelf, cells| {
                let recipe = Recipe {
                    width: sheet.width(),
                    start: None,
                    pulls: &landings,
                    shelf,
                };
                let band = Band {
                    orbits: 0..sheet.height(),
                    cells: cells.as_flattened_mut(),
                    pitch,
                };
                C::fill(self.cpu, recipe, band);
            },
        );
        let mut from = Plane {
            origin: Origin::Shelf(start),
            pitch,
            is_transposed: true,
            is_stored: false,
        };
        if C::IS_BIT {
            let start = shelf.add(None, transposed_len(sheet), |shelf, to| {
                transpose(self.cpu, sheet, &shelf[start..], pitch, to)
            });
            from = Plane {
                origin: Origin::Shelf(start),
                pitch: C::padded(sheet.height()),
                is_transposed: false,
                ..from
            };
        }
        Some(Pull {
            from,
            edges: &lifts.others,
            makers: Makers::All,
            turn: Symmetry::IDENTITY,
        })
    }

    /// The positions in which a move leads to `source`, if it takes this `leg`, and no mill
    /// closes along the ring of the rows.
    fn makers(&self, source: &Source, leg: Leg, columns: Counts) -> Option<Makers> {
        let step = leg.middle;
        let side = self.action.side();
        let spokes = self.board.spokes() as u8;
        let beside = step.after.men()[side] & spokes;
        // A man who slides along a spoke leaves a gap in it.
        let is_along_spoke = matches!(leg.outer, Change::Enter(Some(_)) | Change::Leave(Some(_)));
        let focus = match step.focus {
            Some(_) if step.mill => return source.in_mill.then_some(Makers::All),
            _ if is_along_spoke => return (!source.in_mill).then_some(Makers::All),
            Some(place) if spokes >> place & 1 == 1 => Focus::Middle(place),
            None if beside != 0 => Focus::Rows { beside },
            _ => return (!source.in_mill).then_some(Makers::All),
        };
        Some(Makers::Across(Across::new(
            focus,
            side,
            columns,
            source.in_mill,
        )))
    }

    fn list_leg(
        &self,
        source: &Source<'a>,
        parents: Parents,
        leg: Leg,
        shelf: &mut Shelf,
        pulls: &mut Vec<Pull<'a>>,
    ) {
        let columns = parents.sheet.columns;
        let edges = leg.outer.edges(parents.sheet.rows, parents.order);
        let Some(rows) = edges.counts else { return };
        let has_mills = source.in_mill && !edges.mills.is_empty();
        let others = self
            .makers(source, leg, columns)
            .filter(|_| !edges.others.is_empty());
        if !has_mills && others.is_none() {
            return;
        }
        let (middle, turn) = leg.leader;
        let from = self.plane(
            source,
            Sheet {
                middle,
                rows,
                columns,
            },
            shelf,
        );
        if has_mills {
            pulls.push(Pull {
                from,
                edges: &edges.mills,
                makers: Makers::All,
                turn,
            });
        }
        if let Some(makers) = others {
            pulls.push(Pull {
                from,
                edges: &edges.others,
                makers,
                turn,
            });
        }
    }

    /// The cells of `sheet` in `source`, which has only its transpose unless it is upright.
    fn plane(&self, source: &Source<'a>, sheet: Sheet, shelf: &mut Shelf) -> Plane<'a> {
        let is_transposed = !sheet.is_upright();
        let upright = if is_transposed {
            sheet.transposed()
        } else {
            sheet
        };
        let place = source.layout.place(upright);
        let bytes = &source.bytes[place.start / 64 * C::Stored::PATCH..];
        // Rows of bits are too short to be prefetched one by one, as those of bytes are.
        if C::Stored::IS_BIT && shelf.meets_first(bytes) {
            prefetch(self.cpu, &bytes[..place.len() / 64 * C::Stored::PATCH]);
        }
        let stored = Plane {
            origin: Origin::At(bytes),
            pitch: upright.width(),
            is_transposed,
            is_stored: true,
        };
        if !(C::IS_BIT && is_transposed) {
            return stored;
        }
        let start = shelf.find(bytes).unwrap_or_else(|| {
            shelf.add(Some(bytes), transposed_len(upright), |_, to| {
                transpose(self.cpu, upright, bytes, stored.pitch, to)
            })
        });
        Plane {
            origin: Origin::Shelf(start),
            pitch: C::padded(sheet.width()),
            is_transposed: false,
            ..stored
        }
    }
}

fn prefetch(cpu: Cpu, bytes: &[u8]) {
    kernel!(cpu, |simd| {
        for line in bytes.chunks(64) {
            simd.prefetch(line.as_ptr());
        }
    });
}
