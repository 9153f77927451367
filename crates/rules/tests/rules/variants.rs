use crate::{positions, rule_sets, seeded};
use merels_rules::{
    Colour, Ending, Game, MoveError, NamedRules, Position, PositionError, RuleOptions, Rules,
    RulesError,
};
use proptest::prelude::*;

fn rules(name: &str) -> Rules {
    name.parse().unwrap()
}

fn game(name: &str, start: &str) -> Game {
    Game::new(Position::parse(start, rules(name)).unwrap())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn rules_read_back_from_their_name_and_their_options(rules in rule_sets()) {
        prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        prop_assert_eq!(RuleOptions::from(rules).resolve(None), Ok(rules));
    }

    #[test]
    fn play_leads_only_to_valid_positions(position in positions()) {
        prop_assert_eq!(Position::parse(&position.to_string(), position.rules()), Ok(position));
    }
}

#[test]
fn options_that_are_left_out_follow_from_the_others() {
    let name = |change: fn(&mut RuleOptions)| {
        let mut options = RuleOptions::default();
        change(&mut options);
        options
            .resolve(None)
            .map(|rules| (rules.to_string(), rules.board().men()))
    };
    assert_eq!(
        name(|o| o.men = "5".parse().ok()),
        Ok(("five men without flying".into(), 6))
    );
    assert_eq!(
        name(|o| o.men = "6v7".parse().ok()),
        Ok(("six men against seven with flying".into(), 9))
    );
    assert_eq!(
        name(|o| o.men = "11".parse().ok()),
        Ok(("eleven men with flying".into(), 12))
    );
    assert_eq!(
        name(|o| o.lasker = Some(true)),
        Ok(("ten men with flying (Lasker morris)".into(), 9))
    );
    assert_eq!(
        merels_rules::ClockLimit::new(1),
        Err(RulesError::ClockLimit("1".into()))
    );
    let crowded = "nine men with flying (on the six-men board)".parse::<Rules>();
    assert_eq!(
        crowded,
        Err(RulesError::Crowded {
            men: 18,
            points: 16
        })
    );
    assert!(
        "nine men with flying (40-ply rule, 50-ply rule)"
            .parse::<Rules>()
            .is_err()
    );
}

#[test]
fn each_name_stands_for_its_options() {
    let flags: Vec<_> = NamedRules::ALL
        .iter()
        .map(|named| format!("{named}:{}", named.rules.flags()))
        .collect();
    let expected = "nine:, six: --men 6, twelve: --men 12, lasker: --lasker, \
        morabaraba: --men 12 --swing-back banned --endgame-clock 20, five: --men 5, \
        ten: --men 10, eleven: --men 11, old-german: --from-mills never, \
        sanmill-twelve: --men 12 --full-board loss, \
        sanmill-morabaraba: --men 12 --swing-back banned --endgame-clock 10, \
        sanmill-lasker: --lasker --lasker-flying empty-hand";
    assert_eq!(flags.join(", "), expected);
    for &named in NamedRules::ALL {
        assert_eq!(named.name.to_uppercase().parse(), Ok(named));
        assert_eq!(named.with(RuleOptions::default()), named.rules.options());
    }
    assert!(
        "tapatan"
            .parse::<NamedRules>()
            .unwrap_err()
            .to_string()
            .contains("nine, six, twelve, lasker")
    );
}

#[test]
fn other_men_leave_a_named_game_its_board_unless_it_suits_any() {
    let with_men = |name: &str, men: &str| {
        let mut changes = RuleOptions::default();
        changes.men = men.parse().ok();
        name.parse::<NamedRules>()
            .unwrap()
            .with(changes)
            .resolve(None)
            .unwrap()
            .to_string()
    };
    assert_eq!(
        with_men("twelve", "10v9"),
        "ten men against nine with flying (on the twelve-men board)"
    );
    assert_eq!(
        with_men("old-german", "6"),
        "six men without flying (men in mills are never taken)"
    );
    assert_eq!(
        with_men("lasker", "10v9"),
        "ten men against nine with flying (Lasker morris)"
    );
}

