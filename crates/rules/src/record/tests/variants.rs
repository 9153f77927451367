//! Records and foreign positions under rules other than the usual ones.

use super::*;

const VARIANTS: [(&str, &str); 13] = [
    (
        "twelve men with flying (no swinging back, 20-ply rule with three men)",
        "Morabaraba",
    ),
    ("twelve men with flying (a capture for each mill)", "Custom"),
    (
        "nine men with flying (a capture for each mill, no swinging back)",
        "Custom",
    ),
    ("ten men with flying (Lasker morris)", "Lasker Morris"),
    (
        "twelve men with flying (a full board loses)",
        "Twelve Men's Morris",
    ),
    ("twelve men with flying", "Custom"),
    ("nine men without flying", "Custom"),
    ("nine men against eight with flying", "Custom"),
    (
        "five men against seven without flying (on the twelve-men board)",
        "Custom",
    ),
    (
        "five men with flying (on the nine-men board, Lasker morris)",
        "Custom",
    ),
    (
        "six men with flying (Lasker morris, men in mills may be taken)",
        "Custom",
    ),
    (
        "nine men with flying (men in mills are never taken)",
        "Custom",
    ),
    ("nine men with flying (12-ply rule)", "Custom"),
];

fn lasker() -> RuleOptions {
    RuleOptions {
        lasker: Some(true),
        ..RuleOptions::default()
    }
}

#[test]
fn games_come_back_under_their_rules_and_name_no_other() {
    let dice = &mut fastrand::Rng::with_seed(3);
    for (rules, variant) in VARIANTS.repeat(30) {
        let start = Position::start(rules.parse().unwrap());
        let start = random_game(start, dice.usize(..2) * dice.usize(..40), dice).position();
        let record = Record::from(random_game(start, dice.usize(..120), dice));
        let back = one(record.to_pgn());
        assert_eq!(
            (&back.game, &back.warnings, &back.error),
            (&record.game, &Vec::new(), &None),
            "{rules}"
        );
        assert_eq!(back.tag("Variant"), Some(variant));
    }
}

#[test]
fn a_fen_between_a_mill_and_its_capture_leads_where_the_move_does() {
    let dice = &mut fastrand::Rng::with_seed(4);
    let mut captures = 0;
    for rules in VARIANTS
        .repeat(5)
        .into_iter()
        .map(|(rules, _)| rules.parse::<Rules>().unwrap())
    {
        let game = random_game(Position::start(rules), 60, dice);
        for (&position, &played) in game.positions().iter().zip(game.moves()) {
            let pending = Snapshot {
                position,
                mill: Some(played.without_captures()),
            };
            if let (Some(fen), Some(_)) = (pending.to_fen(), played.capture) {
                let victims = played.captures().map(|victim| rules.board().name(victim));
                let text = victims.fold(fen, |text, victim| format!("{text} x{victim}"));
                assert_eq!(
                    read_position(&text, rules),
                    Ok(position.after(played)),
                    "{text}"
                );
                captures += 1;
            }
        }
    }
    assert!(captures > 20);
}

#[test]
fn foreign_forms_are_read_as_lasker_morris_on_request() {
    let fen = "********/O***@***/******** w p p 1 9 1 9 0 0 0 0 0 0 0 2 3";
    let malom = "-1,-1,-1,-1,-1,-1,-1,-1,-1,-1,0,-1,-1,-1,1,-1,-1,-1,-1,-1,-1,-1,-1,-1,\
                 0,0,0,1,1,1,1,1,False,4,2,0,0,malom2";
    for text in [fen, malom] {
        let position = read_position(text, lasker()).unwrap();
        assert_eq!(position.rules(), lasker().resolve(None).unwrap());
        assert_eq!(
            position.to_string(),
            ".../.W./.../....../.../.B./... w 9 9 2"
        );
    }
    let record = one("[Variant \"Lasker Morris\"] 1. d2 d6 2. d2-d3 d6-d7");
    assert_eq!(
        (moves(&record).as_str(), &record.error),
        ("d2 d6 d2-d3 d6-d7", &None)
    );
    assert_eq!(record.game.rules().lasker_flying().name(), "empty-hand");
    assert_eq!(warnings(&record), [""; 0]);
}

