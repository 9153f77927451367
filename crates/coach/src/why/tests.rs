//! Each idea in a position where it holds, and in near misses where it does not.

use super::comparison::{Comparison, Contrast};
use super::strategy::{crossings_taken, early_mill, lack_of_room};
use super::tactics::{forced_mill, penned_in, running_mill};
use super::{Explanation, Finish, Idea};
use crate::Coach;
use crate::tests::{game, moves, position, tables};
use merels_rules::{Board, Game, Position, Rules};

fn why_in(game: &Game, play: &str) -> Explanation {
    Coach::new(tables())
        .why(game, moves(&game.position(), play)[0])
        .unwrap()
}

fn why(at: &str, play: &str) -> Explanation {
    why_in(&game(at, ""), play)
}

/// What the sentence of an idea says after the idea's name.
fn clause(fact: merels_language::Message) -> String {
    let sentence = fact.with("idea", "").with("when", "now").to_string();
    sentence[": ".len()..].trim_end_matches('.').to_owned()
}

/// What `last` has done, in the position that it led to.
fn forced(at: &str, last: &str) -> Option<(Idea, String)> {
    let at = position(at);
    forced_mill(&at, moves(&at, last)[0]).map(|sight| (sight.idea, clause(sight.fact)))
}

/// The idea that `find` sees between the move `play` and the `sound` ones.
fn contrast(
    at: &str,
    play: &str,
    sound: &str,
    find: impl Fn(&Comparison) -> Option<Contrast>,
) -> Option<Idea> {
    let position = position(at);
    find(&Comparison {
        position,
        play: moves(&position, play)[0],
        sound: &moves(&position, sound),
    })
    .map(|contrast| contrast.seen.idea)
}

#[test]
fn a_mill_left_open() {
    let why = why(".W./BB./..../.../.W. w 4 4", "e1");
    assert!(
        why.text()
            .to_string()
            .starts_with("e1 loses in 26 plies. A mill left open: Black closes it with d4x"),
        "{}",
        why.text().to_string()
    );
    assert!(
        why.text()
            .to_string()
            .ends_with("Only d4 holds the draw: it blocks the mill at d4.")
    );

    let at = ".W./BB./..../.../.W. w 4 4";
    let open = |sound, reply| {
        contrast(at, "e1", sound, |compared| {
            compared.open_mill(&moves(&compared.position, reply))
        })
    };
    assert_eq!(open("d4", "d4xe1"), Some(Idea::OpenMill));
    assert_eq!(
        open("a1", "d4xe1"),
        None,
        "the sound move allows the mill too"
    );
    assert_eq!(
        open("d4", "a1"),
        None,
        "the mill is open, but is not what wins"
    );
}

#[test]
fn two_threats_at_once() {
    let why = why(".../.BW/.W../.../.B. w 4 4", "a5");
    assert!(why.is_missed());
    let end = "Only b2 wins in 35 plies. Two threats at once: after b2 b4 d2, \
               White threatens mills at c2 and d3, and Black cannot stop both.";
    assert!(why.text().to_string().ends_with(end));

    assert_eq!(
        forced("WW./.../.../WB..../.../.../..B b 6 7", "a7")
            .unwrap()
            .0,
        Idea::TwoThreats
    );
    assert_eq!(
        forced("WW./.../.../WB..../.../.../B.. b 6 7", "a7"),
        None,
        "one of the mills is blocked"
    );
    assert_eq!(
        forced("WW./.../.../W...../.../.../.BB b 6 7", "a7"),
        None,
        "a1 blocks one, and its mill breaks the other"
    );
}

#[test]
fn a_mill_that_cannot_be_stopped() {
    let fact = |at, last| {
        forced(at, last)
            .filter(|(idea, _)| *idea == Idea::UnstoppableMill)
            .map(|(_, fact)| fact)
    };
    let far = "WW./.../.../W....W/.../.BB/BB. b 0 0";
    assert_eq!(
        fact(far, "f4-g4").unwrap(),
        "White threatens a mill at g7, which Black cannot reach"
    );
    assert_eq!(
        fact(far, "g7-g4").unwrap(),
        "White has opened the mill at g7, and Black cannot get there"
    );
    assert_eq!(
        fact("W.W/.B./.../W....W/.../..B/BB. b 0 0", "f4-g4"),
        None,
        "d6 blocks it"
    );
    assert_eq!(
        fact("WW./.../.../W....W/.../..B/BB. b 0 0", "f4-g4"),
        None,
        "three men fly there"
    );
    assert!(why("B.W/BBW/W.BB/W.W/B.W b 0 0", "a5-c5").has(Idea::UnstoppableMill));
}

