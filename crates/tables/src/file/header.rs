//! The header: what the table is, its census, and what is needed to decode its tiles.

use super::envelope::{Envelope, Seal};
use super::fields::{Fields, require};
use super::medium::Medium;
use super::model::Model;
use super::order::Order;
use crate::{Census, ClockNotes, Depth, Fault, Material, Men, Metric, Score, TableId, TableSet};
use merels_rules::{Board, Hands, Points, Rules};

const MAGIC: &[u8; 8] = b"\x89MERELS\n";
/// A table is written in the first version that can hold it, so that as many releases as possible
/// read it.
const PLAIN: u32 = 1;
/// Adds the tags of a variant.
const TAGGED: u32 = 2;
/// Adds depths of more than 250 plies.
const DEEP: u32 = 3;
/// That of every clock table.
const CLOCK: u32 = 4;
/// Tiles in rANS, each score predicted from three neighbours.
const CODEC: u8 = 1;
/// Far above any table's count, and far below what could overflow a sum of depths.
const MOST_POSITIONS: u64 = 1 << 40;

pub struct Header {
    pub id: TableId,
    pub census: Census,
    /// Only a clock table has them.
    pub clock: Option<ClockNotes>,
    pub order: Order,
    pub model: Model,
}

impl Header {
    /// The first version that can hold it.
    fn version(&self) -> u32 {
        if self.clock.is_some() {
            CLOCK
        } else if !self.census.deep.is_empty() {
            DEEP
        } else if self.id.shared().set.rules.tags().next().is_some() {
            TAGGED
        } else {
            PLAIN
        }
    }

    pub fn write(&self) -> (Vec<u8>, Seal) {
        let version = self.version();
        let mut body = vec![CODEC];
        write_id(self.id, version >= TAGGED, &mut body);
        write_census(&self.census, version >= DEEP, &mut body);
        if let Some(ClockNotes { near, census }) = &self.clock {
            body.push(*near);
            write_census(census, true, &mut body);
        }
        self.order.write(&mut body);
        self.model.write(&mut body);
        Envelope::write(MAGIC, version, &body)
    }

    /// Reads the header at the start of `file`. Also gives where it ends.
    pub fn read(file: &Medium) -> Result<(Self, Seal, usize), Fault> {
        let Envelope {
            version,
            body: bytes,
            seal,
            end,
        } = Envelope::read(file, MAGIC, CLOCK)?;
        let body = &mut Fields(&bytes);
        require(body.u8()? == CODEC, "its codec is unknown")?;
        let id = read_id(body, version >= TAGGED)?;
        let census = read_census(body, id, version >= DEEP)?;
        let clock = if version == CLOCK {
            Some(read_clock_notes(body, id)?)
        } else {
            None
        };
        let order = Order::read(body)?;
        let model_at = bytes.len() - body.0.len();
        let model = Model::read(bytes, model_at, version == DEEP)?;
        let header = Self {
            id,
            census,
            clock,
            order,
            model,
        };
        Ok((header, seal, end))
    }
}

fn read_clock_notes(body: &mut Fields, id: TableId) -> Result<ClockNotes, Fault> {
    let near = body.u8()?;
    let limit = id.clock_limit().plies();
    let fits_limit = limit.is_some_and(|limit| (1..limit).contains(&near.into()));
    require(
        id.set.metric == Metric::ToCapture && fits_limit,
        "it names no clock table",
    )?;
    Ok(ClockNotes {
        near,
        census: read_census(body, id.in_metric(Metric::ToEnd), true)?,
    })
}

pub fn write_id(id: TableId, has_tags: bool, out: &mut Vec<u8>) {
    let TableId {
        set: TableSet { rules, metric },
        material,
    } = id.shared();
    out.extend([
        rules.board().men() as u8,
        rules.flying().into(),
        metric as u8,
    ]);
    out.extend(material.board.into_iter().chain(material.hand));
    if has_tags {
        let tags = rules.tags().collect::<Vec<_>>().join("-");
        out.push(tags.len() as u8);
        out.extend(tags.bytes());
    }
}

pub fn read_id(body: &mut Fields, has_tags: bool) -> Result<TableId, Fault> {
    let name = body.array()?;
    let tags_len = if has_tags { body.u8()?.into() } else { 0 };
    named(name, body.bytes(tags_len)?).ok_or(Fault::Damaged("it names no table"))
}

/// The table that the bytes of [`write_id`] name, if there is one.
fn named(name: [u8; 7], tags: &[u8]) -> Option<TableId> {
    let [board, flying, metric, counts @ ..] = name;
    let board = Board::with_men(board.into())?;
    let flying = match flying {
        0 => false,
        1 => true,
        _ => return None,
    };
    let metric = match metric {
        0 => Metric::ToEnd,
        1 => Metric::ToCapture,
        _ => return None,
    };
    let tags = str::from_utf8(tags).ok()?.split_terminator('-');
    let rules = Rules::new(board, flying).with_tags(tags)?;
    let [movers, waiters, mover_hand, waiter_hand] = counts;
    let id = TableSet { rules, metric }.table(Material {
        board: [movers, waiters],
        hand: [mover_hand, waiter_hand],
    });
    // Some game must be able to start with as many men as the table has.
    let men = Hands::new(
        usize::from(movers) + usize::from(mover_hand),
        usize::from(waiters) + usize::from(waiter_hand),
    );
    let fits_board = men.ok()?.total() <= rules.board().points().len();
    (fits_board && id == id.shared()).then_some(id)
}

pub fn write_census(census: &Census, has_deep: bool, out: &mut Vec<u8>) {
    out.extend(census.by_score.iter().flat_map(|count| count.to_le_bytes()));
    if has_deep {
        out.extend((census.deep.len() as u16).to_le_bytes());
        for (depth, count) in &census.deep {
            out.extend((depth.plies() as u16).to_le_bytes());
            out.extend(count.to_le_bytes());
        }
    }
    for men in census.deepest {
        let sets = men.map_or([u32::MAX; 2], |men| [men.mover.bits(), men.waiter.bits()]);
        out.extend(sets.into_iter().flat_map(u32::to_le_bytes));
    }
}

pub fn read_census(body: &mut Fields, id: TableId, has_deep: bool) -> Result<Census, Fault> {
    const FAULT: &str = "its census is impossible";
    let metric = id.set.metric;
    let mut census = Census {
        metric,
        by_score: Box::new([0; 256]),
        deep: Vec::new(),
        deepest: [None; 2],
    };
    for (score, count) in (0..=u8::MAX).zip(census.by_score.iter_mut()) {
        *count = body.u64()?;
        require(
            *count == 0 || (*count < MOST_POSITIONS && Score(score).is_valid()),
            FAULT,
        )?;
    }
    let deep_depths = if has_deep { body.u16()? } else { 0 };
    for _ in 0..deep_depths {
        let depth = Depth::new(body.u16()?);
        let count = body.u64()?;
        let is_next = census.deep.last().is_none_or(|&(last, _)| last < depth);
        require(
            is_next && metric == Metric::ToEnd && depth.is_deep() && count < MOST_POSITIONS,
            FAULT,
        )?;
        census.deep.push((depth, count));
    }
    for deepest in &mut census.deepest {
        let mover = Points::from_bits(body.u32()?);
        let waiter = Points::from_bits(body.u32()?);
        *deepest = mover
            .zip(waiter)
            .map(|(mover, waiter)| Men { mover, waiter });
    }
    Ok(census)
}
