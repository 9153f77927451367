//! Text that is not UTF-8.

use super::*;

const ADVICE: &str = "save the file as UTF-8";

/// `text` in Windows-1252, which is Latin-1 with some typographic signs.
fn windows_1252(text: &str) -> Vec<u8> {
    let byte = |c| match c {
        '…' => 0x85,
        '“' => 0x93,
        '”' => 0x94,
        '–' => 0x96,
        '—' => 0x97,
        _ => u8::try_from(c).unwrap(),
    };
    text.chars().map(byte).collect()
}

fn refusal(bytes: &[u8]) -> String {
    let first = read(bytes, Rules::NINE).next().unwrap();
    first.unwrap_err().to_string()
}

fn advises(record: &Record) -> bool {
    let mut problems = record.warnings.iter().chain(&record.error);
    problems.any(|problem| problem.to_string().ends_with(ADVICE))
}

#[test]
fn plain_moves_are_read_with_one_warning() {
    let text = format!("[Event \"x\"]\n[White \"Zoë\"]\n{{très\nélégant}} {OPENING}");
    let record = one(windows_1252(&text));
    assert_eq!(moves(&record), OPENING);
    assert_eq!(record.error, None);
    assert_eq!(record.tag("White"), Some("Zo\u{FFFD}"));
    assert_eq!(record.warnings, [Cause::LostCharacter.at(2, None)]);
}

#[test]
fn a_loss_is_reported_after_a_byte_order_mark_too() {
    let record = one(b"\xEF\xBB\xBF[White \"Zo\xEB\"]\nd2");
    assert_eq!(record.warnings, [Cause::LostCharacter.at(1, None)]);
}

#[test]
fn only_the_game_with_the_loss_is_warned_of() {
    let text = "[White \"A\"]\nd2 *\n[White \"Zoë\"]\nd2 *\n[White \"B\"]\nd2 *";
    let advised: Vec<_> = all(windows_1252(text)).iter().map(advises).collect();
    assert_eq!(advised, [false, true, false]);
}

#[test]
fn a_lost_sign_never_changes_a_game_in_silence() {
    for played in [
        "d6–d7xa1",
        "1. d6—d7×a1",
        "d6 – d7 × a1",
        "1.\u{A0}d6-d7×a1\u{A0}1–0",
        "1. d6–d7xa1…",
        "“d6-d7xa1”",
    ] {
        let text = format!("W.W/.W./.../....../.B./.B./B.. w 0 0\n{played}");
        assert_eq!(moves(&one(&text)), "d6-d7xa1");
        assert!(advises(&one(windows_1252(&text))), "{played}");
    }
}

#[test]
fn an_error_on_the_line_of_a_loss_names_it() {
    let record = one(windows_1252(
        "1. d2 d6 2. f4 b4 3. f2 g4\n4. b2×d6 d6 5. a1 a7",
    ));
    let error = record.error.unwrap();
    assert_eq!(error.line, 2);
    assert!(error.to_string().ends_with(ADVICE), "{error}");
}

#[test]
fn other_warnings_do_not_crowd_out_a_loss() {
    let text = format!("{OPENING}\n{}Zoë", "why not a1 here\n".repeat(60));
    assert!(advises(&one(windows_1252(&text))));
}

#[test]
fn a_text_whose_moves_are_all_lost_says_so() {
    assert!(refusal(&windows_1252("d2\u{A0}d6\u{A0}f4")).ends_with(ADVICE));
}

#[test]
fn a_position_with_a_loss_says_so_once() {
    let fen = "********/********/******** w p p 0 9 0 9 0 0 0 1";
    for text in [
        "W.W/.W./…/……/.B./.B./B.. w 0 0",
        &fen.replacen(' ', "\u{A0}", 1),
    ] {
        let bytes = windows_1252(text);
        let cause = read_position(&String::from_utf8_lossy(&bytes), Rules::NINE).unwrap_err();
        assert_eq!(cause.to_string().matches(ADVICE).count(), 1, "{cause}");
    }
}

#[test]
fn utf_16_without_a_mark_is_refused_by_name() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let message = refusal(&utf16(OPENING, order));
        assert!(message.contains("UTF-16 without a byte order mark"));
        assert!(message.ends_with(ADVICE));
        let position = String::from_utf8(utf16(AFTER_OPENING, order)).unwrap();
        assert_eq!(read_position(&position, Rules::NINE), Err(Cause::NotText));
    }
}

#[cfg(feature = "json")]
#[test]
fn json_reports_its_losses() {
    let games = r#"[{"white": "Zoë", "moves": ["d2"]}, {"moves": ["d2"]}]"#;
    let advised: Vec<_> = all(windows_1252(games)).iter().map(advises).collect();
    assert_eq!(advised, [true, false]);
    assert!(refusal(&windows_1252("{\"moves\":\u{A0}[]}")).ends_with(ADVICE));
}
