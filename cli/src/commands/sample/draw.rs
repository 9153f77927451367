//! Draws positions: common ones by trying at random, and rare ones from a list of the whole table.

use crate::exit::Result;
use fastrand::Rng;
use merels_probe::{Position, Value};
use merels_research::query::{Conditions, Filter, Query, QueryError, Source};
use merels_rules::Point;
use merels_tables::{Census, Material, Men};
use rayon::prelude::*;
use std::collections::HashSet;

/// Trying a position costs as much as listing so many of a table's.
const POSITIONS_PER_TRY: u64 = 20_000;
/// Where no census tells how rare a value is, the tries end after so many, and so many more for each position.
const MOST_TRIES: [usize; 2] = [20_000, 100];

type Valued = (Position, Value);

/// A table to draw from.
pub struct Urn {
    material: Material,
    /// Its positions that are wanted, and all of them. A placement ply that is not stored has no census.
    counts: Option<[u64; 2]>,
}

impl Urn {
    pub fn new(material: Material, census: Option<&Census>, filter: &Filter) -> Self {
        let count = |census: &Census| {
            let add = |[wanted, all]: [u64; 2], (value, count)| {
                [
                    wanted + u64::from(filter.admits(value)) * count,
                    all + count,
                ]
            };
            census.values().fold([0, 0], add)
        };
        Self {
            material,
            counts: census.map(count),
        }
    }

    pub fn is_counted(&self) -> bool {
        self.counts.is_some()
    }
}

struct Draw<'a> {
    source: Source<'a>,
    filter: &'a Filter,
    random: Rng,
}

impl Draw<'_> {
    /// Up to `count` different positions of `urn`.
    fn from(&mut self, urn: &Urn, count: usize) -> Result<Vec<Valued>> {
        let tries = |[wanted, all]: [u64; 2]| (count as u64).saturating_mul(all / wanted);
        match urn.counts {
            None => self.by_trying(urn.material, count, MOST_TRIES[0] + MOST_TRIES[1] * count),
            Some(counts) if tries(counts) < counts[1] / POSITIONS_PER_TRY => {
                self.by_trying(urn.material, count, usize::MAX)
            }
            Some(_) => self.by_listing(urn.material, count),
        }
    }

    fn by_trying(
        &mut self,
        material: Material,
        count: usize,
        most_tries: usize,
    ) -> Result<Vec<Valued>> {
        let set = self.source.set;
        let [movers, waiters] = material.men();
        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut tries = 0;
        let mut points: Vec<Point> = set.rules.board().points().collect();
        while found.len() < count && tries < most_tries {
            let mut shuffled = |_| {
                self.random.shuffle(&mut points);
                let mut points = points.iter().copied();
                let men = Men {
                    mover: points.by_ref().take(movers).collect(),
                    waiter: points.take(waiters).collect(),
                };
                material.position(set.rules, men)
            };
            let batch: Vec<Position> = (0..tries.clamp(4, 1024))
                .map(&mut shuffled)
                .collect::<Result<_, _>>()?;
            let values = batch
                .par_iter()
                .map(|position| self.source.tables.judge(set.metric).value(position));
            let values = values.collect::<Result<Vec<_>, _>>()?;
            if self.filter.plies.is_some() && values.iter().any(|value| value.lacks_depth()) {
                return Err(QueryError::NoDepths(material).into());
            }
            let valued = batch.iter().copied().zip(values);
            found.extend(
                valued.filter(|&(position, value)| {
                    self.filter.admits(value) && seen.insert(position)
                }),
            );
            tries += batch.len();
        }
        found.truncate(count);
        Ok(found)
    }

    fn by_listing(&mut self, material: Material, count: usize) -> Result<Vec<Valued>> {
        let conditions = Conditions {
            value: self.filter.clone(),
            ..Conditions::default()
        };
        let query = Query::new(self.source, material, conditions)?;
        let mut fault = None;
        let classes = query
            .matches()
            .map_while(|classes| classes.map_err(|error| fault = Some(error)).ok())
            .flatten();
        let chosen = self.random.choose_multiple(classes, count);
        let valued = chosen
            .iter()
            .map(|class| (query.position(class.men), class.value));
        fault.map_or_else(|| Ok(valued.collect()), |error| Err(error.into()))
    }
}

/// `count` different positions that `filter` admits, or as many as can be found. Each is about as likely as any other.
pub fn positions(
    source: Source,
    urns: &[Urn],
    filter: &Filter,
    count: usize,
    seed: u64,
) -> Result<Vec<Valued>> {
    let mut draw = Draw {
        source,
        filter,
        random: Rng::with_seed(seed),
    };
    let mut weights: Vec<u64> = urns
        .iter()
        .map(|urn| urn.counts.map_or(1, |[wanted, _]| wanted))
        .collect();
    let mut shares = vec![0; urns.len()];
    let mut found = vec![Vec::new(); urns.len()];
    // A table that runs out leaves its share to the others.
    while let (short @ 1.., total @ 1..) = (
        count - found.iter().map(Vec::len).sum::<usize>(),
        weights.iter().sum::<u64>(),
    ) {
        let mut running_totals = weights.clone();
        for nth in 1..running_totals.len() {
            running_totals[nth] += running_totals[nth - 1];
        }
        for _ in 0..short {
            let lot = draw.random.u64(..total);
            shares[running_totals.partition_point(|&total| total <= lot)] += 1;
        }
        for (nth, urn) in urns.iter().enumerate() {
            if shares[nth] > found[nth].len() {
                found[nth] = draw.from(urn, shares[nth])?;
                weights[nth] *= u64::from(found[nth].len() == shares[nth]);
                shares[nth] = found[nth].len();
            }
        }
    }
    let mut found = found.concat();
    draw.random.shuffle(&mut found);
    Ok(found)
}
