//! Proves or refutes one side's win, where the tables alone do not.
//!
//! For each position the search narrows down one number: the plies that the winner needs to restart
//! the clock or end the game, keeping his win and touching no barred position. He wins if the clock
//! has that many left. The number depends on neither the clock nor the path, so what is found for a
//! position holds wherever it is met.

use super::barred::{Barred, horizon, plies, winner};
use super::bounds::{Bounds, NEVER};
use crate::prober::Prober;
use merels_rules::{Colour, Move, Position};
use merels_tables::{Metric, TableError};
use rustc_hash::FxHashMap;

/// The effort of asking the tables about a position. Meeting a position again costs 1.
const LOOK_UP: usize = 16;

/// What a search knows, and which of the winner's moves it tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By depth to end, with only his fastest moves. A win then keeps its depth, and a failure
    /// proves nothing.
    Fastest,
    /// By depth to end, with every move that keeps the win. It is for games without a clock, and
    /// for folders without clock tables.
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
            // This is needed only in games with repetitions, so it can afford to be thorough.
            Self::ByCapture => 4_000_000 * LOOK_UP,
            Self::Blind => 4_000,
        }
    }
}

/// What the search knows of a position.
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

/// A move, and what is known of the position after it.
struct Child {
    play: Move,
    after: Position,
    /// The plies in the tables, from `after` on.
    depth: usize,
    /// With the move itself counted.
    bounds: Bounds,
}

/// One search for one side's win. It can be run from several positions, and remembers them all.
pub struct Proof {
    pub method: Method,
    pub winner: Colour,
    barred: Barred,
    nodes: FxHashMap<u64, Node>,
    /// What is left of [`Method::effort`].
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

    /// Narrows the bounds of `position` until they tell whether the win fits its clock, or the
    /// effort is spent.
    pub fn run(&mut self, prober: &mut Prober, position: &Position) -> Result<Bounds, TableError> {
        let allowed = horizon(position);
        // Deepening ply by ply finds the shortest way. By depth to end it would cost too much,
        // because that depth says little about the next capture.
        let mut within = match self.method {
            Method::ByCapture | Method::Blind => 0,
            Method::Fastest | Method::Detours => allowed,
        };
        if self.method == Method::Blind {
            // Without tables no move is likelier to matter than another, so each starts afresh.
            self.effort = self.method.effort();
        }
        self.reserve = self.effort / 2;
        loop {
            let bounds = self.search(prober, position, within)?;
            let is_settled = bounds.prove(within) || bounds.refute(allowed);
            if is_settled || within == allowed || self.is_spent() {
                return Ok(bounds);
            }
            within = bounds.least.max(within + 1);
        }
    }

    /// Whether this run has used its share of the effort.
    fn is_spent(&self) -> bool {
        self.effort <= self.reserve
    }

