//! Trains the network for placement on the nine-men tables, in two steps so that a sample is
//! labelled only once.
//!
//! ```text
//! cargo run --release -p merels-play --example train -- label TABLES > sample.tsv
//! cargo run --release -p merels-play --example train -- fit sample.tsv > placement.weights
//! mv placement.weights crates/play/data/
//! ```

#[allow(dead_code, reason = "the network has no use for the stages")]
#[path = "../src/evaluation/features.rs"]
mod features;
#[allow(dead_code, reason = "only a search scales the odds")]
#[path = "../src/evaluation/inputs.rs"]
mod inputs;

use fastrand::Rng;
use inputs::{INPUTS, NARROW, ONE, WIDE};
use merels_play::Player;
use merels_probe::{Metric, Outcome, Prober, Tablebase};
use merels_rules::{Game, Position, Rules, Symmetry};
use std::array::from_fn;
use std::io::{self, BufWriter, Write};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const GAMES: u64 = 18_000;
/// With the lines that leave it, a game reaches as far as a search from the last placement.
const PLIES_PER_GAME: usize = 19;
/// The plies for which a mistake is followed.
const PLIES_AFTER_MISTAKE: usize = 3;
/// The moves of each position that are labelled, at least.
const CHILDREN: usize = 2;
/// The log-odds from an even game to an even chance of winning.
const DRAW_MARGIN: f32 = 3.0;
const EPOCHS: usize = 28;
const FIRST_RATE: f32 = 0.002;
/// Counts go up to about ten, and would learn too fast beside the inputs that are 0 or 1.
const COUNT_DAMPING: f32 = 0.125;

fn main() -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [step, folder] if step == "label" => label(&Tablebase::open(folder), &mut out)?,
        [step, sample] if step == "fit" => {
            fit(&std::fs::read_to_string(sample)?).write(&mut out)?
        }
        _ => return Err("usage: train label TABLES, or train fit SAMPLE".into()),
    }
    Ok(out.flush()?)
}

struct Labeller<'a, W> {
    tables: &'a Tablebase,
    prober: Prober<'a>,
    dice: Rng,
    out: W,
}

/// A position that a move has led to, and its outcome.
type Child = (Position, Outcome);

impl<W: Write> Labeller<'_, W> {
    /// Labels moves of a position until one keeps its outcome. Gives what that leads to, and what
    /// the first mistake does.
    fn step(&mut self, (position, outcome): Child) -> Result<[Option<Child>; 2]> {
        let mut moves = position.moves().to_vec();
        self.dice.shuffle(&mut moves);
        // Most moves are ones that a player would think of.
        let player = Player::looking_ahead(1 + self.dice.u8(..2)).with_seed(self.dice.u64(..));
        let game = Game::new(position);
        let choice = player.with_top(6).choose(self.tables, &game, &false.into());
        let liked = choice.map_or(Vec::new(), |choice| choice.top);
        if self.dice.u8(..4) > 0 {
            moves.sort_by_key(|&play| liked.iter().all(|scored| scored.play != play));
        }
        let mut sound = None;
        let mut mistake = None;
        for (nth, &play) in moves.iter().enumerate() {
            if nth >= CHILDREN && sound.is_some() {
                break;
            }
            let child = position.after(play).without_clock();
            let left = self.prober.outcome(&child)?;
            // The first plies come again in every game.
            if position.mover().hand < 9 || self.dice.u8(..8) == 0 {
                writeln!(self.out, "{child}\t{left}")?;
            }
            let found = if left == !outcome {
                &mut sound
            } else {
                &mut mistake
            };
            found.get_or_insert((child, left));
        }
        Ok([sound, mistake])
    }
}

/// Prints positions with their outcomes. The games keep to drawing moves, where a good judge
/// matters. Their mistakes are followed for a few plies, as a search follows them.
fn label(tables: &Tablebase, out: &mut impl Write) -> Result<()> {
    let mut labeller = Labeller {
        tables,
        prober: tables.prober(Metric::ToEnd),
        dice: Rng::with_seed(1),
        out,
    };
    for _ in 0..GAMES {
        let mut next = Some((Position::start(Rules::NINE), Outcome::Draw));
        for _ in 0..PLIES_PER_GAME {
            let Some(drawn) = next else { break };
            let [sound, mut aside] = labeller.step(drawn)?;
            next = sound;
            for _ in 0..PLIES_AFTER_MISTAKE {
                let Some(decided) = aside else { break };
                [aside, _] = labeller.step(decided)?;
            }
        }
    }
    Ok(())
}

struct Network {
    first: Vec<[f32; WIDE]>,
    second: [[f32; WIDE]; NARROW],
    second_bias: [f32; NARROW],
    last: [f32; NARROW],
    last_bias: f32,
}

