//! The innermost loop of a sweep of bits, in which a vector holds eight patches of a row.
//!
//! A row is only a few vectors long, so what is done once for each edge counts most. Each kind of
//! pull has a loop of its own, small enough to keep all that it needs in registers.

use super::change::Edge;

use super::recipe::{Band, Filter, Makers, Pull, Recipe};
use merels_tables::simd::{Cpu, Simd, Turn};
use merels_tables::{MOST_LANES, Symmetry, kernel};

const MOST_CHUNKS: usize = MOST_LANES.div_ceil(64);

/// What a pull reads, and the band that it writes.
struct Rows<'a> {
    edges: &'a [Edge],
    turn: Symmetry,
    from: &'a [u8],
    from_pitch: usize,
    band: &'a mut [u8],
    pitch: usize,
    /// The band's first orbit.
    top: u8,
    /// The vectors of a row.
    chunks: usize,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn new(recipe: &Recipe<'a, '_>, pull: &Pull<'a>, band: &'a mut Band) -> Self {
        Self {
            edges: pull.edges.from(&band.orbits),
            turn: pull.turn,
            from: pull.from.cells(recipe.shelf),
            from_pitch: pull.from.pitch,
            band: band.cells,
            pitch: band.pitch,
            top: band.orbits.start as u8,
            chunks: recipe.width.div_ceil(8),
        }
    }
}

/// Fills `band` as `recipe` says.
pub fn fill(cpu: Cpu, recipe: Recipe, mut band: Band) {
    match &recipe.start {
        Some(start) => {
            let rows = Rows::new(&recipe, start, &mut band);
            kernel!(cpu, |simd| merge::<_, true, true>(simd, rows, Filter::of));
        }
        None => band.cells[..8 * band.orbits.len() * band.pitch].fill(0),
    }
    for pull in recipe.pulls {
        let rows = Rows::new(&recipe, pull, &mut band);
        match pull.makers {
            Makers::All if pull.turn == Symmetry::IDENTITY => {
                kernel!(cpu, |simd| merge::<_, false, false>(simd, rows, Filter::of));
            }
            Makers::All => kernel!(cpu, |simd| merge::<_, false, true>(simd, rows, Filter::of)),
            Makers::Across(across) => kernel!(cpu, |simd| {
                merge::<_, false, true>(simd, rows, move |edge| across.filter(edge))
            }),
        }
    }
}

/// Adds the flags that the edges read to the band, or `REPLACES` its own by them. Unless it
/// `TURNS`, the turn must be none.
#[inline(always)]
fn merge<S: Simd, const REPLACES: bool, const TURNS: bool>(
    simd: S,
    rows: Rows,
    filter: impl Fn(&Edge) -> Filter,
) {
    // These bounds change nothing, and let the compiler see that no sum overflows.
    let chunks = rows.chunks.clamp(1, MOST_CHUNKS);
    let from_pitch = 8 * rows.from_pitch.min(8 * MOST_CHUNKS);
    let pitch = 8 * rows.pitch.min(8 * MOST_CHUNKS);
    for edge in rows.edges {
        let from = usize::from(edge.to) * from_pitch;
        let cells = rows.from[from..from + 64 * chunks].as_chunks().0;
        let to = usize::from(edge.from - rows.top) * pitch;
        let best = rows.band[to..to + 64 * chunks].as_chunks_mut().0;
        let turn = Turn {
            board: rows.turn,
            rows: edge.lane,
        };
        let filter = filter(edge);
        let columns = filter.columns.0.as_flattened().as_chunks().0;
        let in_rows = simd.splat_word(filter.rows);
        let flip = simd.splat_word(filter.flip);
        // With a fixed bound, the loop is unrolled without any steps to get it started.
        for nth in 0..MOST_CHUNKS {
            if nth == chunks {
                break;
            }
            let mut flags = simd.turn_rows(simd.load(&cells[nth]), turn);
            if TURNS {
                flags = simd.turn_columns(flags, turn.board);
            }
            if !REPLACES {
                let makers = simd.xor(simd.and(simd.load(&columns[nth]), in_rows), flip);
                flags = simd.or(simd.load(&best[nth]), simd.and(flags, makers));
            }
            best[nth] = simd.store(flags);
        }
    }
}
