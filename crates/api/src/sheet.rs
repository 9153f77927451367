//! Puzzles to print, as HTML: six diagrams to a side of A4, and the solutions on a side of their own.

use crate::svg;
use merels_coach::puzzle::Puzzle;
use merels_coach::train::Exercise;
use merels_coach::{Named, words};
use merels_language::{Language, Message, message};

pub const PUZZLES_A_PAGE: usize = 6;
pub const CSS: &str = include_str!("sheet.css");

pub struct Sheet<'a> {
    /// At least one, and all under the same rules.
    pub puzzles: &'a [Puzzle],
    /// The address of the page on which the link is to open.
    pub site: &'a str,
    pub language: Language,
}

impl Sheet<'_> {
    pub fn codes(&self) -> Vec<String> {
        let code = |puzzle: &Puzzle| Exercise::of_puzzle(puzzle.clone(), None).code().to_string();
        self.puzzles.iter().map(code).collect()
    }

    /// The link to the same puzzles as homework. A code has no other character that a URL forbids.
    pub fn link(&self) -> String {
        let field = |code: String| format!("exercise={}", code.replace(' ', "+"));
        let fields: Vec<_> = self.codes().into_iter().map(field).collect();
        format!("{}#/train?{}", self.site, fields.join("&"))
    }

    fn say(&self, message: Message) -> String {
        svg::escaped(&self.language.say(&message))
    }

    fn figure(&self, number: usize, puzzle: &Puzzle) -> String {
        let position = puzzle.position;
        let task = self.say(message!(
            "task",
            side = position.turn(),
            goal = puzzle.goal.name()
        ));
        let mut facts = vec![message!(
            "sheet-difficulty",
            difficulty = puzzle.difficulty.get()
        )];
        facts.extend(svg::hands(&position));
        facts.extend(svg::bans(&position));
        let facts: Vec<_> = facts.into_iter().map(|fact| self.say(fact)).collect();
        format!(
            "<figure>\n{}<figcaption><b>{number}. {task}</b><p class=\"small\">{}</p>\
             <p class=\"answer\"></p></figcaption>\n</figure>\n",
            svg::board(&position),
            facts.join(" · "),
        )
    }

    /// A side with the diagrams of `puzzles`, which are numbered from `first`.
    fn puzzle_page(&self, first: usize, puzzles: &[Puzzle]) -> String {
        let numbered = (first..).zip(puzzles);
        let figures: String = numbered
            .map(|(number, puzzle)| self.figure(number, puzzle))
            .collect();
        let rules = words::rules(puzzles[0].position.rules());
        format!(
            "<div class=\"paper\">\n<div class=\"top\"><h2>{}</h2><p class=\"pupil\">{}</p></div>\n\
             <div class=\"diagrams\">\n{figures}</div>\n\
             <p class=\"small\">{} <a href=\"{}\">{}</a></p>\n</div>\n",
            self.say(message!("sheet-title")),
            self.say(message!("sheet-name")),
            self.say(message!("sheet-notation", rules = rules)),
            svg::escaped(&self.link()),
            self.say(message!("sheet-homework")),
        )
    }

    /// The themes stand here, since beside a diagram they would give too much away.
    fn solution_page(&self) -> String {
        let row = |puzzle: &Puzzle| {
            let line = words::line_text(puzzle.position.board(), &puzzle.solution);
            let themes = self.say(words::list(puzzle.themes.iter().map(|theme| theme.title())));
            format!("<li><b>{line}</b><p class=\"small\">{themes}</p></li>\n")
        };
        let rows: String = self.puzzles.iter().map(row).collect();
        let heading = self.say(message!("sheet-solutions"));
        format!("<div class=\"paper\">\n<h2>{heading}</h2>\n<ol>\n{rows}</ol>\n</div>\n")
    }

    /// The sides, for a page that has [`CSS`].
    pub fn pages(&self) -> String {
        let firsts = (1..).step_by(PUZZLES_A_PAGE);
        let sides = firsts.zip(self.puzzles.chunks(PUZZLES_A_PAGE));
        let pages: String = sides
            .map(|(first, puzzles)| self.puzzle_page(first, puzzles))
            .collect();
        pages + &self.solution_page()
    }

    /// A whole file, which needs no other.
    pub fn document(&self) -> String {
        format!(
            "<!doctype html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <title>{}</title>\n<style>\n{CSS}</style>\n</head>\n<body style=\"margin: 0\">\n\
             {}</body>\n</html>\n",
            self.say(message!("language-tag")),
            self.say(message!("sheet-title")),
            self.pages(),
        )
    }
}
