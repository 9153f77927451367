//! Scratch files: a table that has had to leave the memory before its last reader.
//!
//! A file has the grid in [packed](super::packing) pieces, in the order in which threads finish
//! them, and then the scores of any bans as they are. Then come the [`Contents`], their length and their checksum. Nothing is synced: a file
//! that a crash has cut fails its checksums, and its table is worked out again.

use super::packing::Entries;
use crate::clock::{SlotSet, Word};
use crate::special::Bans;
use merels_tables::simd::Cpu;
use merels_tables::values::{DeepSlot, Values};
use merels_tables::{Depth, GridIndex, Sheet, TableId, cores, kernel};
use positioned_io::{RandomAccessFile, ReadAt, Size, WriteAt};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{cell::RefCell, fs::File, io, ops::Range};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A piece is whole sheets with at least so many slots. It stays in the cache while it is packed.
const PIECE: usize = 256 << 10;

type Sheets = Vec<(Sheet, Range<usize>)>;

/// The sheets of each piece.
fn pieces(index: &GridIndex) -> Vec<Sheets> {
    let mut pieces: Vec<Sheets> = Vec::new();
    for (sheet, place) in index.layout().sheets() {
        match pieces.last_mut() {
            Some(piece) if span(piece).len() < PIECE => piece.push((sheet, place)),
            _ => pieces.push(vec![(sheet, place)]),
        }
    }
    pieces
}

/// The slots of a piece.
fn span(piece: &Sheets) -> Range<usize> {
    piece[0].1.start..piece[piece.len() - 1].1.end
}

/// A piece as entries, and packed.
type Room = (Entries, Vec<u8>);

/// What `work` makes of each of the `pieces`, on all cores.
fn with_room<T: Send, R: Send>(
    pieces: impl IntoIterator<Item = T>,
    work: impl Fn(&mut Room, T) -> io::Result<R> + Sync,
) -> io::Result<Vec<R>> {
    thread_local! { static ROOM: RefCell<Room> = RefCell::default(); }
    cores::try_map(pieces, |piece| {
        ROOM.with_borrow_mut(|room| work(room, piece))
    })
}

/// Where a piece lies in the file.
#[derive(Clone, Copy)]
struct Extent {
    start: u64,
    len: u64,
    checksum: u64,
}

/// What a file has beside its pieces. It is written as lists of numbers, each after its
/// length.
struct Contents {
    pieces: Vec<Extent>,
    deep: Vec<DeepSlot>,
    /// Of the grid, and then of each side's bans.
    spoiled: [Vec<Word>; 3],
    ban_pieces: Vec<Extent>,
    of_both: Vec<u64>,
}

impl Contents {
    fn numbers(self) -> Vec<u64> {
        let of_extents = |pieces: &[Extent]| {
            let numbers = |piece: &Extent| [piece.start, piece.len, piece.checksum];
            pieces.iter().flat_map(numbers).collect()
        };
        let of_words = |words: Vec<Word>| {
            words
                .into_iter()
                .flat_map(|(number, slots)| [number.into(), slots])
                .collect()
        };
        let deep = self
            .deep
            .iter()
            .flat_map(|&(slot, depth)| [slot.into(), depth.plies() as u64]);
        let mut lists: Vec<Vec<u64>> = vec![of_extents(&self.pieces), deep.collect()];
        lists.extend(self.spoiled.map(of_words));
        lists.extend([of_extents(&self.ban_pieces), self.of_both]);
        let with_length = |list: Vec<u64>| [list.len() as u64].into_iter().chain(list);
        lists.into_iter().flat_map(with_length).collect()
    }

    fn of_numbers(mut numbers: &[u64]) -> Option<Self> {
        let mut list = || {
            let len = *numbers.split_off_first()?;
            numbers.split_off(..len as usize)
        };
        let piece = |&[start, len, checksum]: &[u64; 3]| Extent {
            start,
            len,
            checksum,
        };
        let deep = |&[slot, plies]: &[u64; 2]| (slot as u32, Depth::new(plies as u16));
        let word = |&[number, slots]: &[u64; 2]| (number as u32, slots);
        Some(Self {
            pieces: list()?.as_chunks().0.iter().map(piece).collect(),
            deep: list()?.as_chunks().0.iter().map(deep).collect(),
            spoiled: [list()?, list()?, list()?]
                .map(|list| list.as_chunks().0.iter().map(word).collect()),
            ban_pieces: list()?.as_chunks().0.iter().map(piece).collect(),
            of_both: list()?.to_vec(),
        })
    }
}

