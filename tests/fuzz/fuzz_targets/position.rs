//! The position parser refuses a text, or gives a position that can be written, read again and
//! played on.

#![no_main]

use libfuzzer_sys::fuzz_target;
use merels_rules::{Position, RuleOptions, Rules};

fn check(text: &str, choice: RuleOptions) {
    match Position::parse(text, choice) {
        Ok(position) => {
            let read_again =
                |position: Position| Position::parse(&position.to_string(), position.rules());
            assert_eq!(read_again(position), Ok(position));
            assert_eq!(position.moves().is_empty(), position.ending().is_some());
            for &legal in position.moves().iter().take(4) {
                assert_eq!(position.play(legal), Ok(position.after(legal)));
                assert_eq!(read_again(position.after(legal)), Ok(position.after(legal)));
            }
        }
        Err(error) => assert!(
            error.to_string().len() < 1000,
            "the error repeats the input"
        ),
    }
}

fuzz_target!(|bytes: &[u8]| {
    let Some((&rules, text)) = bytes.split_first() else {
        return;
    };
    let choice = Rules::all()
        .nth(usize::from(rules % 8))
        .map(RuleOptions::from)
        .unwrap_or_default();
    check(&String::from_utf8_lossy(text), choice);
});
