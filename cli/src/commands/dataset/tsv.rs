//! A dataset as a table. Its lines begin as those of `probe` do.

use super::out_file::OutFile;
use super::sink::Sink;
use crate::exit::Result;
use merels_api::report::ValueReport;
use merels_research::sampler::Example;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

pub struct Tsv<W>(W);

impl<W: Write> Tsv<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        writeln!(
            out,
            "position\tvalue\tplies\tboard\thands\tcapturing\tlegal\toptimal\tgame\towed\tbans"
        )?;
        Ok(Self(out))
    }
}

fn list(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers
        .into_iter()
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

impl<W: Write> Sink for Tsv<W> {
    fn write(&mut self, rows: &[Example]) -> Result<()> {
        for Example {
            game,
            position,
            decision,
            value,
            masks,
        } in rows
        {
            let valued = ValueReport::from(Some(*value));
            let board = list(decision.cells());
            let hands = list(decision.hands());
            let capturing = u8::from(decision.is_capture());
            let owed = decision.owed();
            let bans = list(decision.ban_actions());
            let legal = list(masks.legal.numbers());
            let optimal = list(masks.optimal.numbers());
            write!(
                self.0,
                "{position}\t{}\t{}",
                valued.value,
                valued.plies_cell()
            )?;
            writeln!(
                self.0,
                "\t{board}\t{hands}\t{capturing}\t{legal}\t{optimal}\t{game}\t{owed}\t{bans}"
            )?;
        }
        Ok(self.0.flush()?)
    }

    fn finish(mut self) -> Result<()> {
        Ok(self.0.flush()?)
    }
}

/// A table that goes to a file.
pub struct TsvFile<'a> {
    out: OutFile<'a>,
    spool: Tsv<BufWriter<File>>,
}

impl<'a> TsvFile<'a> {
    pub fn new(out: OutFile<'a>) -> Result<Self> {
        let spool = Tsv::new(BufWriter::new(out.spool()?))?;
        Ok(Self { out, spool })
    }
}

impl Sink for TsvFile<'_> {
    fn write(&mut self, rows: &[Example]) -> Result<()> {
        self.spool.write(rows)
    }

    fn finish(self) -> Result<()> {
        let Tsv(mut spool) = self.spool;
        spool.rewind()?;
        self.out.publish(|file| {
            io::copy(spool.get_mut(), file)?;
            Ok(())
        })
    }
}
