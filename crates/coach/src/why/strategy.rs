//! The ideas that win no man by force: the crossings, a mill that comes too early, and room.

use super::idea::{Idea, Sighting};
use super::tactics::SOON;
use crate::facts::{after_all, crossings, free_men, is_before_first_capture, lines_through, room};
use crate::words::all_of;
use merels_language::message;
use merels_rules::{Move, Points, Position};
use std::cmp::Reverse;

/// The steps by which the winner must lead for room to be the idea.
const LEAD_IN_ROOM: usize = 3;

/// Whether `play` places a man on a crossing.
pub(super) fn is_onto_crossing(play: Move) -> bool {
    play.from.is_none() && crossings(play.board).contains(play.to)
}

/// The steps that the mover's men have, and the waiter's.
fn rooms(position: &Position) -> [usize; 2] {
    [position.mover(), position.waiter()].map(|side| room(position, side.men))
}

/// The losing move that begins `line` is part of the game's first mill, which its side soon closes.
pub(super) fn early_mill(start: &Position, line: &[Move]) -> Option<Sighting> {
    let ply = line.iter().position(|play| play.capture.is_some())?;
    let closing = after_all(start, &line[..ply]);
    let is_losers = ply.is_multiple_of(2) && ply <= SOON;
    if !is_losers || !closing.is_placing() || !is_before_first_capture(start) {
        return None;
    }
    let board = start.board();
    let mills = lines_through(board, closing.mover().men, line[ply].to.into());
    let mill = mills.into_iter().find(|mill| mill.contains(line[0].to))?;
    let after = closing.after(line[ply]);
    let next_turns = line.iter().skip(ply + 1).step_by(2).take(3);
    let recaptures = next_turns.clone().any(|play| play.capture.is_some());
    let held = after.mover().men & crossings(board);
    let price = if recaptures {
        "recapture"
    } else if held.len() > (after.waiter().men & crossings(board)).len() {
        "crossings"
    } else {
        "tied"
    };
    let fact = message!(
        "idea-early-mill",
        side = !start.turn(),
        points = all_of(board, mill),
        price = price,
        held = all_of(board, held),
    );
    Some(Sighting::new(Idea::EarlyMill, &line[..=ply], mill, fact))
}

/// The winner, who moves first in `line`, places a man on a crossing within two turns, and then has
/// more of them.
pub(super) fn crossings_taken(start: &Position, line: &[Move]) -> Option<Sighting> {
    let board = start.board();
    let all = crossings(board);

    let turns = (0..line.len()).step_by(2).take(2);
    turns
        .filter(|&ply| is_onto_crossing(line[ply]))
        .find_map(|ply| {
            let position = after_all(start, &line[..=ply]);
            let held = position.waiter().men & all;
            let others = (position.mover().men & all).len();
            if held.len() < 2 || held.len() <= others {
                return None;
            }
            let fact = message!(
                "idea-crossings",
                side = start.turn(),
                held = held.len(),
                all = all.len(),
                points = all_of(board, held),
                others = others,
            );
            Some(Sighting::new(Idea::Crossings, &line[..=ply], held, fact))
        })
}

/// The winner, who moves first in `line`, soon has far more steps to make than the other side. It
/// is seen where his lead is greatest.
pub(super) fn lack_of_room(start: &Position, line: &[Move]) -> Option<Sighting> {
    let lead = |ply: usize| {
        let position = after_all(start, &line[..=ply]);
        let [less, more] = rooms(&position);
        let flies = position.is_flying();
        let is_cramped = more >= less + LEAD_IN_ROOM && 3 * less <= 2 * more;
        (is_cramped && !flies).then(|| (more - less, Reverse(ply)))
    };
    let turns = (0..line.len().min(SOON)).step_by(2);
    let (_, Reverse(ply)) = turns.filter_map(lead).max()?;
    let position = after_all(start, &line[..=ply]);
    let [less, more] = rooms(&position);
    let men = position.mover().men;
    let stuck = men - free_men(&position, men);
    let fact = message!(
        "idea-room",
        side = start.turn(),
        less = less,
        more = more,
        count = stuck.len(),
        points = all_of(position.board(), stuck),
    );
    let points: Points = if stuck.is_empty() { men } else { stuck };
    Some(Sighting::new(Idea::Room, &line[..=ply], points, fact))
}
