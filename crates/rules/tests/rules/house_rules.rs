//! Morabaraba's ban, and a capture for each mill.

use merels_rules::{Ending, Game, MoveError, NamedRules, Position, PositionError, Rules};

/// White's man on d7 can swing to d6 and back.
const SWINGING: &str = "WWW/W.W/.../....../BB./B.B/B.. w 0 0";
const BANNED: &str = "W.W/WWW/.../....../B../BB./..B w 0 0 1 ban:d6-d7";

fn morabaraba() -> Rules {
    "morabaraba".parse::<NamedRules>().unwrap().rules
}

fn game(start: &str, rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(Position::parse(start, rules).unwrap());
    game.play_list(moves).unwrap();
    game
}

#[test]
fn a_man_may_not_swing_straight_back_but_may_a_turn_later() {
    let mut game = game(SWINGING, morabaraba(), "d7-d6xd3 a1-a4");
    assert!(game.position().to_string().ends_with(" w 0 0 1 ban:d6-d7"));
    let refusal = game.play_list("d6-d7xa4").unwrap_err().to_string();
    assert!(refusal.contains("straight back"), "{refusal}");
    game.play_list("a7-d7 a4-b4 d7-a7 b4-a4 d6-d7xa4").unwrap();
    assert!(game.position().to_string().ends_with(" b 0 0 ban:d7-d6"));
}

#[test]
fn a_ban_ends_when_the_way_back_is_blocked() {
    let start = "WWW/W.W/.../....../.../BB./B.B w 0 0";
    let has_ban = |flight| {
        game(start, morabaraba(), &format!("d7-d6xd2 {flight}"))
            .position()
            .has_ban()
    };
    assert!(has_ban("a1-d5"));
    assert!(!has_ban("a1-d7"));
}

#[test]
fn a_position_with_a_ban_is_no_repetition_of_one_without() {
    let there_and_back = "f2-f4 g7-g4 f4-f2 g4-g7";
    let mut game = game(SWINGING, morabaraba(), "d7-d6xd3");
    game.play_list(&[there_and_back; 2].join(" ")).unwrap();
    assert_eq!(game.ending(), None);
    // The first two positions had a ban, so the third is the first to come for the third time.
    game.play_list("f2-f4").unwrap();
    assert_eq!(game.ending(), None);
    game.play_list("g7-g4").unwrap();
    assert_eq!(game.ending(), Some(Ending::Repetition));
}

#[test]
fn a_ban_in_a_text_needs_its_rule_and_its_swing() {
    let position = Position::parse(BANNED, morabaraba()).unwrap();
    assert_eq!(position.to_string(), BANNED);
    assert_eq!(
        Position::parse(&BANNED.to_uppercase(), morabaraba()),
        Ok(position)
    );
    assert_eq!(
        Position::parse(BANNED, Rules::TWELVE),
        Err(PositionError::BanWithoutRule)
    );
    assert_eq!(
        Position::parse(&BANNED.replace("d6-d7", "d6-d5"), morabaraba()),
        Err(PositionError::NoSwing("d6-d5".into()))
    );
}

#[test]
fn each_mill_takes_a_man_until_the_game_is_won() {
    let each: Rules = "nine men with flying (a capture for each mill)"
        .parse()
        .unwrap();
    let refusal = |rules, moves| {
        let mut game = game(".WW/.../.../W...../.../BB./WBB w 5 5", rules, "");
        game.play_list(moves).unwrap_err().cause
    };
    assert!(matches!(refusal(each, "a7xb2"), MoveError::CaptureOwed(_)));
    assert_eq!(
        refusal(each, "a7xb2xd2xd1"),
        MoveError::TooManyCaptures("d1".into())
    );
    assert_eq!(refusal(Rules::NINE, "a7xb2xd2"), MoveError::OneCaptureOnly);

    let played = game(".WW/.../.../W...../.../BB./WBB w 5 5", each, "a7xd2xb2");
    assert_eq!(
        played.position().to_string(),
        "WWW/.../.../W...../.../.../WBB b 4 5"
    );
    assert_eq!(played.moves().len(), 1);

    let last_men = game(".WW/.../.../W...../.../B../W.B w 1 1", each, "a7xb2");
    assert!(last_men.ending().is_some());
}
