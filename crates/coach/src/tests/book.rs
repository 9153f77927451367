//! The opening book.

use super::tables;
use crate::Coach;
use crate::book::Book;
use merels_probe::Outcome;
use merels_rules::{Colour, Position, Rules, Symmetry};
use std::collections::HashSet;

#[test]
fn a_book_answers_every_line_and_keeps_the_value() {
    let start = Position::start(Rules::SIX);
    let mut coach = Coach::new(tables());
    let book = coach.book(start, Colour::White, 5).unwrap();
    assert!(matches!(book, Book::Moving(_)));
    let known: HashSet<_> = book
        .entries()
        .iter()
        .map(|entry| Symmetry::least_image(&entry.position))
        .collect();
    assert_eq!(known.len(), book.entries().len());
    for entry in book.entries() {
        let after = entry.position.after(entry.play);
        let outcome = coach.outcome(&entry.position).unwrap();
        assert_eq!(!coach.outcome(&after).unwrap(), outcome);
        let is_answered = |&reply| known.contains(&Symmetry::least_image(&after.after(reply)));
        assert!(after.mover().hand == 4 || after.moves().iter().all(is_answered));
        if outcome != Outcome::Draw {
            continue;
        }
        for reply in entry.branches.iter().map(|branch| &branch.reply) {
            assert_eq!(
                coach.outcome(&after.after(reply.listed.play)).unwrap() == Outcome::Win,
                !reply.refutation.is_empty()
            );
        }
    }
}
