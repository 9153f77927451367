//! Where a client's referee departs from our rules, in ways that need no other tables.

use merels_rules::{Game, Position};

/// Whether the position that a capture, a placement or a FEN leaves counts toward repetition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// It does not. This is how Sanmill plays.
    Live,
    /// It does, as in our rules.
    StableMoving,
}

impl Profile {
    pub const ALL: [Self; 2] = [Self::Live, Self::StableMoving];

    pub fn name(self) -> &'static str {
        match self {
            Self::Live => "sanmill-live-v1",
            Self::StableMoving => "mif-stable-moving-v1",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Referee {
    pub profile: Profile,
    /// Whether a third occurrence draws.
    pub repetition_draws: bool,
}

impl Referee {
    pub const SANMILL: Self = Self {
        profile: Profile::Live,
        repetition_draws: true,
    };

    /// The positions of `game` that count toward a repetition.
    pub fn observed(self, game: &Game) -> &[Position] {
        if !self.repetition_draws {
            return &[];
        }
        let since_reset = game.recent_positions();
        if self.profile == Profile::StableMoving && since_reset[0].can_slide() {
            since_reset
        } else {
            &since_reset[1..]
        }
    }

    /// `game` as this referee counts its repetitions.
    ///
    /// If a position that the referee passes over has come again, the start of the game is cut off,
    /// so that our rules do not count it either.
    pub fn counted(self, game: &Game) -> Game {
        let observed = self.observed(game).len();
        let since_reset = game.recent_positions();
        let passed_over = &since_reset[..since_reset.len() - observed];
        if passed_over
            .iter()
            .all(|position| game.occurrences(position) == 1)
        {
            return game.clone();
        }
        let first = game.positions().len() - observed.max(1);
        let mut counted = Game::new(game.positions()[first]);
        for &played in &game.moves()[first..] {
            counted
                .play_on(played)
                .expect("it was legal in the whole game");
        }
        counted
    }
}
