//! The header of a clock part: which it is, its bands, its model, and its odd losses.

use super::bands::Bands;
use super::clock_model::ClockModel;
use super::model::Dials;
use super::net::Net;
use super::tiling::Key;
use crate::file::{
    Envelope, Fields, Medium, Seal, read_census, read_id, require, write_census, write_id,
};
use crate::{Census, Fault, Metric, TableId};

pub const CLOCK_MAGIC: &[u8; 8] = b"\x89POCKCL\n";
const VERSION: u32 = 1;

pub struct ClockHeader {
    /// By depth to capture.
    pub id: TableId,
    pub part: usize,
    /// Those of the whole clock table, in the first part only: by depth to capture, and to end.
    pub censuses: Option<[Census; 2]>,
    pub bands: Bands,
    pub model: ClockModel,
    /// The far losses whose plies are odd, in order.
    pub odd: Vec<(Key, u8)>,
}

impl ClockHeader {
    pub fn write(&self) -> (Vec<u8>, Seal) {
        let mut body = Vec::new();
        write_id(self.id, true, &mut body);
        body.push(self.part as u8);
        for census in self.censuses.iter().flatten() {
            write_census(census, true, &mut body);
        }
        self.bands.write(&mut body);
        for dials in &self.model.dials {
            dials.write(&mut body);
        }
        self.model.net.write(&mut body);
        for &((tile, row, column), plies) in &self.odd {
            body.extend(tile.to_le_bytes());
            body.extend([row, column, plies]);
        }
        Envelope::write(CLOCK_MAGIC, VERSION, &body)
    }

    /// Reads the header at the start of `file`. Also gives where it ends.
    pub fn read(file: &Medium) -> Result<(Self, Seal, usize), Fault> {
        let Envelope {
            body, seal, end, ..
        } = Envelope::read(file, CLOCK_MAGIC, VERSION)?;
        let body = &mut Fields(&body);
        let id = read_id(body, true)?;
        let part = usize::from(body.u8()?);
        let is_clocked = id.set.metric == Metric::ToCapture && id.set.rules.has_clock();
        require(is_clocked, "it names no clock table")?;
        let limit = id.clock_plies();
        let censuses = if part == 0 {
            let to_capture = read_census(body, id, true)?;
            let to_end = read_census(body, id.in_metric(Metric::ToEnd), true)?;
            Some([to_capture, to_end])
        } else {
            None
        };
        let bands = Bands::read(body, limit)?;
        let dials = (0..=bands.spoiled()).map(|_| Dials::read(body));
        let model = ClockModel {
            dials: dials.collect::<Result<_, _>>()?,
            net: Net::read(body)?,
        };
        let header = Self {
            id,
            part,
            censuses,
            bands,
            model,
            odd: read_odd(body, limit)?,
        };
        Ok((header, seal, end))
    }
}

fn read_odd(body: &mut Fields, limit: usize) -> Result<Vec<(Key, u8)>, Fault> {
    let mut odd = Vec::new();
    while !body.0.is_empty() {
        let tile = body.u32()?;
        let [row, column, plies] = body.array()?;
        require(
            (1..=limit).contains(&plies.into()),
            "it lists impossible plies",
        )?;
        odd.push(((tile, row, column), plies));
    }
    Ok(odd)
}
