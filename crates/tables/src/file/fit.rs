//! Fits a table's model to a sample of its tiles.

use super::gather::{Alphabet, TileReader, Tiled};
use super::model::{Contexts, Model};
use super::spread::spread;
use crate::{Score, cores};
use std::{cmp::Reverse, ops::Range};

/// The model is fitted to one tile in so many, but to at least [`FEWEST_SAMPLED`].
const SAMPLING: usize = 24;
const FEWEST_SAMPLED: usize = 256;
/// The tiles are sampled so many in a row, which share the reading of their rows.
const TOGETHER: usize = 4;

/// Names the scores by how common they are. Gives the score of each symbol, and the reverse.
fn rank_scores(tiled: &Tiled, kept: &[u8; 256], is_deep: bool) -> ([Score; 256], Alphabet) {
    let tiles = tiled.tiling.layout.size();
    let as_kept = Alphabet {
        symbol_of: *kept,
        floor: kept[0],
        commonest: 0,
    };
    let mut reader = TileReader::new(tiled, &as_kept);
    let mut seen = [0u32; 256];
    let samples = (tiles / SAMPLING).clamp(FEWEST_SAMPLED, 4 * FEWEST_SAMPLED);
    for tile in spread(samples, tiles) {
        // No score is 0, so only a tile without any stored row is blank here.
        let [(_, scores)] = reader.read(tile..tile + 1) else {
            continue;
        };
        let stored = scores.square[..scores.rows]
            .iter()
            .flat_map(|row| &row[..scores.columns]);
        stored.for_each(|&score| seen[usize::from(score)] += 1);
    }
    let may_occur = |&score: &u8| Score(score).is_valid() || (is_deep && Score(score).is_deep());
    let mut ranked: Vec<u8> = (0..=u8::MAX).filter(may_occur).collect();
    ranked.sort_by_key(|&score| Reverse(seen[usize::from(score)]));
    let symbol_of =
        kept.map(|kept| ranked.iter().position(|&score| score == kept).unwrap_or(0) as u8);
    let scores = std::array::from_fn(|symbol| {
        ranked
            .get(symbol)
            .map_or(Score::DRAW, |&score| Score(score))
    });
    let alphabet = Alphabet {
        symbol_of,
        commonest: ranked[0],
        ..as_kept
    };
    (scores, alphabet)
}

/// The model of a table, and the symbols of its scores. `kept` gives the stored form of each score.
pub fn fit(tiled: &Tiled, kept: &[u8; 256], is_deep: bool) -> (Model, Alphabet) {
    let (scores, alphabet) = rank_scores(tiled, kept, is_deep);
    let tiles = tiled.tiling.layout.size();
    let groups = (tiles / SAMPLING).max(FEWEST_SAMPLED) / TOGETHER;
    let sampled: Vec<_> = spread(groups, tiles.div_ceil(TOGETHER))
        .map(|nth| nth * TOGETHER..tiles.min((nth + 1) * TOGETHER))
        .collect();

    // A larger table repays a larger model.
    let contexts = Contexts::new((tiles.isqrt() / 24).clamp(3, 40));
    let count = |sample: &[Range<usize>]| {
        let mut seen = vec![[0u32; 256]; contexts.len()];
        let mut reader = TileReader::new(tiled, &alphabet);
        for tiles in sample {
            for (_, tile) in reader.read(tiles.clone()) {
                tile.for_each_row(contexts, |symbols, contexts| {
                    for (&symbol, &context) in symbols.iter().zip(contexts).take(tile.columns) {
                        seen[usize::from(context)][usize::from(symbol)] += 1;
                    }
                });
            }
        }
        seen
    };
    let add = |mut sum: Vec<[u32; 256]>, part: Vec<[u32; 256]>| {
        sum.as_flattened_mut()
            .iter_mut()
            .zip(part.as_flattened())
            .for_each(|(sum, part)| *sum += part);
        sum
    };
    let share = sampled.len().div_ceil(rayon::current_num_threads().min(8));
    let seen = cores::map(sampled.chunks(share), count)
        .into_iter()
        .reduce(add)
        .unwrap_or_default();
    (Model::fit(scores, contexts, &seen), alphabet)
}
