//! Fits the evaluation's weights to the nine-men tables, in two steps so that a sample is labelled
//! only once.
//!
//! ```text
//! cargo run --release -p merels-play --example tune -- label TABLES > sample.tsv
//! cargo run --release -p merels-play --example tune -- fit sample.tsv > tuned.rs
//! mv tuned.rs crates/play/src/evaluation/
//! ```

#[path = "../src/evaluation/features.rs"]
mod features;

use fastrand::Rng;
use features::{FEATURES, STAGES};
use merels_play::{Level, Player};
use merels_probe::{Metric, Tablebase};
use merels_rules::{Game, Position, Rules};
use std::io::{self, BufWriter, Write};
use std::sync::atomic::AtomicBool;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const GAMES: u64 = 6000;
/// Later plies mostly repeat what the earlier ones have shown.
const PLIES_PER_GAME: usize = 70;
/// The log-odds from an even game to an even chance of winning.
const DRAW_MARGIN: f64 = 3.0;
/// What one unit of log-odds is worth in the evaluation.
const SCALE: f64 = 20.0;
/// Added to the worth of a man. With six men or fewer, the tables find him worth little, but people
/// then go wrong.
const FOR_EACH_MAN: i16 = 35;
const EPOCHS: usize = 60;
/// Both sides' features, and a constant for having the move.
const INPUTS: usize = 2 * FEATURES + 1;

fn main() -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [step, folder] if step == "label" => label(&Tablebase::open(folder), &mut out)?,
        [step, sample] if step == "fit" => {
            write_weights(&std::fs::read_to_string(sample)?, &mut out)?
        }
        _ => return Err("usage: tune label TABLES, or tune fit SAMPLE".into()),
    }
    Ok(out.flush()?)
}

/// Prints positions with their outcomes. They lie a few random plies off games of Easy, as a
/// search's leaves do.
fn label(tables: &Tablebase, out: &mut impl Write) -> Result<()> {
    let mut dice = Rng::with_seed(1);
    let mut prober = tables.prober(Metric::ToEnd);
    let stop = AtomicBool::new(false);
    for seed in 0..GAMES {
        let mut game = Game::new(Position::start(Rules::NINE));
        let easy = Player::new(Level::Easy).with_seed(seed);
        while game.moves().len() < PLIES_PER_GAME
            && let Some(choice) = easy.choose(tables, &game, &stop)
        {
            game.play(choice.play)?;
            let mut leaf = game.position();
            for _ in 0..dice.u32(0..3) {
                if let Some(&any) = dice.choice(leaf.moves().iter()) {
                    leaf = leaf.after(any);
                }
            }
            // A label at these plies takes a deep search, so most of them are passed over.
            let is_dear = matches!(leaf.mover().hand + leaf.waiter().hand, 3 | 4 | 7 | 8);
            if leaf.ending().is_none() && (!is_dear || dice.u32(0..8) == 0) {
                writeln!(out, "{}\t{}", leaf.without_clock(), prober.outcome(&leaf)?)?;
            }
        }
    }
    Ok(())
}

struct Example {
    inputs: [f64; INPUTS],
    won: bool,
    lost: bool,
}

fn write_weights(sample: &str, out: &mut impl Write) -> Result<()> {
    let mut stages: [Vec<Example>; STAGES] = Default::default();
    for line in sample.lines() {
        let (position, outcome) = line
            .split_once('\t')
            .ok_or("a line of the sample has no outcome")?;
        let position = Position::parse(position, Rules::NINE)?;
        let mover = features::count(&position, position.mover());
        let waiter = features::count(&position, position.waiter());
        // The last input stays 1: it stands for having the move.
        let mut inputs = [1.0; INPUTS];
        for (input, &count) in inputs.iter_mut().zip(mover.iter().chain(&waiter)) {
            *input = count.into();
        }
        stages[features::stage(&position)].push(Example {
            inputs,
            won: outcome == "win",
            lost: outcome == "loss",
        });
    }
    writeln!(
        out,
        "//! The weights of Strong and Hard, as `examples/tune.rs` wrote them.\n"
    )?;
    writeln!(out, "use super::weights::{{Stage, Weights}};\n")?;
    writeln!(
        out,
        "#[rustfmt::skip]\npub const TUNED: Weights = Weights(["
    )?;
    for examples in &mut stages {
        let mut weights = fit(examples).map(|weight| (weight * SCALE).round() as i16);
        weights[0] += FOR_EACH_MAN;
        weights[FEATURES] -= FOR_EACH_MAN;
        let mover = &weights[..FEATURES];
        let waiter = &weights[FEATURES..INPUTS - 1];
        let turn = weights[INPUTS - 1];
        writeln!(out, "    Stage {{")?;
        writeln!(out, "        turn: {turn},")?;
        writeln!(out, "        mover: {mover:?},")?;
        writeln!(out, "        waiter: {waiter:?},")?;
        writeln!(out, "    }},")?;
    }
    Ok(writeln!(out, "]);")?)
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter()
        .zip(right)
        .map(|(left, right)| left * right)
        .sum()
}

/// Ordered logistic regression of loss, draw and win, by AdaGrad on centred inputs.
fn fit(examples: &mut [Example]) -> [f64; INPUTS] {
    let mean = |index: usize| {
        examples
            .iter()
            .map(|example| example.inputs[index])
            .sum::<f64>()
            / examples.len() as f64
    };
    let means: [f64; INPUTS] =
        std::array::from_fn(|index| if index < INPUTS - 1 { mean(index) } else { 0.0 });
    let logistic = |odds: f64| 1.0 / (1.0 + (-odds).exp());
    let mut weights = [0.0; INPUTS];
    let mut squares = [1.0; INPUTS];
    let mut dice = Rng::with_seed(1);
    for _ in 0..EPOCHS {
        dice.shuffle(examples);
        for Example { inputs, won, lost } in examples.iter() {
            let inputs: [f64; INPUTS] = std::array::from_fn(|index| inputs[index] - means[index]);
            let odds = dot(&weights, &inputs);
            let error = logistic(odds - DRAW_MARGIN) - f64::from(*won)
                + logistic(odds + DRAW_MARGIN)
                - f64::from(!lost);
            for ((weight, square), input) in weights.iter_mut().zip(&mut squares).zip(inputs) {
                let slope = error * input + *weight / examples.len() as f64;
                *square += slope * slope;
                *weight -= 0.3 * slope / f64::sqrt(*square);
            }
        }
    }
    weights[INPUTS - 1] -= dot(&weights, &means);
    weights
}
