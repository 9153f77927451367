//! Among moves that keep a win of unknown depth, finds one that brings it nearer.
//!
//! Keeping a win is not winning: a player could go round in circles of won positions until the
//! clock draws. But a capture cannot be undone, so it is enough to force the next one. The search
//! grows a graph of won positions, and estimates for each the plies to that capture: the winner
//! takes the least, and the loser the most. It always grows at the end of the line that both would
//! play (this is AO*). Most of the loser's moves fail within a few plies, and the tables strike out
//! most of the winner's, so that line gets far longer than a full search's.

use crate::effort::{Halt, pay_for};
use crate::evaluation::TUNED;
use crate::limits::Budget;
use merels_probe::{JudgedMove, Prober};
use merels_rules::{Game, Position};
use rustc_hash::FxHashMap;

/// An estimate of plies, in sixteenths.
type Cost = i32;

const PLY: Cost = 16;
/// The cost of a position that draws by repetition. A position that has occurred once has led
/// nowhere so far, and costs half as much.
const NEVER: Cost = 10_000 * PLY;
/// The cost of a position that looks as good as the game's own.
const USUAL: Cost = 30 * PLY;
/// The least that any estimate can be.
const LEAST: Cost = 4 * PLY;
/// What each point of evaluation takes off an estimate.
const SLOPE: Cost = 3;
/// The points of evaluation for each point that the loser can slide to.
const ROOM: Cost = 20;
/// The cost of the position after a capture, where the winner must make headway again.
const CAPTURE: Cost = 8 * PLY;
/// The most effort for one move, in nodes of search. Most moves are settled by far less.
const EFFORT: u64 = 4_800_000;

/// What a new node starts with.
#[derive(Clone, Copy)]
enum Rating {
    /// Searching on would not change this cost.
    Solved(Cost),
    /// A guess, which the node's children will replace.
    Estimated(Cost),
}

struct Node {
    position: Position,
    cost: Cost,
    /// Whether its cost rests on no estimate, so that there is nothing left to search.
    is_solved: bool,
    /// Empty until it has been expanded.
    children: Vec<usize>,
}

struct Graph<'a, 't, 'b> {
    prober: &'a mut Prober<'t>,
    budget: &'a mut Budget<'b>,
    game: &'a Game,
    nodes: Vec<Node>,
    by_key: FxHashMap<u64, usize>,
    /// What the game's position looks worth to the winner.
    usual: Cost,
}

/// Sorts winning `moves` by how soon each seems to force a capture. Returns the plies of the last
/// line that it searched.
pub fn sort(
    prober: &mut Prober,
    game: &Game,
    moves: &mut [JudgedMove],
    budget: &mut Budget,
) -> usize {
    let root = game.position();
    budget.most_nodes = budget.most_nodes.min(budget.nodes + EFFORT);
    let mut graph = Graph {
        prober,
        budget,
        game,
        nodes: Vec::new(),
        by_key: FxHashMap::default(),
        usual: 0,
    };
    graph.usual = graph.look(&root);
    let first = graph.add(root, Rating::Estimated(0));
    let children = moves
        .iter()
        .map(|judged| graph.after_win(&root, root.after(judged.play)))
        .collect();
    let Ok(children) = children else { return 1 };
    graph.nodes[first].children = children;
    let mut line = Vec::new();
    while graph.update(first).is_some() {
        if graph.grow(first, &mut line).is_err() {
            break;
        }
    }
    moves.sort_by_key(|judged| {
        let node = graph.by_key[&root.after(judged.play).key()];
        graph.nodes[node].cost
    });
    line.len().max(1)
}

