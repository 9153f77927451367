//! The changes to a ring, listed backward: from each lane to those that lead there. All lanes have the sides swapped.

use super::MOST_LANES;
use super::across::swapped_lanes;
use super::change::{Change, Edges};
use merels_tables::Counts;
use std::sync::OnceLock;

/// A list by lane is this long, so that taking the remainder spares a bounds check.
pub const LANES: usize = MOST_LANES.next_power_of_two();
/// The parents that are written at once. Copying too many is faster than counting them out.
pub const AT_ONCE: usize = 8;

/// The edges that close no mill along the ring, by the lane that they lead to.
pub struct Origins {
    /// By lane: how many edges there are in the upper half, and where they start in `edges` in the lower.
    pub heads: [u32; LANES],
    /// The lane that each comes from, in the upper half. The lower has the place where its man lands or, if that is on
    /// another ring, all the men of his side. [`AT_ONCE`] can be read from any of them on.
    pub edges: Vec<u32>,
    /// The most edges that lead to one lane.
    pub most: usize,
}

impl Origins {
    /// Those of a change to the rings with these `counts`, unless it cannot be made.
    pub fn of(change: Change, counts: Counts) -> Option<&'static Self> {
        static ORIGINS: [[OnceLock<Box<Origins>>; Counts::LEN]; Change::KINDS] =
            [const { [const { OnceLock::new() }; _] }; _];
        let (edges, origins) = (change.edges(counts), &ORIGINS[change.index()][counts.index()]);
        edges.counts.map(|after| &**origins.get_or_init(|| Self::new(edges, counts, after)))
    }

    fn new(edges: &Edges, before: Counts, after: Counts) -> Box<Self> {
        let mut by_lane = vec![Vec::new(); after.lanes().len()];
        for (&from, steps) in swapped_lanes(before).iter().zip(&edges.steps) {
            for step in steps.iter().filter(|step| !step.mill) {
                let landing = step.focus.map_or(step.after.men()[1], |place| 1 << place);
                by_lane[usize::from(swapped_lanes(after)[step.after.lane()])]
                    .push(u32::from(from) << 16 | u32::from(landing));
            }
        }
        let most = by_lane.iter().map(Vec::len).max().unwrap_or(0);
        let mut origins = Box::new(Self { heads: [0; _], edges: Vec::new(), most });
        for (lane, edges) in by_lane.into_iter().enumerate() {
            origins.heads[lane] = (edges.len() << 16 | origins.edges.len()) as u32;
            origins.edges.extend(edges);
        }
        origins.edges.extend([0; AT_ONCE]);
        origins
    }
}

/// By swapped lane: the men of the side that moves.
pub fn movers(counts: Counts) -> &'static [u8; LANES] {
    static MOVERS: [OnceLock<[u8; LANES]>; Counts::LEN] = [const { OnceLock::new() }; _];
    MOVERS[counts.index()].get_or_init(|| {
        let mut movers = [0; LANES];
        swapped_lanes(counts)
            .iter()
            .zip(counts.waiters_by_lane())
            .for_each(|(&lane, &men)| movers[usize::from(lane)] = men);
        movers
    })
}
