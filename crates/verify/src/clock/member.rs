//! A clock table, laid over its table by depth to end, so that every entry says what must be
//! proved.

use crate::VerifyError;
use crate::inventory::Inventory;
use merels_rules::Position;
use merels_tables::values::Values;
use merels_tables::{ClockNotes, Grid, Material, Metric, Score, TableId, Value};

/// A win whose depth to capture has not been derived yet. This score and the next two are too deep
/// for any clock, so a slide to one of them is worth a draw.
pub const OPEN_WIN: Score = Score::DEEP_WIN;
/// A loss whose depth to capture has not been derived yet.
pub const OPEN_LOSS: Score = Score::DEEP_LOSS;
/// An entry that does not fit the depth to end, whatever the moves say.
pub const IMPOSSIBLE: Score = Score(Score::DEEP_WIN.0 + 1);

/// One table of a unit, by depth to capture.
pub struct Member {
    pub material: Material,
    pub notes: ClockNotes,
    pub grid: Values,
}

impl Member {
    /// Lays the clock table of `material` over its scores `to_end`.
    pub fn open(
        clocks: &Inventory,
        material: Material,
        to_end: &Grid,
    ) -> Result<Self, VerifyError> {
        let id = clocks.set.table(material);
        let notes = clocks
            .open(material)?
            .clock_notes()
            .expect("it was opened as a clock table")
            .clone();
        let for_each_stored = |to_end: u8| -> [u8; 256] {
            std::array::from_fn(|stored| claim(id, &notes, Score(to_end), Score(stored as u8)).0)
        };
        let claims: Vec<[u8; 256]> = (0..=u8::MAX).map(for_each_stored).collect();

        let mut grid = Values::from(clocks.blank_grid(material)?);
        grid.parts().1.copy_from_slice(to_end.bytes());
        clocks.decode_over(material, &mut grid, |to_end, stored| {
            claims[usize::from(to_end)][usize::from(stored)]
        })?;
        Ok(Self {
            material,
            notes,
            grid,
        })
    }
}

/// What a position's score `to_end` and the score `stored` in its clock table claim together.
fn claim(id: TableId, notes: &ClockNotes, to_end: Score, stored: Score) -> Score {
    let limit = id.clock_limit();
    let shortest = id.set.rules.shortest_clock();
    let depth = to_end.value(Metric::ToEnd).depth();
    let is_slow = depth.is_some_and(|depth| !shortest.allows(depth.plies()));
    let is_far_loss = notes.stored(id, stored) == stored && limit.allows(usize::from(!stored.0));
    match (to_end, stored) {
        (Score::DRAW | Score::LOST, Score::DRAW) => to_end,
        (_, Score::DRAW) if to_end.is_loss() => OPEN_LOSS,
        (_, Score::DRAW) => OPEN_WIN,
        (_, Score::SPOILED) if is_slow => Score::SPOILED,
        _ if is_far_loss && to_end.is_loss() => stored,
        _ => IMPOSSIBLE,
    }
}

/// The error for a `position` that has the score `held`, though its moves give it `expected`.
#[cold]
pub fn wrong_clock(
    clocks: &Inventory,
    position: Position,
    held: Score,
    expected: Value,
) -> VerifyError {
    let claim = match held {
        OPEN_WIN => "a win that stands".to_owned(),
        OPEN_LOSS => "a loss that is near a capture".to_owned(),
        Score::SPOILED => "a draw by the clock".to_owned(),
        IMPOSSIBLE => "an entry that does not fit its depth to the end".to_owned(),
        far => format!("a {}", far.value(Metric::ToCapture)),
    };
    VerifyError::WrongClock {
        file: clocks.file(Material::of(&position)),
        position,
        claim,
        expected,
    }
}
