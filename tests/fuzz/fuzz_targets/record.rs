//! Any bytes are read or refused without a panic, and what is read comes back unchanged from our
//! own PGN.

#![no_main]

use merels_rules::{RuleOptions, record};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = record::read_position(&String::from_utf8_lossy(bytes), RuleOptions::default());
    for first in record::read(bytes, RuleOptions::default()).flatten() {
        assert_eq!(first.notes.len(), first.game.moves().len());
        let pgn = first.to_pgn();
        let back: Vec<_> = record::read(pgn.as_bytes(), RuleOptions::default()).collect();
        let [Ok(second)] = back.as_slice() else {
            panic!("{pgn} is read as {back:?}")
        };
        assert_eq!((&second.game, &second.error), (&first.game, &None), "{pgn}");
        assert_eq!(second.to_pgn(), pgn);
    }
});