#[test]
fn a_bad_move_does_not_take_the_chosen_rules_away() {
    let record = under(
        "a7 a1 d7 d1 g7xa1 a1 b6 g1xb6 b6 b2 b6-a7",
        RuleOptions {
            clock_limit: "20".parse().ok(),
            ..lasker()
        },
    );
    assert_eq!(
        record.game.rules().to_string(),
        "ten men with flying (Lasker morris, 20-ply rule)"
    );
    assert_eq!(record.error.unwrap().ply, Some(11));
    // These are legal in the usual game, but there is no capture from a mill here.
    let never = RuleOptions {
        from_mills: Some(crate::FromMills::Never),
        ..RuleOptions::default()
    };
    let record = under("a7 a1 d7 d1 b6 g1xb6 g7xa1 a1 b6 b4 d6 c4", never);
    assert_eq!(record.error.unwrap().ply, Some(7));
}

#[test]
fn options_override_a_tag_with_a_warning_only_where_they_differ() {
    let text = "[MerelsRules \"five men with flying (on the nine-men board)\"] d2";
    let five = under(
        text,
        RuleOptions {
            men: "5".parse().ok(),
            ..RuleOptions::default()
        },
    );
    assert_eq!((&five.game, warnings(&five)), (&one(text).game, Vec::new()));
    for text in [text, "[Variant \"Nine Men's Morris\"] d2"] {
        assert!(
            warnings(&under(text, lasker()))[0].ends_with("Lasker morris), as asked"),
            "{text}"
        );
    }
}

#[test]
fn each_name_of_sanmills_means_its_game_there() {
    for (name, rules) in [
        ("standard_9mm", "nine men with flying"),
        (
            "Twelve Men's Morris",
            "twelve men with flying (a full board loses)",
        ),
        (
            "lasker_morris",
            "ten men with flying (Lasker morris, flying only with an empty hand)",
        ),
        ("lasker", "ten men with flying (Lasker morris)"),
        (
            "Morabaraba",
            "twelve men with flying (no swinging back, 10-ply rule with three men)",
        ),
    ] {
        assert_eq!(
            one(format!("[Variant \"{name}\"] d2"))
                .game
                .rules()
                .to_string(),
            rules
        );
    }
    let twelve = "[Variant \"Twelve Men's Morris\"] d2";
    let men = |men: &str| RuleOptions {
        men: men.parse().ok(),
        ..RuleOptions::default()
    };
    assert_eq!(under(twelve, men("12")), one(twelve));
    assert_eq!(under(twelve, men("9")).game.rules(), Rules::NINE);
    // Release db4246d wrote that name for our own twelve men.
    let saved = one(format!("[MerelsRules \"twelve men with flying\"] {twelve}"));
    assert_eq!(
        (saved.game.rules(), warnings(&saved)),
        (Rules::TWELVE, Vec::new())
    );
}

#[test]
fn a_custom_game_stays_one_of_unstated_rules() {
    let text = "[Variant \"Custom\"] d2";
    let back = one(one(text).to_pgn());
    assert_eq!(
        (back.tag("Variant"), back.tag("MerelsRules")),
        (Some("Custom"), None)
    );
    assert!(
        back.unknown_rule()
            .unwrap()
            .contains("does not state its rules")
    );
    let back = one(under(text, lasker()).to_pgn());
    assert_eq!(
        (back.tag("Variant"), back.game.rules().lasker()),
        (Some("Custom"), true)
    );
}

#[test]
fn a_ban_comes_back_from_sanmills_fen() {
    let rules: Rules = "twelve men with flying (no swinging back)".parse().unwrap();
    for text in [
        "W.W/WWW/.../....../B../BB./..B w 0 0 1 ban:d6-d7",
        "W.W/WWW/.../....../.../BBB/B.B w 0 0 ban:d6-d7 ban:d2-d1",
    ] {
        let position = Position::parse(text, rules).unwrap();
        let fen = Snapshot::from(position).to_fen().unwrap();
        assert_eq!(read_position(&fen, rules), Ok(position), "{fen}");
        assert!(!read_position(&fen, Rules::TWELVE).unwrap().has_ban());
    }
}

#[test]
fn a_double_capture_is_one_ply_of_a_game_with_a_capture_for_each_mill() {
    for text in [
        "d7 b2 g7 d2 a4 d1 a1 g1 a7xb2xd2",
        "1. d7 b2 2. g7 d2 3. a4 d1 4. a1 g1 5. a7 xd2 xb2",
        "[Site \"PlayOK\"] 1. 2 19 2. 3 20 3. 10 23 4. 22 24 5. 1x19x20",
    ] {
        let record = one(text);
        assert_eq!(
            (&record.error, record.game.moves().len()),
            (&None, 9),
            "{text}"
        );
        assert_eq!(record.game.rules().double_mills(), crate::DoubleMills::Each);
        assert_eq!(
            record.game.position().to_string(),
            "WWW/.../.../W...../.../.../WBB b 4 5"
        );
    }
}
