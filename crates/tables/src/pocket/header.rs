//! The header of a part: which it is, and its models.

use super::{Dials, Model, Net, planes};
use crate::file::{
    Envelope, Fields, Medium, Seal, read_census, read_id, require, write_census, write_id,
};
use crate::{Census, Fault, Metric, TableId};

pub const MAGIC: &[u8; 8] = b"\x89POCKET\n";
const VERSION: u32 = 1;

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
        self.census
            .iter()
            .for_each(|census| write_census(census, true, &mut body));
        for Model {
            is_flipped,
            dials,
            net,
        } in &self.models
        {
            body.extend([u8::from(*is_flipped), dials.scale, dials.gain]);
            body.extend(dials.bias.to_le_bytes());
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
        let census = (part == 0)
            .then(|| read_census(body, id, true))
            .transpose()?;
        let mut model = |_| {
            let [is_flipped, scale, gain] = body.array()?;
            let dials = Dials {
                scale,
                gain,
                bias: i16::from_le_bytes(body.array()?),
            };
            Ok(Model {
                is_flipped: is_flipped != 0,
                dials,
                net: Net::read(body)?,
            })
        };
        let models = planes(id)
            .iter()
            .map(&mut model)
            .collect::<Result<_, Fault>>()?;
        Ok((
            Self {
                id,
                part,
                census,
                models,
            },
            seal,
            end,
        ))
    }
}
