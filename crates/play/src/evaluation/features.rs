//! What the evaluation counts. Both programs in `examples/` include this file too.

use merels_rules::{Position, Side};

/// The stages of a game that have weights of their own.
pub const STAGES: usize = 7;
/// What is counted for each side.
pub const FEATURES: usize = 10;

/// The stage of `position`. They are, in order: early placing, late placing, the last placements,
/// sliding, only the mover flies, only the waiter flies, and both fly.
///
/// A mover who may slide counts as sliding, whatever the hands hold. In Lasker morris the lines of
/// one search leave different hands, and the weights of different stages are not on one scale.
#[inline]
pub fn stage(position: &Position) -> usize {
    let mover = position.mover();
    let waiter = position.waiter();
    if position.can_slide() {
        return 3 + usize::from(flies(position, mover)) + 2 * usize::from(flies(position, waiter));
    }
    match mover.hand + waiter.hand {
        9.. => 0,
        4..=8 => 1,
        0..=3 => 2,
    }
}

#[inline]
fn flies(position: &Position, side: Side) -> bool {
    position.rules().lets_fly(side.men.len(), side.hand)
}

/// For `side`, in order: men, men in hand, men in mills, mills one man short, whether it threatens
/// a mill, whether it threatens two, penned men, points that it can slide to, how far those fall
/// short of four, and how far its men fall short of six.
#[inline]
pub fn count(position: &Position, side: Side) -> [i16; FEATURES] {
    let board = position.board();
    let empty = position.empty();
    let men = side.men;
    let gaps = board.mill_gaps(men) & empty;
    let threats = position.threats(side).bits();
    // Clearing the lowest bit leaves another only if there were two.
    let threatens_two = threats & threats.wrapping_sub(1) != 0;
    let total = side.total();
    let reach = (board.neighbours(men) & empty).len();
    // In Lasker morris a man in hand is a move in reserve, so his side need not fear a blockade.
    let spare_moves = if position.rules().lasker() {
        usize::from(side.hand)
    } else {
        0
    };
    [
        total,
        usize::from(side.hand),
        board.mills(men).len(),
        gaps.len(),
        usize::from(threats != 0),
        usize::from(threatens_two),
        (men - board.neighbours(empty)).len(),
        reach,
        4_usize.saturating_sub(reach + spare_moves),
        6_usize.saturating_sub(total),
    ]
    .map(|count| count as i16)
}
