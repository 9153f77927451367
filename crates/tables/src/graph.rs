//! Which tables a game has, and which follow from which.
//!
//! The mover of a table may place a man, slide one, or both, and either move may capture. So a
//! table has four successors, or a few more where a move can take several men. A placement or a capture can never be undone; only a slide
//! can lead back.
//!
//! ```text
//!                          slide
//!             5+2v4+3  <----------->  4+3v5+2         one unit: a table and its twin
//!            /   |   \
//!      place  place and  slide and
//!        |     capture    capture
//!        v       v          v
//!    4+3v6+1  3+3v6+1    3+3v5+2                      finished earlier
//! ```
//!
//! Nine men, a handicap and Lasker morris differ only in which of these edges they have.

use crate::{Material, Score};
use merels_rules::{Board, Colour, FullBoard, Move, Rules};

/// A kind of move. A flight counts as a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// A man comes from the hand.
    Place,
    /// A man moves on the board.
    Slide,
}

impl MoveKind {
    /// The material after such a move, if it captures nothing.
    #[inline]
    pub fn after(self, Material { board, hand }: Material) -> Material {
        let placed = u8::from(self == Self::Place);
        Material {
            board: [board[1], board[0].saturating_add(placed)],
            hand: [hand[1], hand[0].saturating_sub(placed)],
        }
    }

    /// The material after such a move that takes so many `men`, unless it cannot, or that ends the
    /// game.
    #[inline]
    pub fn after_taking(self, material: Material, men: usize) -> Option<Material> {
        let after = self.after(material);
        let [victims, takers] = after.board;
        let left = victims.checked_sub(men as u8)?;
        let goes_on = men == 0 || (takers >= 3 && left.saturating_add(after.hand[0]) >= 3);
        goes_on.then_some(Material {
            board: [left, takers],
            ..after
        })
    }

    /// The kind of `play`.
    #[inline]
    pub fn of(play: Move) -> Self {
        if play.from.is_some() {
            Self::Slide
        } else {
            Self::Place
        }
    }
}

/// The tables of one game.
#[derive(Clone, Copy, Debug)]
pub struct Graph {
    rules: Rules,
}

/// The plies until both hands are empty, if each side places for as long as it can.
fn plies_to_place([mover, waiter]: [usize; 2]) -> usize {
    (2 * mover).saturating_sub(1).max(2 * waiter)
}

impl Graph {
    /// The graph of the game with these `rules`.
    #[inline]
    pub const fn new(rules: Rules) -> Self {
        Self { rules }
    }

    /// The material of the first position.
    pub fn start(self) -> Material {
        Material {
            board: [0, 0],
            hand: [Colour::White, Colour::Black].map(|colour| self.rules.men(colour) as u8),
        }
    }

    /// Every material in which both sides have three men or more, by the men in hand and then on
    /// the board.
    pub fn materials(self) -> impl Iterator<Item = Material> {
        let most = self.start().hand[0].max(self.start().hand[1]);
        let hands = (0..=2 * most).flat_map(move |both| {
            let movers = both.saturating_sub(most)..=both.min(most);
            movers.map(move |mover| [mover, both - mover])
        });
        let on_board = move |in_hand: u8| 3u8.saturating_sub(in_hand)..=most - in_hand;
        let all = hands.flat_map(move |hand| {
            on_board(hand[0]).flat_map(move |movers| {
                on_board(hand[1]).map(move |waiters| Material {
                    board: [movers, waiters],
                    hand,
                })
            })
        });
        all.filter(move |&material| self.can_occur(material))
    }

    /// Whether the rules allow these counts of men, with one colour or the other to move.
    fn can_occur(self, material: Material) -> bool {
        let hands = material.hand.map(usize::from);
        let fits = |turn| self.rules.check_counts(turn, material.men(), hands).is_ok();
        fits(Colour::White) || fits(Colour::Black)
    }

    #[inline]
    fn slides(self, material: Material, side: usize) -> bool {
        material.board[side] > 0 && self.rules.lets_slide(material.hand[side])
    }

    /// The kinds of move that the mover of `material` has.
    pub fn kinds(self, material: Material) -> impl Iterator<Item = MoveKind> {
        let kinds = [
            (MoveKind::Place, material.hand[0] > 0),
            (MoveKind::Slide, self.slides(material, 0)),
        ];
        kinds
            .into_iter()
            .filter(move |&(_, has)| has && !self.is_full(material))
            .map(|(kind, _)| kind)
    }

    /// Whether the mover of `material` may slide.
    pub fn has_slides(self, material: Material) -> bool {
        self.kinds(material).any(|kind| kind == MoveKind::Slide)
    }

    /// The most men that a move of this `kind` takes in `material`.
    pub fn most_captures(self, material: Material, kind: MoveKind) -> usize {
        let [_, takers] = kind.after(material).men();
        self.rules.most_captures(takers, kind == MoveKind::Place)
    }

    /// Whether some move of `material` takes several men.
    pub fn has_double_captures(self, material: Material) -> bool {
        self.kinds(material)
            .any(|kind| self.most_captures(material, kind) > 1)
    }