fn damaged() -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        "the scratch file is damaged; run the solve again",
    )
}

/// The open scratch file of one table.
pub struct Scratch {
    file: RandomAccessFile,
    /// Checksums depend on the table, its clock, its bans and the release, so any other file fails them.
    seed: u64,
}

impl Scratch {
    pub fn new(file: File, id: TableId) -> io::Result<Self> {
        let clock = id.set.has_clock_tables().then(|| id.clock_path());
        let bans = [0, 1].map(|side| id.set.graph().has_bans(id.material, side));
        let name = format!(
            "{} {:?} {clock:?} {bans:?}",
            env!("CARGO_PKG_VERSION"),
            id.path()
        );
        Ok(Self {
            file: RandomAccessFile::try_new(file)?,
            seed: xxh3_64(name.as_bytes()),
        })
    }

    fn checksum(&self, bytes: &[u8]) -> u64 {
        xxh3_64_with_seed(bytes, self.seed)
    }

    pub fn write(
        &self,
        cpu: Cpu,
        values: &Values,
        spoiled: &SlotSet,
        bans: &Bans,
    ) -> io::Result<()> {
        let end = AtomicU64::new(0);
        let append = |bytes: &[u8]| {
            let len = bytes.len() as u64;
            let start = end.fetch_add(len, Relaxed);
            (&self.file).write_all_at(start, bytes)?;
            Ok(Extent {
                start,
                len,
                checksum: self.checksum(bytes),
            })
        };
        let write = |(entries, packed): &mut Room, piece: Sheets| {
            entries.clear(span(&piece).len());
            kernel!(cpu, |simd| {
                for (sheet, place) in piece {
                    entries.gather(simd, sheet, &values.bytes()[place]);
                }
                entries.pack(simd, packed);
            });
            append(packed)
        };
        let pieces = with_room(pieces(values.index()), write)?;
        let ban_scores = bans
            .sides
            .iter()
            .flatten()
            .flat_map(|side| side.scores.chunks(PIECE));
        let [of_mover, of_waiter] = bans.sides.each_ref().map(|side| {
            side.as_ref()
                .map_or_else(Vec::new, |side| side.spoiled.words().collect())
        });
        let contents = Contents {
            pieces,
            deep: values.deep().to_vec(),
            spoiled: [spoiled.words().collect(), of_mover, of_waiter],
            ban_pieces: cores::try_map(ban_scores, append)?,
            of_both: bans.of_both.clone(),
        };
        let mut numbers = contents.numbers();
        numbers.extend([
            numbers.len() as u64,
            self.checksum(bytemuck::cast_slice(&numbers)),
        ]);
        (&self.file).write_all_at(end.into_inner(), bytemuck::cast_slice(&numbers))
    }

    fn contents(&self) -> io::Result<Contents> {
        let mut last = [0u64; 2];
        let size = self.file.size()?.unwrap_or(0);
        let end = size
            .checked_sub(size_of_val(&last) as u64)
            .ok_or_else(damaged)?;
        self.file
            .read_exact_at(end, bytemuck::cast_slice_mut(&mut last))?;
        let [len, checksum] = last;
        let start = end.checked_sub(len.saturating_mul(8)).ok_or_else(damaged)?;
        let mut numbers = vec![0; len as usize];
        self.file
            .read_exact_at(start, bytemuck::cast_slice_mut(&mut numbers))?;
        if self.checksum(bytemuck::cast_slice(&numbers)) != checksum {
            return Err(damaged());
        }
        Contents::of_numbers(&numbers).ok_or_else(damaged)
    }

    fn read_piece(&self, extent: Extent, packed: &mut Vec<u8>) -> io::Result<()> {
        packed.resize(extent.len as usize, 0);
        self.file.read_exact_at(extent.start, packed)?;
        if self.checksum(packed) == extent.checksum {
            Ok(())
        } else {
            Err(damaged())
        }
    }

