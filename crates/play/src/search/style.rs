//! How each level searches.

use super::oversight::Carelessness;
use crate::Level;
use crate::evaluation::{Eval, Evaluation, MAN, PLAIN, ROOMY, TUNED, Weights};
use merels_rules::Position;

/// The deepest that any search goes.
pub const MOST_PLIES: u8 = 100;

/// What sets one searching level apart from another.
#[derive(Clone, Copy)]
pub struct Style {
    /// The plies that it looks ahead while it places, and afterwards.
    sight: [u8; 2],
    /// None for the best evaluation that there is.
    weights: Option<&'static Weights>,
    /// The most that chance adds to a move's worth. Moves that are closer than this count as
    /// equally good.
    pub noise: Eval,
    pub carelessness: Carelessness,
}

impl Style {
    /// `cargo bench --bench matches -- ladder` shows whether the steps are even.
    pub fn of(level: Level) -> Self {
        let careful = |sight, weights, noise| Self {
            sight,
            weights,
            noise,
            carelessness: Carelessness::default(),
        };
        let easy = careful([2, 2], Some(&PLAIN), MAN / 10);
        let careless = |threats, own_mills| Self {
            carelessness: Carelessness { threats, own_mills },
            ..easy
        };
        match level {
            Level::One => careless(84, 46),
            Level::Beginner => careless(60, 21),
            Level::Three => careless(29, 6),
            Level::Easy => easy,
            Level::Five => careful([2, 2], Some(&ROOMY), MAN / 9),
            Level::Six => careful([2, 4], Some(&ROOMY), MAN / 8),
            Level::Seven => careful([2, 3], Some(&TUNED), MAN / 12),
            Level::Strong => careful([4, 4], Some(&TUNED), MAN / 16),
            Level::Nine => careful([2, 6], None, MAN / 10),
            Level::Ten => careful([3, 8], None, MAN / 20),
            Level::Hard | Level::Master => careful([MOST_PLIES; 2], None, MAN / 32),
        }
    }

    /// Strong's judgement with less chance, and so many `plies` ahead.
    pub fn looking_ahead(plies: u8) -> Self {
        Self {
            sight: [plies; 2],
            weights: Some(&TUNED),
            noise: MAN / 32,
            carelessness: Carelessness::default(),
        }
    }

    pub fn sight(&self, root: &Position) -> u8 {
        let [placing, sliding] = self.sight;
        if root.is_placing() { placing } else { sliding }
    }

    pub fn evaluation(&self, root: &Position) -> Evaluation {
        match self.weights {
            Some(weights) => Evaluation::Sum(weights),
            None => Evaluation::best_from(root),
        }
    }
}
