//! Bytes as lines.

use super::*;
use encoding_rs::WINDOWS_1252;

#[test]
fn lines_end_in_any_way_wherever_the_buffer_does() {
    for buffer in 4..12 {
        let mut lines = Lines::new(
            "a\r\nb\rc\n\nfive!\ntoo long by far\r\nend".as_bytes(),
            buffer,
            5,
        )
        .unwrap();
        let found: Vec<_> = std::iter::from_fn(|| lines.next_line().unwrap()).collect();
        let whole = found
            .iter()
            .map(|line| if line.is_cut { "cut" } else { &line.text });
        assert_eq!(
            whole.collect::<Vec<_>>(),
            ["a", "b", "c", "", "five!", "cut", "end"]
        );
    }
}

#[test]
fn half_a_line_end_is_not_another_line() {
    let mut lines = Lines::new("first\r\nsecond\r\nunfinished".as_bytes(), 64, 64).unwrap();
    for is_ready in [true, false] {
        lines.next_line().unwrap();
        assert_eq!(lines.is_ready(), is_ready);
    }
}

#[test]
fn a_file_may_have_lines_of_utf_8_and_of_windows_1252() {
    let record = one([
        b"\xEF\xBB\xBF[White \"Zo\xEB\"]\n",
        "[Black \"Владимир\"]\nd2".as_bytes(),
    ]
    .concat());
    assert_eq!(
        (record.tag("White"), record.tag("Black")),
        (Some("Zoë"), Some("Владимир"))
    );
}

#[test]
fn the_signs_of_a_word_processor_survive_in_windows_1252() {
    for played in [
        "d6–d7xa1",
        "1. d6—d7×a1",
        "d6 – d7 × a1",
        "1.\u{A0}d6-d7×a1\u{A0}1–0",
        "1… d6–d7xa1",
        "“d6-d7xa1”",
    ] {
        let record = one(WINDOWS_1252
            .encode(&format!("W.W/.W./…/……/.B./.B./B.. w 0 0\n{played}"))
            .0);
        assert_eq!(
            (moves(&record).as_str(), warnings(&record)),
            ("d6-d7xa1", Vec::new()),
            "{played}"
        );
    }
}

#[test]
fn so_do_those_of_whole_games() {
    let dice = &mut fastrand::Rng::with_seed(6);
    for gap in [" ", "\n", "\u{A0}"].repeat(10) {
        let start = random_game(Position::start(Rules::NINE), dice.usize(..30), dice).position();
        let record = Record::from(random_game(start, 100, dice));
        let list = moves(&record)
            .replace('-', "–")
            .replace('x', "×")
            .replace(' ', gap);
        let text = format!("{}\n{list}", start.to_string().replace("...", "…"));
        assert_eq!(
            one(WINDOWS_1252.encode(&text).0).game,
            record.game,
            "{text}"
        );
    }
}
