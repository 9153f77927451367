//! Input that is too large, or no record at all.

use super::*;
use std::io::{self, Read};

fn refusal(source: impl Read) -> String {
    read(source, Rules::NINE)
        .find_map(Result::err)
        .unwrap()
        .to_string()
}

/// `text`, again and again.
struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        for (slot, byte) in buffer.iter_mut().zip(&mut self.0) {
            *slot = byte;
        }
        Ok(buffer.len())
    }
}

fn endless(text: &'static str) -> Endless {
    Endless(text.bytes().cycle())
}

#[test]
fn refuses_endless_input_without_reading_it() {
    assert_eq!(
        refusal(endless("d2 ")),
        "line 1: a game or a line may be at most 1 MiB long"
    );
    assert!(refusal(endless("{ and so on\n")).ends_with("at most 1 MiB long"));
    assert_eq!(
        refusal(endless("d2 (\n")),
        "line 65: variations may nest at most 64 deep"
    );
    assert!(refusal(endless(") ) )\n")).ends_with("at most 100000 words and brackets"));
    assert!(refusal(endless("{\"moves\": [\n")).ends_with("at most 1 MiB long"));
    assert!(refusal("d2\nd6\0 f4".as_bytes()).starts_with("line 2: this is not text"));
    assert!(refusal(endless("\0")).starts_with("line 1: this is not text"));
}

#[test]
fn gives_games_before_the_input_ends() {
    let games = read(endless("[Event \"x\"]\n1. d2 d6 *\n\n"), Rules::NINE).take(50_000);
    assert_eq!(
        games
            .map(|record| record.unwrap().game.moves().len())
            .sum::<usize>(),
        100_000
    );
}

#[test]
fn text_without_a_game_is_refused() {
    for text in [
        "",
        "\n\n",
        "Dear diary, 2 of my 9 men are on a1 today.",
        "12",
        "{d2}",
        "<html><h1>Hi</h1></html>",
    ] {
        assert_eq!(
            refusal(text.as_bytes()),
            "it holds no moves and no position",
            "{text}"
        );
    }
}

#[test]
fn a_game_stops_at_the_most_plies() {
    let record = one("W.W/.W./.../....../.B./.B./B.. w 0 0\n".to_owned()
        + &"a7-a4 d3-e3 a4-a7 e3-d3\n".repeat(2000));
    assert_eq!(
        (record.game.moves().len(), record.error.unwrap().cause),
        (MOST_PLIES, Cause::TooManyPlies)
    );
}

#[test]
fn variations_nest_to_the_limit() {
    let record = one(format!(
        "d2 {}{}",
        "(d6 ".repeat(MOST_NESTING),
        ")".repeat(MOST_NESTING)
    ));
    assert_eq!(record.to_pgn().matches('(').count(), MOST_NESTING);
}

#[test]
fn refuses_a_line_of_too_many_words_before_it_has_them_all() {
    for word in [")", "d2/", "[a \""] {
        let line = word.repeat(MOST_BYTES / word.len() - 1);
        assert_eq!(
            refusal(line.as_bytes()),
            "line 1: a game or a line may have at most 100000 words and brackets"
        );
    }
    assert!(
        refusal(format!("{{\"moves\": [{}0]}}", "0,".repeat(MOST_WORDS)).as_bytes())
            .ends_with("brackets")
    );
}
