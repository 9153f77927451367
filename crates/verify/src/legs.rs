//! The moves of a sheet's patches, and the patches that they lead to.
//!
//! Most moves leave the inner ring alone, or the outer. Such a *leg* is legal in a whole row of
//! patches, or a whole column, and its children lie in one row or column of another sheet. So it is
//! worked out once. The ring that it leaves alone is the *far* one, which only picks the child, and
//! bears on the mills across the rings.

use crate::lookup::Lookup;
use crate::place::{Edge, OpenPatch, RingPlace};
use crate::readings::{Reading, Readings};
use crate::spots::{Lanes, Mills, Spots};
use merels_rules::{Board, Point, Points};
use merels_tables::{Men, Ring, Sheet};

/// What one of the mover's men does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Place,
    Slide,
    Fly,
    /// He is taken, and the turn stays.
    Fall,
}

/// The patches of a sheet that share a leg.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Span {
    Row,
    Column,
    /// The leg changes both the outer and the inner ring.
    Patch,
}

struct Leg {
    /// Where it is legal.
    lanes: Lanes,
    /// Where its man stands in a mill: after he has moved, or before he falls.
    mills: Mills,
    children: OpenPatch,
}

/// A far ring.
#[derive(Clone, Copy, Default)]
struct Far {
    /// The mover's men on it.
    men: u8,
    /// As the children have it.
    place: RingPlace,
}

/// Works out the legs of one action, which lead into the grid of `children`.
#[derive(Clone, Copy)]
pub struct LegMaker<'a> {
    pub board: Board,
    pub action: Action,
    pub children: &'a Lookup<'a>,
}

impl LegMaker<'_> {
    /// Calls `visit` with the spot that each move leaves, the one that it lands on or clears, and
    /// where it is legal.
    fn for_each_move(self, men: Men, mut visit: impl FnMut(Option<Point>, Point, Lanes)) {
        let spots = Spots::of(self.board);
        let empty = self.board.points() - men.mover - men.waiter;
        match self.action {
            Action::Place => empty.for_each(|to| visit(None, to, Lanes::MAX)),
            Action::Fall => men.mover.for_each(|man| visit(None, man, Lanes::MAX)),
            Action::Fly => {
                for from in men.mover {
                    empty.for_each(|to| visit(Some(from), to, Lanes::MAX));
                }
            }
            Action::Slide => {
                for from in men.mover {
                    for to in empty & spots.reach[from.index()] {
                        visit(Some(from), to, spots.neighbours[from.index()][to.index()]);
                    }
                }
            }
        }
    }

    /// The legs with this `span`, of the patch that begins with these `men`.
    fn legs(self, men: Men, span: Span) -> Vec<Leg> {
        let mut legs = Vec::with_capacity(16);
        self.for_each_move(men, |from, spot, lanes| {
            let changed = from.map_or(spot.into(), |from| Points::from(spot) | from);
            let changes = |edge: Edge| changed.rings()[edge.ring(self.board)] != 0;
            let own_span = match (changes(Edge::Outer), changes(Edge::Inner)) {
                (_, false) => Span::Row,
                (false, true) => Span::Column,
                (true, true) => Span::Patch,
            };
            if own_span == span {
                legs.push(self.leg(men, from, spot, lanes, span));
            }
        });
        legs
    }

    fn leg(self, men: Men, from: Option<Point>, spot: Point, lanes: Lanes, span: Span) -> Leg {
        let staying = from.map_or(men.mover, |from| men.mover - from);
        let child = if self.action == Action::Fall {
            Men {
                mover: men.mover - spot,
                waiter: men.waiter,
            }
        } else {
            Men {
                mover: men.waiter,
                waiter: staying | spot,
            }
        };
        let far = match span {
            Span::Row => Some(Edge::Inner),
            Span::Column => Some(Edge::Outer),
            Span::Patch => None,
        };
        let spots = Spots::of(self.board);
        let mills = match far {
            Some(far) => spots.mills_apart(spot, staying, far.ring(self.board)),
            None => Mills::fixed(spots.mills(spot, staying)),
        };
        let children = self.children.patch(child, far);
        Leg {
            lanes,
            mills,
            children: children.expect("the grid of children is for these men"),
        }
    }

    fn far(self, ring: Ring, edge: Edge) -> Far {
        let [men, _] = ring.men();
        let turn_stays = self.action == Action::Fall;
        let in_child = if turn_stays { ring } else { ring.swapped() };
        Far {
            men,
            place: RingPlace::new(in_child, edge),
        }
    }
}

