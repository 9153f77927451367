//! Proves or refutes one side's win, where the tables alone do not.
//!
//! For each position the search narrows down one number: the plies that the winner needs to restart the clock or end
//! the game, keeping his win and touching no barred position. He wins if the clock has that many left. The number
//! depends on neither the clock nor the path, so what is found for a position holds wherever it is met.

use super::barred::{Barred, horizon, plies, winner};
use crate::Prober;
use merels_rules::{Colour, Move, Position};
use merels_tables::{Metric, TableError};
use rustc_hash::FxHashMap;

/// More plies than any clock has.
const NEVER: usize = 10_000;
/// The effort of asking the tables about a position. That of meeting one again is 1.
const LOOK_UP: usize = 16;

/// What a search knows, and which of the winner's moves it tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By depth to end, with only his fastest moves. A win then keeps its depth, and a failure proves nothing.
    Fastest,
    /// By depth to end, with every move that keeps the win. It serves where no clock table does: in a game without a
    /// clock, and in a folder that lacks them.
    Detours,
    /// By depth to capture. This knows the clock, and has only the barred positions to go round.
    ByCapture,
    /// With no table, up to the next capture or placement.
    Blind,
}

impl Method {
    /// The effort for one side in one position. Each move may use half of what is left.
    const fn effort(self) -> usize {
        match self {
            Self::Fastest => 2_000 * LOOK_UP,
            Self::Detours => 4_000 * LOOK_UP,
            // Only a game with repetitions gets here, and it should get its answer.
            Self::ByCapture => 4_000_000 * LOOK_UP,
            Self::Blind => 4_000,
        }
    }
}

/// The plies that the winner needs are at least `least` and at most `most`.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub least: usize,
    pub most: usize,
}

impl Bounds {
    const NO_WIN: Self = Self {
        least: NEVER,
        most: NEVER,
    };

    pub fn prove(self, within: usize) -> bool {
        self.most <= within
    }

    fn refute(self, within: usize) -> bool {
        self.least > within
    }

    /// Whether they show that there is no win from `position`. Without a clock, no number of plies is too many.
    pub fn rule_out(self, position: &Position) -> bool {
        self.refute(position.plies_left().unwrap_or(NEVER - 1))
    }

    /// The bounds of the move into `after`, if these are that position's.
    fn before_move(self, after: &Position) -> Self {
        let earlier = |plies: usize| match after.clock() {
            0 if plies <= horizon(after) => 1,
            0 => NEVER,
            _ => NEVER.min(plies + 1),
        };
        Self {
            least: earlier(self.least),
            most: earlier(self.most),
        }
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// The depth of the win in the tables, or [`NEVER`].
    depth: usize,
    /// Whether `depth` is only a bound from above.
    is_rough: bool,
    bounds: Bounds,
    /// Whether `bounds.most` comes from the search, and not from the tables or the end of the game.
    is_searched: bool,
}

impl Node {
    const NO_WIN: Self = Self::new(NEVER, Bounds::NO_WIN);

    const fn new(depth: usize, bounds: Bounds) -> Self {
        Self {
            depth,
            is_rough: false,
            bounds,
            is_searched: false,
        }
    }
}

struct Child {
    play: Move,
    after: Position,
    /// The plies in the tables, from `after` on.
    depth: usize,
    /// With the move itself counted.
    bounds: Bounds,
}

pub struct Proof {
    pub method: Method,
    pub winner: Colour,
    barred: Barred,
    nodes: FxHashMap<u64, Node>,
    effort: usize,
    /// The part of `effort` that is kept for later moves.
    reserve: usize,
}

impl Proof {
    pub fn new(method: Method, winner: Colour, barred: Barred) -> Self {
        Self {
            method,
            winner,
            barred,
            nodes: FxHashMap::default(),
            effort: method.effort(),
            reserve: 0,
        }
    }

    /// Narrows the bounds of `position` until they tell whether the win fits its clock, or the effort is spent.
    pub fn run(&mut self, prober: &mut Prober, position: &Position) -> Result<Bounds, TableError> {
        let allowed = horizon(position);
        // Deepening finds the shortest way. Depth to end says too little of the next capture to afford that.
        let mut within = if matches!(self.method, Method::ByCapture | Method::Blind) {
            0
        } else {
            allowed
        };
        if self.method == Method::Blind {
            // Without tables no move is likelier to matter than another, so each starts afresh.
            self.effort = self.method.effort();
        }
        self.reserve = self.effort / 2;
        loop {
            let bounds = self.search(prober, position, within)?;
            if bounds.prove(within)
                || bounds.refute(allowed)
                || within == allowed
                || self.effort <= self.reserve
            {
                return Ok(bounds);
            }
            within = bounds.least.max(within + 1);
        }
    }

    /// The next move from a position whose win is proved, or none where the tables lead on.
    ///
    /// `bounds.most` falls with each such move, so the line comes to no position twice.
    pub fn next_move(
        &mut self,
        prober: &mut Prober,
        position: &Position,
    ) -> Result<Option<Move>, TableError> {
        let node = self.node(prober, position)?;
        if !node.is_searched {
            return Ok(None);
        }
        let mut children = self.children(prober, position, node)?;
        // The loser's slowest move must be so by its true depth.
        while let Some(first) = children
            .first()
            .filter(|first| self.nodes[&first.after.key()].is_rough)
        {
            self.sharpen(prober, &first.after)?;
            children = self.children(prober, position, node)?;
        }
        Ok(children
            .iter()
            .find(|child| child.bounds.prove(node.bounds.most))
            .map(|child| child.play))
    }