    /// The next move from a position whose win is proved, or none if the tables show the way from
    /// there.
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
        // A rough depth may be too high, so the loser's slowest move may only seem to be that. Find
        // true depths until the first move has one.
        while let Some(first) = children.first()
            && self.nodes[&first.after.key()].is_rough
        {
            self.sharpen(prober, &first.after)?;
            children = self.children(prober, position, node)?;
        }
        let next = children
            .iter()
            .find(|child| child.bounds.prove(node.bounds.most));
        Ok(next.map(|child| child.play))
    }

    /// Narrows the bounds of `position`, to tell whether the winner gets by `within` so many plies.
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
        if is_settled || self.is_spent() || !self.may_expand(position) {
            return Ok(node.bounds);
        }
        // The winner needs one move that wins, and the loser one that does not lose.
        let is_winners_turn = position.turn() == self.winner;
        let decides = |child: &Child| {
            if is_winners_turn {
                child.bounds.prove(within)
            } else {
                child.bounds.refute(within)
            }
        };
        let mut children = self.children(prober, position, node)?;
        if !children.iter().any(decides) {
            for child in &mut children {
                let restarts_clock = child.after.clock() == 0;
                if restarts_clock && self.method == Method::Blind {
                    continue;
                }
                let left = if restarts_clock {
                    horizon(&child.after)
                } else {
                    within - 1
                };
                let reply = self.search(prober, &child.after, left)?;
                child.bounds = reply.before_move(&child.after);
                if decides(child) {
                    break;
                }
            }
        }
        let each = children.iter().map(|child| child.bounds);
        let chosen = if is_winners_turn {
            each.reduce(Bounds::faster)
        } else {
            each.reduce(Bounds::slower)
        };
        let found = chosen.unwrap_or(Bounds::NO_WIN);
        // The search may have come round to this position again, and have narrowed its bounds
        // already.
        let node = self.nodes.entry(position.key()).or_insert(node);
        node.is_searched |= found.most < node.bounds.most;
        node.bounds.narrow(found);
        Ok(node.bounds)
    }

    /// Whether the moves of `position` may be searched. In the placement phase, each depth to end
    /// takes a search of its own, and a proof would need thousands.
    fn may_expand(&self, position: &Position) -> bool {
        match self.method {
            Method::ByCapture | Method::Blind => true,
            Method::Fastest | Method::Detours => {
                let in_hand = position.mover().hand + position.waiter().hand;
                in_hand == 0 || position.rules().lasker()
            }
        }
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
            // By depth to capture, a capture or placement that keeps the win is the goal itself.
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

    /// What is known of `position`, from memory or else from the tables. This is where effort is
    /// spent.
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

    /// What is known of `position` before any search. A depth of up to `enough` plies may be rough.
    fn look_up(
        &self,
        prober: &mut Prober,
        position: &Position,
        enough: usize,
    ) -> Result<Node, TableError> {
        if let Some(ending) = position.ending() {
            if ending.winner() == Some(self.winner) {
                return Ok(Node::new(0, Bounds::WON));
            }
            return Ok(Node::NO_WIN);
        }
        if self.barred.contains(position) {
            return Ok(Node::NO_WIN);
        }
        if self.method == Method::Blind {
            return Ok(Node::new(1, Bounds::NOT_OVER));
        }
        if position.turn() != self.winner {
            // The winner has just moved. Most of his moves throw the win away, and the cheapest
            // question shows that.
            if !prober.is_lost(position)? {
                return Ok(Node::NO_WIN);
            }
        } else if let Some(depth) = prober.some_win_within(position, enough)? {
            // The loser has just moved. Most often the winner is still in time, and one winning
            // move shows that. The true depth would take a look-up for every move.
            let mut node = self.win_in(depth, position, Metric::ToEnd);
            node.is_rough = true;
            return Ok(node);
        }
        self.exact(prober, position)
    }

    /// Gives a rough node its true depth.
    fn sharpen(&mut self, prober: &mut Prober, position: &Position) -> Result<Node, TableError> {
        let node = self.exact(prober, &position.without_clock())?;
        self.nodes.insert(position.key(), node);
        Ok(node)
    }

    /// What the tables say of `position`, with its true depth.
    fn exact(&self, prober: &mut Prober, position: &Position) -> Result<Node, TableError> {
        let value = prober.value(position)?;
        if winner(position.turn(), value) != Some(self.winner) {
            return Ok(Node::NO_WIN);
        }
        Ok(self.win_in(plies(value), position, prober.metric()))
    }

    /// The node of a position that the winner wins in `depth` plies, by the tables of `metric`.
    fn win_in(&self, depth: usize, position: &Position, metric: Metric) -> Node {
        let least = if metric == Metric::ToCapture {
            depth
        } else {
            1
        };
        let needed = self
            .barred
            .plies_needed(position, self.winner, depth, metric);
        let most = needed.unwrap_or(NEVER);
        Node::new(depth, Bounds { least, most })
    }
}