impl Graph<'_, '_, '_> {
    fn is_winners_turn(&self, position: &Position) -> bool {
        position.turn() == self.game.position().turn()
    }

    /// How `position` looks for the winner. Long wins are squeezes, so the loser's room counts more
    /// than it does in play.
    fn look(&self, position: &Position) -> Cost {
        let mut worth = TUNED.evaluate(position);
        if !self.is_winners_turn(position) {
            worth = -worth;
        }
        let loser = position.side(!self.game.position().turn());
        let room = position.board().neighbours(loser.men) & position.empty();
        Cost::from(worth) - ROOM * room.len() as Cost
    }

    /// How much better than the game's position this one looks for the winner.
    fn gain(&self, position: &Position) -> Cost {
        self.look(position) - self.usual
    }

    fn estimate(&self, position: &Position) -> Rating {
        match self.game.occurrences(position) {
            2.. => Rating::Solved(NEVER),
            1 if !self.is_winners_turn(position) => Rating::Solved(NEVER / 2),
            _ => Rating::Estimated((USUAL - SLOPE * self.gain(position)).max(LEAST)),
        }
    }

    /// The node of `position`. If it is new, it starts with `rating`.
    fn add(&mut self, position: Position, rating: Rating) -> usize {
        let (Rating::Solved(cost) | Rating::Estimated(cost)) = rating;
        let is_solved = matches!(rating, Rating::Solved(_));
        *self.by_key.entry(position.key()).or_insert_with(|| {
            self.nodes.push(Node {
                position,
                cost,
                is_solved,
                children: Vec::new(),
            });
            self.nodes.len() - 1
        })
    }

    /// The node `after` a move that wins from `before`.
    fn after_win(&mut self, before: &Position, after: Position) -> Result<usize, Halt> {
        let depth = self.prober.value(&after)?.depth();
        let has_captured = after.mover().total() < before.waiter().total();
        // A known depth is a sure way to win, unless the clock may run out on the way.
        let rating = if let Some(depth) = depth
            && after.rules().shortest_clock().allows(depth.plies() + 1)
        {
            Rating::Solved(depth.plies() as Cost * PLY / 8)
        } else if has_captured {
            Rating::Solved((CAPTURE - self.gain(&after) / 4).max(PLY))
        } else {
            self.estimate(&after)
        };
        Ok(self.add(after, rating))
    }

    /// The loser's moves, or those of the winner's that keep the win. If a capture does, he needs
    /// no others.
    fn children(&mut self, position: &Position) -> Result<Vec<usize>, Halt> {
        let moves = position.moves();
        let mut children = Vec::new();
        if !self.is_winners_turn(position) {
            for &reply in moves.iter() {
                let after = position.after(reply);
                children.push(self.add(after, self.estimate(&after)));
            }
            return Ok(children);
        }
        for captures in [true, false] {
            for &play in moves.iter() {
                if play.capture.is_some() != captures {
                    continue;
                }
                let after = position.after(play);
                if let Some(&known) = self.by_key.get(&after.key()) {
                    children.push(known);
                    continue;
                }
                pay_for(self.budget, self.prober, &after, 1)?;
                if self.prober.is_lost(&after)? {
                    children.push(self.after_win(position, after)?);
                }
            }
            if !children.is_empty() {
                break;
            }
        }
        Ok(children)
    }

    /// Updates a node's cost from its children. Returns the child to search next, unless the node
    /// is solved.
    fn update(&mut self, node: usize) -> Option<usize> {
        let Node {
            position, children, ..
        } = &self.nodes[node];
        let cost = |&child: &usize| self.nodes[child].cost;
        let is_open = |&child: &usize| !self.nodes[child].is_solved;
        let children = children.iter().copied();
        let best;
        let next;
        if self.is_winners_turn(position) {
            best = children.min_by_key(cost);
            next = best.filter(is_open);
        } else {
            // The winner must have an answer to every defence, so any that is open is searched.
            best = children.clone().max_by_key(cost);
            next = children.filter(is_open).max_by_key(cost);
        }
        self.nodes[node].cost = best.as_ref().map_or(NEVER, cost) + PLY;
        self.nodes[node].is_solved = next.is_none();
        next
    }

    /// Follows the best `line` from `root`, expands its last position, and updates the way back.
    ///
    /// A line may come round to itself. Its costs then rise with each pass, until another line is
    /// better.
    fn grow(&mut self, root: usize, line: &mut Vec<usize>) -> Result<(), Halt> {
        line.clear();
        let mut next = Some(root);
        while let Some(node) = next
            && !line.contains(&node)
        {
            line.push(node);
            if self.nodes[node].children.is_empty() {
                let position = self.nodes[node].position;
                self.nodes[node].children = self.children(&position)?;
                break;
            }
            next = self.update(node);
        }
        for &node in line.iter().rev() {
            self.update(node);
        }
        self.budget.nodes += line.len() as u64;
        if self.budget.is_found_spent() {
            Err(Halt::Spent)
        } else {
            Ok(())
        }
    }
}
