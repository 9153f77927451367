//! A position as an SVG diagram, for papers and notebooks. It needs no colour to be read.

use merels_coach::words;
use merels_language::{Language, Message, message};
use merels_probe::{Judgement, Metric, Outcome, Verdict};
use merels_rules::{Board, Colour, Move, Point, Position};

const SIZE: usize = 440;
const MARGIN: usize = 40;
const MAN_RADIUS: usize = 16;
const LINE_HEIGHT: usize = 20;
/// The columns of the list of moves.
const COLUMNS: usize = 4;
const INK: &str = "#222";

type Spot = (usize, usize);

/// Where the line of a file runs, or that of a rank counted from the top.
fn offset(board: Board, nth: usize) -> usize {
    MARGIN + nth * (SIZE - 2 * MARGIN) / (board.width() - 1)
}

fn spot(board: Board, point: Point) -> Spot {
    let (file, rank) = board.coordinates(point);
    (offset(board, file), offset(board, board.width() - 1 - rank))
}

fn text((x, y): Spot, style: &str, words: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x}" y="{y}" dy=".35em" {style}>{words}</text>"#)
}

/// The lines, the names of the files and ranks, and the men.
fn board_and_men(position: &Position) -> Vec<String> {
    let board = position.board();
    let mut parts = Vec::new();
    let mut path = String::new();
    for from in board.points() {
        for to in board.neighbours(from).filter(|&to| from < to) {
            let (from_x, from_y) = spot(board, from);
            let (to_x, to_y) = spot(board, to);
            path += &format!("M{from_x} {from_y}L{to_x} {to_y}");
        }
    }
    let stroke = format!(r#"stroke="{INK}" stroke-width="2""#);
    parts.push(format!(r#"<path d="{path}" {stroke}/>"#));

    let grey = r##"fill="#666""##;
    for (nth, (file, rank)) in ('a'..).zip('1'..).take(board.width()).enumerate() {
        let below_file = (offset(board, nth), SIZE - 10);
        let beside_rank = (10, offset(board, board.width() - 1 - nth));
        parts.push(text(below_file, grey, file));
        parts.push(text(beside_rank, grey, rank));
    }

    for point in board.points() {
        let (x, y) = spot(board, point);
        let man = position.man_at(point);
        let radius = if man.is_some() { MAN_RADIUS } else { 3 };
        let fill = if man == Some(Colour::White) {
            "#fff"
        } else {
            INK
        };
        parts.push(format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {stroke}/>"#
        ));
    }
    parts
}

/// A verdict in a few signs, such as `+7`, and its colour. Only a depth in `metric` is given.
fn sign(verdict: Verdict, metric: Metric) -> Option<(String, &'static str)> {
    let (sign, colour) = match verdict.outcome()? {
        Outcome::Win => ('+', "#b9e4c0"),
        Outcome::Draw => ('=', "#e8e8e8"),
        Outcome::Loss => ('−', "#f6c6c0"),
    };
    let plies = match (verdict, verdict.value_in(metric)?.depth()) {
        (Verdict::Exact(..), Some(depth)) => depth.plies().to_string(),
        _ => String::new(),
    };
    Some((format!("{sign}{plies}"), colour))
}

/// Where the value of `play` stands: on the line that a man slides along, and else on the point
/// that he comes to.
fn label_spot(position: &Position, play: Move) -> Spot {
    let (x, y) = spot(position.board(), play.to);
    match play.from {
        Some(from) if !position.is_flying() => {
            let (from_x, from_y) = spot(position.board(), from);
            // Past the middle, to be clear of the man.
            ((3 * x + 2 * from_x) / 5, (3 * y + 2 * from_y) / 5)
        }
        _ => (x, y),
    }
}

/// The labels on the board, and the list below it. A spot is labelled with the value of its best
/// move. Several flights or captures can share a spot, so those are listed too.
fn values(
    position: &Position,
    judgement: &Judgement,
    metric: Metric,
) -> (Vec<String>, Vec<String>) {
    let mut labels = Vec::new();
    let mut listed = Vec::new();
    let mut taken = Vec::new();
    for judged in &judgement.moves {
        let Some((sign, colour)) = sign(judged.verdict, metric) else {
            continue;
        };
        let play = judged.play;
        let (x, y) = label_spot(position, judged.play);
        if play.capture.is_some() || (play.from.is_some() && position.is_flying()) {
            listed.push(format!("{} {sign}", play.text(position.board())));
        }
        if !taken.contains(&(x, y)) {
            taken.push((x, y));
            let width = 6 + 7 * sign.chars().count().max(2);
            let place = format!(
                r#"x="{}" y="{}" width="{width}" height="18""#,
                x - width / 2,
                y - 9
            );
            labels.push(format!(
                r#"<rect {place} rx="5" fill="{colour}" stroke="{INK}"/>"#
            ));
            labels.push(text((x, y), r#"font-size="11""#, sign));
        }
    }
    (labels, listed)
}

/// `text` as XML or HTML has it, in an element or between double quotes.
pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;")
}

/// The men in hand, if there are any.
pub fn hands(position: &Position) -> Option<Message> {
    let white = position.side(Colour::White).hand;
    let black = position.side(Colour::Black).hand;
    (white + black > 0).then(|| message!("in-hand", white = white, black = black))
}

pub(crate) fn bans(position: &Position) -> impl Iterator<Item = Message> {
    [Colour::White, Colour::Black]
        .into_iter()
        .filter_map(|side| {
            let ban = position.ban(side)?.on(position.board());
            Some(message!("diagram-ban", side = side, move = ban.to_string()))
        })
}

fn captions(position: &Position, verdict: Option<Verdict>) -> Vec<Message> {
    let side = position.turn();
    let mut lines = vec![match (position.ending(), verdict) {
        (Some(ending), _) => {
            message!(
                "diagram-over",
                ending = words::ending(ending, position.rules())
            )
        }
        (None, Some(verdict)) => {
            message!(
                "to-move-value",
                side = side,
                value = words::verdict(verdict)
            )
        }
        (None, None) => message!("to-move", side = side),
    }];
    lines.extend(hands(position));
    lines.extend(bans(position));
    lines
}

/// The board and its men, with no words.
pub(crate) fn board(position: &Position) -> String {
    document(position, SIZE, &board_and_men(position))
}

/// The diagram of `position`. With a `judgement`, it also shows the value of each move, with depths
/// in its metric.
pub fn diagram(
    position: &Position,
    judgement: Option<(&Judgement, Metric)>,
    language: Language,
) -> String {
    let mut parts = board_and_men(position);
    let mut lines = captions(position, judgement.map(|(judgement, _)| judgement.verdict));
    let mut listed = Vec::new();
    if let Some((judgement, metric)) = judgement {
        let labels;
        (labels, listed) = values(position, judgement, metric);
        let counted = if metric == Metric::ToEnd {
            "end"
        } else {
            "capture"
        };
        if !labels.is_empty() {
            lines.push(message!("diagram-legend", metric = counted));
        }
        parts.extend(labels);
    }
    let top = |row: usize| SIZE + LINE_HEIGHT * (1 + row);
    for (row, line) in lines.iter().enumerate() {
        parts.push(text((SIZE / 2, top(row)), "", escaped(&language.say(line))));
    }
    for (nth, entry) in listed.iter().enumerate() {
        let left = MARGIN - MAN_RADIUS + nth % COLUMNS * (SIZE - MARGIN) / COLUMNS;
        let row = lines.len() + nth / COLUMNS;
        let style = r#"text-anchor="start" font-size="12""#;
        parts.push(text((left, top(row)), style, entry));
    }
    let height = top(lines.len() + listed.len().div_ceil(COLUMNS));
    document(position, height, &parts)
}

fn document(position: &Position, height: usize, parts: &[String]) -> String {
    let size = format!(r#"width="{SIZE}" height="{height}""#);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} viewBox=\"0 0 {SIZE} {height}\" role=\"img\" \
         font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\">\n<title>{position}</title>\n\
         <rect {size} fill=\"#fff\"/>\n{}\n</svg>\n",
        parts.join("\n")
    )
}
