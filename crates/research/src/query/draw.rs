//! Draws positions: common ones by trying at random, and rare ones from a list of the whole table.

use super::{Conditions, Filter, Query, QueryError, Source};
use fastrand::Rng;
use merels_probe::{Position, Value};
use merels_rules::Point;
use merels_tables::{Census, Material, Men};
use rayon::prelude::*;
use std::collections::HashSet;

/// Trying one random position costs as much as listing this many positions of a table.
const POSITIONS_PER_TRY: u64 = 20_000;
/// Without a census, a value may be too rare to be found. So the tries end after this many, and
/// [`TRIES_PER_POSITION`] more for each position that is wanted.
const BASE_TRIES: usize = 20_000;
const TRIES_PER_POSITION: usize = 100;

type Valued = (Position, Value);
type Result<T, E = QueryError> = std::result::Result<T, E>;

/// How many positions of a table the filter admits, and how many the table has.
#[derive(Clone, Copy)]
struct Counts {
    wanted: u64,
    all: u64,
}

impl Counts {
    fn new(census: &Census, filter: &Filter) -> Self {
        let mut wanted = 0;
        let mut all = 0;
        for (value, count) in census.values() {
            all += count;
            if filter.admits(value) {
                wanted += count;
            }
        }
        Self { wanted, all }
    }
}

/// A table to draw from.
struct Urn {
    material: Material,
    /// A ply of placement that is not stored has no census, and so no counts.
    counts: Option<Counts>,
}

impl Urn {
    fn new(material: Material, census: Option<&Census>, filter: &Filter) -> Self {
        Self {
            material,
            counts: census.map(|census| Counts::new(census, filter)),
        }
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
        let Some(Counts { wanted, all }) = urn.counts else {
            let most_tries = BASE_TRIES + TRIES_PER_POSITION * count;
            return self.by_trying(urn.material, count, most_tries);
        };
        let expected_tries = (count as u64).saturating_mul(all / wanted);
        if expected_tries < all / POSITIONS_PER_TRY {
            self.by_trying(urn.material, count, usize::MAX)
        } else {
            self.by_listing(urn.material, count)
        }
    }

    /// Adds `lots` to the `shares` of the tables. Each lot goes to one table, with a chance in
    /// proportion to its weight. Some weight must be above zero.
    fn allot(&mut self, lots: usize, weights: &[u64], shares: &mut [usize]) {
        let mut total = 0;
        let mut running_totals = Vec::new();
        for weight in weights {
            total += weight;
            running_totals.push(total);
        }
        for _ in 0..lots {
            let lot = self.random.u64(..total);
            let table = running_totals.partition_point(|&so_far| so_far <= lot);
            shares[table] += 1;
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
            let mut batch = Vec::new();
            for _ in 0..tries.clamp(4, 1024) {
                self.random.shuffle(&mut points);
                let mut points = points.iter().copied();
                let men = Men {
                    mover: points.by_ref().take(movers).collect(),
                    waiter: points.take(waiters).collect(),
                };
                batch.push(Query::valid(material.position(set.rules, men)));
            }
            let values = batch
                .par_iter()
                .map(|position| self.source.tables.judge(set.metric).value(position));
            let values = values.collect::<Result<Vec<_>, _>>()?;
            if self.filter.plies.is_some() && values.iter().any(|value| value.lacks_depth()) {
                return Err(QueryError::NoDepths(material));
            }
            for (&position, value) in batch.iter().zip(values) {
                if self.filter.admits(value) && seen.insert(position) {
                    found.push((position, value));
                }
            }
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
        // The listing stops at its first error, which is kept here until the choice is made.
        let mut fault = None;
        let classes = query
            .matches()
            .map_while(|classes| classes.map_err(|error| fault = Some(error)).ok())
            .flatten();
        let chosen = self.random.choose_multiple(classes, count);
        if let Some(error) = fault {
            return Err(error.into());
        }
        let valued = chosen
            .iter()
            .map(|class| (query.position(class.men), class.value));
        Ok(valued.collect())
    }
}

/// What has been drawn.
pub struct Sample {
    /// All are different. There are fewer than were asked for if no more could be found.
    pub positions: Vec<(Position, Value)>,
    /// Whether the tables were counted, so that there are truly no more.
    pub is_counted: bool,
}

impl Source<'_> {
    /// `count` positions that `filter` admits, each about as likely as any other. They are from the
    /// table of `material`, or else from each movement table that is at hand.
    pub fn sample(
        self,
        material: Option<Material>,
        filter: &Filter,
        count: usize,
        seed: u64,
    ) -> Result<Sample> {
        let materials = material.map_or_else(|| self.movement(), |material| vec![material]);
        let urns = urns(self, &materials, filter)?;
        Ok(Sample {
            positions: positions(self, &urns, filter, count, seed)?,
            is_counted: urns.iter().all(|urn| urn.counts.is_some()),
        })
    }
}

/// Those of the tables that are at hand. It is an error if none is.
fn urns(source: Source, materials: &[Material], filter: &Filter) -> Result<Vec<Urn>> {
    let Source { set, store, .. } = source;
    let mut urns = Vec::new();
    let mut missing = None;
    for &material in materials {
        if filter.plies.is_some() && source.lacks_depths(material, filter.admits_wins_or_draws()) {
            return Err(QueryError::NoDepths(material));
        }
        if !set.graph().is_stored(material) {
            urns.push(Urn::new(material, None, filter));
            continue;
        }
        match store.census_by_rules(set.table(material)) {
            Ok((census, _)) => urns.push(Urn::new(material, Some(&census), filter)),
            Err(error) if error.is_missing() => missing = Some(error),
            Err(error) => return Err(error.into()),
        }
    }
    match missing {
        Some(error) if urns.is_empty() => Err(error.into()),
        _ => Ok(urns),
    }
}

fn positions(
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
        .map(|urn| urn.counts.map_or(1, |counts| counts.wanted))
        .collect();
    let mut shares = vec![0; urns.len()];
    let mut found = vec![Vec::new(); urns.len()];
    loop {
        let lacking = count - found.iter().map(Vec::len).sum::<usize>();
        if lacking == 0 || weights.iter().all(|&weight| weight == 0) {
            break;
        }
        draw.allot(lacking, &weights, &mut shares);
        for (nth, urn) in urns.iter().enumerate() {
            if shares[nth] > found[nth].len() {
                found[nth] = draw.from(urn, shares[nth])?;
                if found[nth].len() != shares[nth] {
                    // This table has run out. The next round gives the rest of its share to the
                    // others.
                    weights[nth] = 0;
                }
                shares[nth] = found[nth].len();
            }
        }
    }
    let mut found = found.concat();
    draw.random.shuffle(&mut found);
    Ok(found)
}