fn damping(input: usize) -> f32 {
    if inputs::is_count(input) {
        COUNT_DAMPING
    } else {
        1.0
    }
}

/// Adds `factor` times `more` to `sums`.
fn add(sums: &mut [f32; WIDE], factor: f32, more: &[f32; WIDE]) {
    for (sum, more) in sums.iter_mut().zip(more) {
        *sum += factor * more;
    }
}

/// It sums in sixteen lanes, which compiles to vectors.
fn dot(left: &[f32; WIDE], right: &[f32; WIDE]) -> f32 {
    let mut lanes = [0.0; 16];
    for nth in 0..WIDE {
        lanes[nth % 16] += left[nth] * right[nth];
    }
    lanes.iter().sum()
}

impl Network {
    fn random(dice: &mut Rng) -> Self {
        let mut small = || 0.3 * (dice.f32() - 0.5);
        Self {
            first: (0..INPUTS).map(|_| from_fn(|_| small())).collect(),
            second: from_fn(|_| from_fn(|_| small())),
            second_bias: [0.1; NARROW],
            last: from_fn(|_| 2.0 * small()),
            last_bias: 0.0,
        }
    }

    /// One step of ordered logistic regression. Says whether the network had the outcome right.
    fn learn(&mut self, inputs: &[(usize, f32)], outcome: Outcome, rate: f32) -> bool {
        let mut wide = [0.0; WIDE];
        for &(input, value) in inputs {
            add(&mut wide, value, &self.first[input]);
        }
        let wide = wide.map(|sum| sum.max(0.0));
        let narrow: [f32; NARROW] =
            from_fn(|unit| (dot(&wide, &self.second[unit]) + self.second_bias[unit]).max(0.0));
        let weighed = (0..NARROW).map(|unit| narrow[unit] * self.last[unit]);
        let odds = self.last_bias + weighed.sum::<f32>();

        let logistic = |odds: f32| 1.0 / (1.0 + (-odds).exp());
        let wins = outcome == Outcome::Win;
        let holds = outcome != Outcome::Loss;
        let error = logistic(odds - DRAW_MARGIN) - f32::from(wins) + logistic(odds + DRAW_MARGIN)
            - f32::from(holds);
        let step = -rate * error;
        let mut wide_steps = [0.0; WIDE];
        for unit in (0..NARROW).filter(|&unit| narrow[unit] > 0.0) {
            let unit_step = step * self.last[unit];
            add(&mut wide_steps, unit_step, &self.second[unit]);
            add(&mut self.second[unit], unit_step, &wide);
            self.second_bias[unit] += unit_step;
            self.last[unit] += step * narrow[unit];
        }
        self.last_bias += step;
        let wide_steps = from_fn(|unit| wide_steps[unit] * f32::from(wide[unit] > 0.0));
        for &(input, value) in inputs {
            add(&mut self.first[input], value, &wide_steps);
        }
        (odds > DRAW_MARGIN) == wins && (odds > -DRAW_MARGIN) == holds
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mut weights = Vec::new();
        for (input, row) in self.first.iter().enumerate() {
            weights.extend(row.map(|weight| weight * damping(input)));
        }
        weights.extend(self.second.as_flattened());
        weights.extend(self.second_bias);
        weights.extend(self.last);
        weights.push(self.last_bias);
        for weight in weights {
            let whole = (weight * ONE as f32).round() as i16;
            out.write_all(&whole.to_le_bytes())?;
        }
        Ok(())
    }
}

fn example(line: &str) -> Option<(Position, Outcome)> {
    let (position, outcome) = line.split_once('\t')?;
    let outcomes = [Outcome::Win, Outcome::Draw, Outcome::Loss];
    Some((
        Position::parse(position, Rules::NINE).ok()?,
        outcomes
            .into_iter()
            .find(|each| each.to_string() == outcome)?,
    ))
}

fn fit(sample: &str) -> Network {
    let mut examples: Vec<_> = sample.lines().filter_map(example).collect();
    let mut dice = Rng::with_seed(1);
    let mut network = Network::random(&mut dice);
    let mut values = Vec::new();
    for epoch in 0..EPOCHS {
        dice.shuffle(&mut examples);
        let rate = FIRST_RATE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        let mut right = 0;
        for (position, outcome) in &examples {
            let image = Symmetry::numbered(dice.usize(..16)).of_position(position);
            values.clear();
            inputs::for_each(&image, |input, value| {
                values.push((input, f32::from(value) * damping(input)));
            });
            right += usize::from(network.learn(&values, *outcome, rate));
        }
        eprintln!("epoch {epoch}: {right} of {} right", examples.len());
    }
    network
}