    /// Whether every checksum holds.
    pub fn is_whole(&self) -> bool {
        let check = |contents: Contents| {
            let pieces = contents.pieces.into_iter().chain(contents.ban_pieces);
            with_room(pieces, |(_, packed), extent| {
                self.read_piece(extent, packed)
            })
        };
        self.contents().and_then(check).is_ok()
    }

    /// Fills the scores of `bans` from these `pieces`.
    fn read_bans(&self, pieces: Vec<Extent>, bans: &mut Bans) -> io::Result<()> {
        let scores: Vec<_> = bans
            .sides
            .iter_mut()
            .flatten()
            .flat_map(|side| side.scores.chunks_mut(PIECE))
            .collect();
        if !scores
            .iter()
            .map(|scores| scores.len() as u64)
            .eq(pieces.iter().map(|piece| piece.len))
        {
            return Err(damaged());
        }
        let read = |(_, bytes): &mut Room, (extent, scores): (Extent, &mut [u8])| {
            self.read_piece(extent, bytes)?;
            scores.copy_from_slice(bytes);
            Ok(())
        };
        with_room(pieces.into_iter().zip(scores), read).map(drop)
    }

    /// Fills `values` and `bans`, and gives the spoiled slots.
    pub fn read(&self, cpu: Cpu, values: &mut Values, bans: &mut Bans) -> io::Result<SlotSet> {
        let contents = self.contents()?;
        let (index, mut rest) = values.parts();
        let pieces = pieces(index);
        if pieces.len() != contents.pieces.len() {
            return Err(damaged());
        }
        let slots: Vec<_> = pieces
            .iter()
            .map_while(|piece| rest.split_off_mut(..span(piece).len()))
            .collect();
        let read = |(entries, packed): &mut Room,
                    ((piece, extent), slots): ((Sheets, Extent), &mut [u8])| {
            self.read_piece(extent, packed)?;
            let first = span(&piece).start;
            entries.clear(slots.len());
            kernel!(cpu, |simd| {
                entries.unpack(simd, packed).ok_or_else(damaged)?;
                for (sheet, place) in piece {
                    entries.spread(
                        simd,
                        sheet,
                        &mut slots[place.start - first..place.end - first],
                    );
                }
                io::Result::Ok(())
            })
        };
        with_room(pieces.into_iter().zip(contents.pieces).zip(slots), read)?;
        values.settle(contents.deep);
        self.read_bans(contents.ban_pieces, bans)?;
        bans.of_both = contents.of_both;
        let [spoiled, of_sides @ ..] = contents.spoiled.map(SlotSet::of_words);
        for (side, spoiled) in bans.sides.iter_mut().zip(of_sides) {
            if let Some(side) = side {
                side.spoiled = spoiled;
            }
        }
        Ok(spoiled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plain::deep_noise;
    use merels_rules::{Board, Rules};
    use merels_tables::{Grid, Material, Metric, TableSet};

    #[test]
    fn a_table_comes_back_as_it_was_but_not_under_another_clock_or_damaged() {
        let material = Material::movement(4, 3);
        let id = |rules| {
            TableSet {
                rules,
                metric: Metric::ToEnd,
            }
            .table(material)
        };
        let values = deep_noise(
            Board::Nine,
            material,
            220..260,
            &mut fastrand::Rng::with_seed(7),
        );
        let spoiled = SlotSet::of_words(vec![(3, 5), (900, 1 << 63)]);
        for cpu in Cpu::all() {
            let file = tempfile::tempfile().unwrap();
            let open = |rules| Scratch::new(file.try_clone().unwrap(), id(rules)).unwrap();
            open(Rules::NINE)
                .write(cpu, &values, &spoiled, &Bans::default())
                .unwrap();

            let mut again = Values::from(Grid::new(Board::Nine, material.men()).unwrap());
            let spoiled_again = open(Rules::NINE)
                .read(cpu, &mut again, &mut Bans::default())
                .unwrap();
            assert!(again.bytes() == values.bytes() && again.deep() == values.deep());
            assert!(spoiled_again.words().eq(spoiled.words()));

            assert!(open(Rules::NINE).is_whole());
            assert!(!open(Rules::NINE.without_clock()).is_whole());
            (&open(Rules::NINE).file)
                .write_all_at(1000, b"damage")
                .unwrap();
            assert!(!open(Rules::NINE).is_whole());
        }
    }
}
