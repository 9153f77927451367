//! The header of a part: which it is, and its models.

use super::model::{Dials, Model};
use super::net::Net;
use crate::file::{
    Envelope, Fields, Medium, Seal, read_census, read_id, require, write_census, write_id,
};
use crate::{Census, Fault, Metric, Outcome, TableId};

pub const MAGIC: &[u8; 8] = b"\x89POCKET\n";
const VERSION: u32 = 1;

/// The outcomes that have a plane in the pocket of `id`. Among cycles, a win is found from the
/// losses.
pub fn planes(id: TableId) -> &'static [Outcome] {
    if id.set.graph().has_cycles(id.material) {
        &[Outcome::Loss]
    } else {
        &[Outcome::Loss, Outcome::Win]
    }
}

pub struct Header {
    pub id: TableId,
    pub part: usize,
    /// That of the whole table, in the first part only.
    pub census: Option<Census>,
    /// One for each plane.
    pub models: Vec<Model>,
}

impl Header {
    pub fn write(&self) -> (Vec<u8>, Seal) {
        let mut body = Vec::new();
        write_id(self.id, true, &mut body);
        body.push(self.part as u8);
        if let Some(census) = &self.census {
            write_census(census, true, &mut body);
        }
        for model in &self.models {
            let Model {
                is_flipped,
                dials,
                net,
            } = model;
            body.push(u8::from(*is_flipped));
            dials.write(&mut body);
            net.write(&mut body);
        }
        Envelope::write(MAGIC, VERSION, &body)
    }

    /// Reads the header at the start of `file`. Also gives where it ends.
    pub fn read(file: &Medium) -> Result<(Self, Seal, usize), Fault> {
        let Envelope {
            body, seal, end, ..
        } = Envelope::read(file, MAGIC, VERSION)?;
        let body = &mut Fields(&body);
        let id = read_id(body, true)?;
        let part = usize::from(body.u8()?);
        require(id.set.metric == Metric::ToEnd, "it names no table")?;
        let census = if part == 0 {
            Some(read_census(body, id, true)?)
        } else {
            None
        };
        let mut models = Vec::new();
        for _ in planes(id) {
            models.push(read_model(body)?);
        }
        let header = Self {
            id,
            part,
            census,
            models,
        };
        Ok((header, seal, end))
    }
}

fn read_model(body: &mut Fields) -> Result<Model, Fault> {
    Ok(Model {
        is_flipped: body.u8()? != 0,
        dials: Dials::read(body)?,
        net: Net::read(body)?,
    })
}