#[test]
fn a_running_mill() {
    let at = position("WWW/W.W/B.B./BBB/..B w 0 0");
    let seen = running_mill(&at, &moves(&at, "c5-c4xd3"), 0).unwrap();
    assert_eq!(
        clause(seen.fact),
        "White has a man who can swing between c4 and c5, and close a mill on either"
    );

    let lone = position(".WW/W.W/B.B./BBB/..B w 0 0");
    assert!(
        running_mill(&lone, &moves(&lone, "c5-c4xd3"), 0).is_none(),
        "the man leaves no mill"
    );
    let flying = position("WWW/.../.../....../.../.BB/BB. w 0 0");
    assert!(
        running_mill(&flying, &moves(&flying, "d7-d6"), 0).is_none(),
        "he leaves a mill, but closes none"
    );
    assert!(why("WWB/W.B/W.BW/B../BWB b 0 0", "d4-c4").has(Idea::RunningMill));
}

#[test]
fn men_penned_in() {
    let fact = |at| penned_in(&position(at)).map(|sight| clause(sight.fact));
    let cramped = "BWB/.../.../W....W/.../.W./BWB b 0 0";
    assert_eq!(fact(cramped).unwrap(), "none of Black's 4 men can move");
    assert_eq!(
        fact("BWB/.../.../W...../.../.W./BWB b 0 0"),
        None,
        "half of them can move"
    );
    assert_eq!(
        fact("BWB/.../.../W....W/.../.W./BWB b 1 1"),
        None,
        "a man is still to be placed"
    );
    assert_eq!(
        fact("BWB/.../.../W....W/.../.W./BW. b 0 0"),
        None,
        "three men fly"
    );

    let why = why(".W./W.B/BBWW/BWB/WB. b 0 0", "d4-c4");
    assert!(why.text().to_string().contains(
        "after e3-e1, of Black's 6 men only those on a3 and c4 can move, against 3 of White's"
    ));
}

#[test]
fn having_to_move() {
    let why = why(".WB/..W/WBBW/WB./BWB b 0 0", "d3-d2");
    assert!(
        why.text().to_string().contains(
            "Having to move: after e3-d3, Black could hold by passing, but has to move. "
        ),
        "{}",
        why.text().to_string()
    );
    assert_eq!(
        (why.finish, why.first_capture, why.line.len()),
        (Some(Finish::Blockade), None, 14)
    );

    let lost_anyway = position("WWW/W.W/B.B./BBB/..B b 0 0");
    assert!(
        Coach::new(tables())
            .zugzwang(&lost_anyway)
            .unwrap()
            .is_none(),
        "White wins with the move too"
    );

    // Black's one move, d2-d3, lets d1-d2 close the mill between b2 and f2.
    let idea = |at| forced(at, "a7").map(|(idea, _)| idea);
    assert_eq!(
        idea("BWB/.../.../W....W/.../WBW/BWB b 0 0"),
        Some(Idea::Zugzwang)
    );
    assert_eq!(
        idea("BWB/.../.../W...../.../WBW/BWB b 0 0"),
        None,
        "a man can go to g4 instead"
    );
}

#[test]
fn the_wrong_man() {
    let at = "W.W/.WB/BB.B/.WB/.WB w 0 0";
    let text = why(at, "c4-c5xd2").text().to_string();
    assert!(
        text.contains("the man to take is on d4, not d2")
            && text.ends_with("Only c4-c5xd4 wins in 13 plies."),
        "{text}"
    );
    assert_eq!(
        contrast(at, "c4-c5xd2", "c1-a1", |compared| compared.wrong_man()),
        None,
        "the mill itself is wrong"
    );
}

#[test]
fn flying_too_soon() {
    let at = "B../WBW/.W.W/WBW/.B. w 0 0";
    let flying = Rules::new(Board::Six, true);
    let text = why_in(&Game::new(Position::parse(at, flying).unwrap()), "e3-d3xa5")
        .text()
        .to_string();
    assert!(
        text.contains("fly too soon: Black is down to three men")
            && text.contains("Only b3-a3 wins"),
        "{text}"
    );
    assert_eq!(
        contrast(at, "e3-d3xa5", "b3-a3", |compared| compared
            .flying_too_soon()),
        None,
        "nobody flies here"
    );

    let early = |at, sound| contrast(at, "g4-g7xa1", sound, |compared| compared.flying_too_soon());
    assert_eq!(
        early("WW./.../.../W....W/.../.BB/BB. w 0 0", "a4-b4"),
        Some(Idea::FlyingTooSoon)
    );
    assert_eq!(
        early("WW./.../.../W....W/.../.BB/BB. w 0 0", "g4-g7xd2"),
        None,
        "another capture is right"
    );
    assert_eq!(
        early("WW./.../.../W....W/B../.BB/BB. w 0 0", "a4-b4"),
        None,
        "four men are left"
    );
}