    /// Whether a game can come to `material` with a ban on its mover, who is `side` 0, or on its
    /// waiter.
    pub fn has_bans(self, material: Material, side: usize) -> bool {
        // Between equal sides, no man has slid while one is still to be placed.
        let may_have_slid =
            material.hand == [0, 0] || self.rules.lasker() || !self.rules.hands().are_equal();
        self.rules
            .may_ban(material.men()[side], material.hand[side])
            && may_have_slid
            && !self.is_full(material)
    }

    /// The tables that its moves lead to.
    pub fn successors(self, material: Material) -> impl Iterator<Item = Material> {
        self.kinds(material).flat_map(move |kind| {
            let captures = 0..=self.most_captures(material, kind);
            captures.filter_map(move |men| kind.after_taking(material, men))
        })
    }

    /// Whether both sides may slide, so that play can go round in circles.
    #[inline]
    pub fn has_cycles(self, material: Material) -> bool {
        self.slides(material, 0) && self.slides(material, 1) && !self.is_full(material)
    }

    /// The tables that must be solved together with `material`: itself, and its twin if their
    /// slides lead to each other.
    pub fn unit(self, material: Material) -> Vec<Material> {
        let twin = MoveKind::Slide.after(material);
        if self.has_cycles(material) && twin != material {
            vec![material, twin]
        } else {
            vec![material]
        }
    }

    /// The tables outside the unit of `material` that its moves lead to.
    pub fn inputs(self, material: Material) -> Vec<Material> {
        let unit = self.unit(material);
        let mut inputs = Vec::new();
        for successor in unit.iter().flat_map(|&member| self.successors(member)) {
            if !unit.contains(&successor) && !inputs.contains(&successor) {
                inputs.push(successor);
            }
        }
        inputs
    }

    /// One table of each unit, after all those that the unit needs.
    ///
    /// A capture leaves fewer men, and a placement as many but fewer in hand. So the order is by
    /// the men in all, and then by those in hand. Two more things keep few tables waiting for their
    /// last reader: the weaker side's men count first, and a table without cycles comes straight
    /// after the one that its quiet moves lead to.
    pub fn units(self) -> Vec<Material> {
        let mut units: Vec<Material> = self
            .materials()
            .filter(|&material| self.unit(material).iter().all(|&member| member <= material))
            .collect();
        units.sort_by_cached_key(|&Material { board, hand }| {
            let men = [board[0] + hand[0], board[1] + hand[1]];
            let plies = plies_to_place(hand.map(usize::from));
            // Placement leads down in two chains, by whether the stronger side is the first to move
            // after it.
            let chain = if plies > 0 && !self.rules.lasker() {
                let first = plies % 2;
                Some(men[first] > men[1 - first])
            } else {
                None
            };
            let weaker = men[0].min(men[1]);
            let stronger = men[0].max(men[1]);
            (weaker, stronger, chain, hand[0] + hand[1], plies)
        });
        units
    }

    #[inline]
    fn is_full(self, material: Material) -> bool {
        material.men().iter().sum::<usize>() == self.rules.board().points().len()
    }

    /// The score of all its positions, if they fill the board. Such a table needs no file.
    pub fn score_when_full(self, material: Material) -> Option<Score> {
        let score = if self.rules.full_board() == FullBoard::Draw {
            Score::DRAW
        } else {
            Score::LOST
        };
        self.is_full(material).then_some(score)
    }

    /// The plies since the start, in a game in which each side places for as long as it can.
    pub fn ply(self, material: Material) -> usize {
        let all = plies_to_place(self.start().hand.map(usize::from));
        let left = plies_to_place(material.hand.map(usize::from));
        all.saturating_sub(left)
    }

    /// Whether a solve keeps this table. The values of the others are found by a search down to the
    /// next that it keeps.
    #[inline]
    pub fn is_stored(self, material: Material) -> bool {
        // A search cannot get past a cycle, and the six-men board's tables are too small to be
        // worth one.
        let keeps_all =
            material.hand == [0, 0] || self.rules.lasker() || self.rules.board() == Board::Six;
        !self.is_full(material) && (keeps_all || self.stores_ply(self.ply(material)))
    }

    /// Whether the tables of this `ply` of placement are kept. The first plies are, since they have
    /// few men and are small. A few later ones are too, so that each search between them is short.
    /// Nine men keeps plies 0 to 9 and 13, and twelve men 18 too.
    fn stores_ply(self, ply: usize) -> bool {
        let plies = plies_to_place(self.start().hand.map(usize::from));
        let opening = (plies / 2).min(9);
        let searches = (plies - opening).div_ceil(plies / 4 + 1);
        ply <= opening
            || (1..searches).any(|nth| ply == opening + nth * (plies - opening - 1) / searches)
    }

    /// The least `--up-to` that builds the table, unless only a whole solve does.
    pub fn up_to(self, Material { board, hand }: Material) -> Option<usize> {
        let men = [0, 1].map(|side| usize::from(board[side]) + usize::from(hand[side]));
        (hand == [0, 0] || self.rules.lasker()).then_some(men[0].max(men[1]))
    }
}