#[test]
fn rules_that_serve_as_options_lose_nothing() {
    let never = rules("nine men with flying (men in mills are never taken)");
    let start = Position::parse(".../.../.../....../.../.../... w 9 9", never).unwrap();
    assert_eq!(start.rules(), never);
}

#[test]
fn a_mill_that_finds_no_man_is_an_ordinary_move() {
    let mut game = game(
        "nine men with flying (men in mills are never taken)",
        "WW./..W/.../.....W/.../.../BBB w 0 0 7",
    );
    assert_eq!(
        game.play_list("g4-g7xa1").unwrap_err().cause,
        MoveError::Sheltered("a1".into())
    );
    game.play_list("g4-g7").unwrap();
    assert_eq!(game.position().clock(), 8);
}

#[test]
fn the_side_with_fewer_men_slides_while_the_other_places() {
    let mut game = Game::new(Position::start(rules(
        "three men against five without flying",
    )));
    game.play_list("a5 a1 c5 c1 d4 b2 d4-d3").unwrap();
    assert_eq!(game.position().to_string(), "WW./.../..W./B../BB. b 0 2 1");
    let early = Position::parse("WW./.../..../B../... w 1 4", game.rules());
    assert!(
        matches!(early, Err(PositionError::UnequalHands { .. })),
        "{early:?}"
    );
}

#[test]
fn a_short_clock_and_a_full_board_end_the_game_as_the_rules_say() {
    let mut short = game(
        "nine men with flying (40-ply rule)",
        "W.W/.W./W../....../B../B.B/B.. w 0 0 39",
    );
    short.play_list("a7-a4").unwrap();
    assert!(
        short
            .ending()
            .unwrap()
            .reason(short.rules())
            .starts_with("40 plies")
    );
    assert_eq!(
        short.start().with_clock(41),
        Err(PositionError::ClockPastLimit {
            clock: 41,
            limit: 40
        })
    );
    let full = game(
        "twelve men with flying (a full board loses)",
        "WBW/BWB/WBW/BWBWBW/BWB/WBW/BWB w 0 0",
    );
    assert_eq!(
        full.ending(),
        Some(Ending::Blockade {
            loser: Colour::White
        })
    );
}

#[test]
fn a_game_without_a_clock_ends_only_by_repetition() {
    let rules: merels_rules::Rules = "Nine men with flying (no clock)".parse().unwrap();
    assert_eq!(rules.flags(), " --clock-limit none");
    let mut game =
        Game::new(Position::parse("W../W.W/W../....../B../B.B/B.. w 0 0 100", rules).unwrap());
    game.play_list("a7-d7 a1-d1 d7-a7 d1-a1 a7-d7 a1-d1 d7-a7")
        .unwrap();
    assert_eq!((game.ending(), game.position().clock()), (None, 100));
    game.play_list("d1-a1").unwrap();
    assert_eq!(game.ending(), Some(Ending::Repetition));
}

#[test]
fn the_short_clock_runs_while_either_side_has_three_men() {
    let rules: Rules = "nine men with flying (4-ply rule with three men)"
        .parse()
        .unwrap();
    let position = Position::parse("WW./..W/.../...B.W/.../B.B/..B w 0 0 50", rules).unwrap();
    assert_eq!(position.plies_left(), Some(50));
    let mut game = Game::new(position);
    game.play_list("g4-g7xe4 b2-c3 a7-a4 c3-d3").unwrap();
    assert_eq!(
        (game.position().plies_left(), game.ending()),
        (Some(1), None)
    );
    game.play_list("a4-a1").unwrap();
    assert_eq!(game.ending(), Some(Ending::Clock));
    assert!(game.position().with_clock(5).is_err());
}

#[test]
fn an_option_without_effect_names_no_other_game() {
    let named = |name: &str| name.parse::<Rules>().unwrap().to_string();
    assert_eq!(
        named("nine men with flying (20-ply rule, 30-ply rule with three men)"),
        "nine men with flying (20-ply rule)"
    );
    assert_eq!(
        named("nine men with flying (no clock, 30-ply rule with three men)"),
        "nine men with flying (no clock)"
    );
    assert_eq!(
        named("nine men with flying (flying only with an empty hand)"),
        "nine men with flying"
    );
}