#[test]
fn a_mill_not_closed() {
    let at = "BB./..W/.WBW/.WW/BBB w 0 0";
    assert!(
        why(at, "b3-a3")
            .text()
            .to_string()
            .contains("White had to take a man now, with the mill at b2")
    );
    assert_eq!(
        contrast(at, "b3-a3", "b3-b2xd3 d4-c4", |compared| compared
            .missed_mill()),
        None,
        "a quiet move would do"
    );
}

#[test]
fn a_sound_move_has_no_fault() {
    let why = why(".W./BB./..../.../.W. w 4 4", "d4");
    assert_eq!(
        why.text().to_string(),
        "Nothing is wrong with d4: it draws."
    );
    assert!(why.better.is_none() && why.idea.is_none() && why.finish.is_none());
}

#[test]
fn a_win_that_the_clock_spoils_is_said_to_be_so() {
    let why = why("WWW/W.W/B.B./BBB/..B w 0 0 99", "e5-e3");
    assert!(
        why.text()
            .to_string()
            .starts_with("e5-e3 only draws by the 100-ply rule."),
        "{}",
        why.text().to_string()
    );
    assert!(why.better.unwrap().play.capture.is_some());
}

fn nine_men(moves: &str, line: &str) -> (Position, Vec<merels_rules::Move>) {
    let start = game(".../.../.../....../.../.../... w 9 9", moves).position();
    (start, crate::tests::moves(&start, line))
}

#[test]
fn a_mill_is_opened_only_where_one_stood() {
    // The man has left g7 for g4, and the line of g7 has g4 and g1.
    let fact = forced("W../.../.../W....W/.../BB./BBW b 0 0", "g7-g4").map(|(_, fact)| fact);
    assert!(!fact.unwrap_or_default().contains("opened"));
}

#[test]
fn which_mill_to_allow() {
    let (position, line) = nine_men("d6 f4 b4 f6 f2 d2 c5 c4 d5", "e5 d7xd2 d7");
    let comparison = Comparison {
        position,
        play: line[0],
        sound: &line[2..],
    };
    let seen = comparison.open_mill(&line[1..2]).unwrap().seen;
    assert_eq!(seen.idea, Idea::WhichMill);
    assert!(clause(seen.fact).starts_with(
        "White threatened mills at d7 and e5, and Black has to allow one. The one to stop is at d7"
    ));
}

#[test]
fn a_mill_too_early() {
    let (start, line) = nine_men("d6 d2 b4 d1 d3", "g1 f4 a1xd3 d3");
    let fact = clause(early_mill(&start, &line).unwrap().fact);
    assert!(fact.starts_with("Black has closed the first mill, on a1, d1 and g1, and still loses"));
    let (start, line) = nine_men("d6 g1 b4 d1 d3", "g7 f4 a1xd3 d3");
    assert!(
        early_mill(&start, &line).is_none(),
        "the move is no part of the mill"
    );
}

#[test]
fn the_crossings() {
    let (start, line) = nine_men("d6 a1", "b4 d2 f4");
    assert!(
        crossings_taken(&start, &line)
            .map(|seen| clause(seen.fact))
            .unwrap()
            .starts_with("White holds 2 of the 4, on b4 and d6, against 0")
    );
    let (start, line) = nine_men("a1 d6", "b4 d2 f4");
    assert!(
        crossings_taken(&start, &line).is_none(),
        "Black has as many"
    );
}

#[test]
fn room_to_move() {
    let (start, line) = nine_men("d2 a1 b4 g1", "d1");
    assert!(
        lack_of_room(&start, &line)
            .map(|seen| clause(seen.fact))
            .unwrap()
            .starts_with("Black's men have 2 steps to make against White's 7")
    );
    let (start, line) = nine_men("d2 d6 b4 f4", "d1");
    assert!(lack_of_room(&start, &line).is_none());
}