/// A patch of a row, and the positions whose moves are wanted.
#[derive(Clone, Copy)]
pub struct Question {
    pub column: usize,
    pub wanted: Lanes,
}

/// The positions of a patch in which some leg is legal, and those in which one has a mill.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub moves: Lanes,
    pub mills: Lanes,
}

/// The legs of one action from one sheet, and their children in the row that was listed last.
pub struct SheetLegs<'a> {
    maker: LegMaker<'a>,
    sheet: Sheet,
    /// The legs and the inner ring of each, made when they are first needed.
    of_columns: Vec<Option<(Vec<Leg>, Far)>>,
    /// The children of legs without a mill, and with one, if they are wanted.
    pub quiet: Option<Readings>,
    pub mills: Option<Readings>,
}

impl<'a> SheetLegs<'a> {
    /// It will list the `quiet` children, those of `mills`, or both.
    pub fn new(maker: LegMaker<'a>, sheet: Sheet, quiet: bool, mills: bool) -> Self {
        Self {
            maker,
            sheet,
            of_columns: (0..sheet.width()).map(|_| None).collect(),
            quiet: quiet.then(Readings::default),
            mills: mills.then(Readings::default),
        }
    }

    /// Lists the children of the `questions` in `row`, and adds to the `reaches` of each.
    pub fn list(&mut self, row: usize, questions: &[Question], reaches: &mut [Reach]) {
        let Self { maker, sheet, .. } = *self;
        let men = |row: usize, column: usize| sheet.men(maker.board, 8 * row, 8 * column);
        let of_row = maker.legs(men(row, 0), Span::Row);
        let joins_edges = match maker.action {
            Action::Fly => true,
            Action::Slide => maker.board == Board::Six,
            Action::Place | Action::Fall => false,
        };
        let outer = maker.far(sheet.rows.lanes()[8 * row], Edge::Outer);

        let lists = [(&mut self.quiet, false), (&mut self.mills, true)];
        for (readings, with_mills) in lists {
            let Some(readings) = readings else { continue };
            readings.clear();
            for (&Question { column, wanted }, reach) in questions.iter().zip(&mut *reaches) {
                let (of_column, inner) = self.of_columns[column].get_or_insert_with(|| {
                    let inner = maker.far(sheet.columns.lanes()[8 * column], Edge::Inner);
                    (maker.legs(men(0, column), Span::Column), inner)
                });
                let mut listing = Listing {
                    wanted,
                    with_mills,
                    reach,
                    readings,
                };
                listing.add(&of_row, *inner);
                listing.add(of_column, outer);
                if joins_edges {
                    listing.add(&maker.legs(men(row, column), Span::Patch), Far::default());
                }
                readings.end_patch();
            }
        }
    }
}

/// Lists the children of one patch: those of its legs `with_mills`, or else of those without.
struct Listing<'a> {
    wanted: Lanes,
    with_mills: bool,
    reach: &'a mut Reach,
    readings: &'a mut Readings,
}

impl Listing<'_> {
    #[inline(always)]
    fn add(&mut self, legs: &[Leg], far: Far) {
        let mut reach = *self.reach;
        self.readings.extend(legs.iter().map(|leg| {
            let lanes = leg.lanes & self.wanted;
            let mills = lanes & leg.mills.with(far.men);
            reach.moves |= lanes;
            reach.mills |= mills;
            Reading {
                children: leg.children.with(far.place),
                lanes: if self.with_mills {
                    mills
                } else {
                    lanes ^ mills
                },
            }
        }));
        *self.reach = reach;
    }
}