    fn search(
        &mut self,
        prober: &mut Prober,
        position: &Position,
        within: usize,
    ) -> Result<Bounds, TableError> {
        let mut node = self.node(prober, position)?;
        if node.is_rough && !node.bounds.prove(within) {
            node = self.sharpen(prober, position)?;
        }
        let is_settled = node.bounds.prove(within) || node.bounds.refute(within);
        if is_settled || self.effort <= self.reserve || !self.may_expand(position) {
            return Ok(node.bounds);
        }
        // The winner needs one move that wins, and the loser one that does not lose.
        let attacks = position.turn() == self.winner;
        let decides = |child: &Child| {
            if attacks {
                child.bounds.prove(within)
            } else {
                child.bounds.refute(within)
            }
        };
        let mut children = self.children(prober, position, node)?;
        if !children.iter().any(decides) {
            for child in &mut children {
                let left = match child.after.clock() {
                    0 if self.method == Method::Blind => continue,
                    0 => horizon(&child.after),
                    _ => within - 1,
                };
                child.bounds = self
                    .search(prober, &child.after, left)?
                    .before_move(&child.after);
                if decides(child) {
                    break;
                }
            }
        }
        let best = if attacks { usize::min } else { usize::max };
        let found = (children.iter().map(|child| child.bounds))
            .reduce(|one, other| Bounds {
                least: best(one.least, other.least),
                most: best(one.most, other.most),
            })
            .unwrap_or(Bounds::NO_WIN);
        // A circle may have led here again, and have narrowed the bounds already.
        let node = self.nodes.entry(position.key()).or_insert(node);
        node.is_searched |= found.most < node.bounds.most;
        node.bounds = Bounds {
            least: node.bounds.least.max(found.least),
            most: node.bounds.most.min(found.most),
        };
        Ok(node.bounds)
    }

    /// Each depth to end in the placement phase takes a search of its own, and a proof would need thousands.
    fn may_expand(&self, position: &Position) -> bool {
        let is_cheap =
            position.rules().lasker() || position.mover().hand + position.waiter().hand == 0;
        is_cheap || matches!(self.method, Method::ByCapture | Method::Blind)
    }

    /// The moves that may be tried: the winner's fastest first, and the loser's slowest.
    fn children(
        &mut self,
        prober: &mut Prober,
        position: &Position,
        node: Node,
    ) -> Result<Vec<Child>, TableError> {
        let mut children = Vec::new();
        for &play in position.moves().iter() {
            let after = position.after(play);
            let Node { depth, bounds, .. } = self.node(prober, &after)?;
            let is_done = self.method == Method::ByCapture && after.clock() == 0 && depth < NEVER;
            children.push(Child {
                play,
                after,
                depth: if is_done { 0 } else { depth },
                bounds: bounds.before_move(&after),
            });
        }
        children.sort_by_key(|child| (child.depth, child.bounds.most));
        if position.turn() != self.winner {
            children.reverse();
        } else if self.method == Method::Fastest {
            children.retain(|child| child.depth < node.depth);
        }
        Ok(children)
    }

    fn node(&mut self, prober: &mut Prober, position: &Position) -> Result<Node, TableError> {
        let known = self.nodes.get(&position.key()).copied();
        let cost = if known.is_some() || self.method == Method::Blind {
            1
        } else {
            LOOK_UP
        };
        self.effort = self.effort.saturating_sub(cost);
        if let Some(node) = known {
            return Ok(node);
        }
        let node = self.look_up(prober, &position.without_clock(), horizon(position))?;
        self.nodes.insert(position.key(), node);
        Ok(node)
    }

    /// What is known of `position` before any search. Of a win in `enough` plies, the depth may be rough.
    fn look_up(
        &self,
        prober: &mut Prober,
        position: &Position,
        enough: usize,
    ) -> Result<Node, TableError> {
        if let Some(ending) = position.ending() {
            let has_won = ending.winner() == Some(self.winner);
            return Ok(if has_won {
                Node::new(0, Bounds { least: 0, most: 0 })
            } else {
                Node::NO_WIN
            });
        } else if self.barred.contains(position) {
            return Ok(Node::NO_WIN);
        } else if self.method == Method::Blind {
            return Ok(Node::new(
                1,
                Bounds {
                    least: 1,
                    most: NEVER,
                },
            ));
        }
        if position.turn() != self.winner {
            // Most of the winner's moves throw the win away, which the cheapest question shows.
            if !prober.is_lost(position)? {
                return Ok(Node::NO_WIN);
            }
        } else if let Some(depth) = prober.wins_within(position, enough)? {
            // Most of the loser's moves lose in time. One answer shows that, where the true depth takes them all.
            return Ok(Node {
                is_rough: true,
                ..self.win_in(depth, position, Metric::ToEnd)
            });
        }
        self.exact(prober, position)
    }

    /// Gives a rough node its true depth.
    fn sharpen(&mut self, prober: &mut Prober, position: &Position) -> Result<Node, TableError> {
        let node = self.exact(prober, &position.without_clock())?;
        self.nodes.insert(position.key(), node);
        Ok(node)
    }

    fn exact(&self, prober: &mut Prober, position: &Position) -> Result<Node, TableError> {
        let value = prober.value(position)?;
        let wins = winner(position.turn(), value) == Some(self.winner);
        Ok(if wins {
            self.win_in(plies(value), position, prober.metric())
        } else {
            Node::NO_WIN
        })
    }

    fn win_in(&self, depth: usize, position: &Position, metric: Metric) -> Node {
        let least = if metric == Metric::ToCapture {
            depth
        } else {
            1
        };
        let most = self
            .barred
            .plies_needed(position, self.winner, depth, metric)
            .unwrap_or(NEVER);
        Node::new(depth, Bounds { least, most })
    }
}
