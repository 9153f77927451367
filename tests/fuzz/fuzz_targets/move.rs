//! The move parser refuses a text, or gives a move that can be written and read again. A game
//! accepts only legal moves.

#![no_main]

use libfuzzer_sys::fuzz_target;
use merels_rules::{DoubleMills, Game, Move, Position, RuleOptions, SwingBack};

/// Placing, sliding and flying on each board, with mills to close.
const POSITIONS: [&str; 8] = [
    ".WW/.../.../W...../.../BB./WBB w 5 5",
    "WWW/W.W/.../....../BB./B.B/B.. w 0 0",
    ".../.../..../.../... w 6 6",
    "WW./B.W/..B./B../.WB w 0 0",
    ".../.../.../....../.../.../... w 9 9",
    ".BB/.W./.WW/....../.../.../B.. w 0 0",
    "WW./BBB/..W/B....W/.B./.W./... w 0 0 98",
    "WW./BB./.../....../.../.../... w 10 10",
];

fuzz_target!(|bytes: &[u8]| {
    let Some((&start, text)) = bytes.split_first() else {
        return;
    };
    let mut options = RuleOptions::default();
    if start > u8::MAX / 2 {
        options.double_mills = Some(DoubleMills::Each);
        options.swing_back = Some(SwingBack::Banned);
    }
    let start = Position::parse(POSITIONS[usize::from(start) % POSITIONS.len()], options).unwrap();
    let text = String::from_utf8_lossy(text);
    let board = start.board();

    if let Ok(wanted) = Move::parse(&text, board) {
        assert_eq!(Move::parse(&wanted.text(board), board), Ok(wanted));
        assert_eq!(start.play(wanted).is_ok(), start.moves().contains(&wanted));
    }

    let mut game = Game::new(start);
    if let Err(error) = game.play_list(&text) {
        assert!(
            error.to_string().len() < 1000,
            "the error repeats the input"
        );
    }
    for pair in game.positions().windows(2) {
        assert!(
            pair[0]
                .moves()
                .iter()
                .any(|&legal| pair[0].after(legal) == pair[1])
        );
    }
});
