//! What the moves of 64 positions lead to, all at once.
//!
//! This is [`Children::best`] with [spots](crate::spots) in place of points. A move between two
//! spots is made in all positions of a patch in which it is legal, and their children lie in one
//! patch again. It knows only the usual moves. A position in which the game may be over, or in
//! which a mill finds no man outside mills, is left to the rules' own move generator. So is a
//! sample of all others, to see that the two agree. The captures and placements of a position with a
//! swing or a double mill have been [valued before](crate::special).

use crate::captures;
use crate::children::{Children, Moves, NO_MOVE, Stray, Targets, ended, kind};
use crate::error::VerifyError;
use crate::legs::{Action, LegMaker, Question, Reach, SheetLegs};
use crate::readings::Readings;
use crate::spots::{Lanes, Spots, points_in};
use merels_rules::{FromMills, Move, Position};
use merels_tables::pool::Pool;
use merels_tables::simd::{Chunk, Cpu, Simd, for_each_bit};
use merels_tables::{Grid, GridIndex, Men, Score, Sheet, TableId, kernel};

/// One position in so many patches is worked out by the rules' own move generator too.
const SAMPLING: usize = 61;

/// Finds the best moves in the patches of one table.
pub struct PatchWalk<'a> {
    cpu: Cpu,
    id: TableId,
    children: &'a Children<'a>,
    moves: Moves,
    /// Empty if some move has no grid to lead to. The rules then take every position.
    routes: Vec<Route<'a>>,
    /// Whether it matters to these `moves` that a mill may find no man outside mills.
    minds_shelter: bool,
}

/// The placements, or the slides.
struct Route<'a> {
    maker: LegMaker<'a>,
    /// Each is there only if such moves count.
    quiet: Option<&'a Targets<'a>>,
    /// With the grid of the [best captures](captures), which is laid out like that of the quiet
    /// children.
    capturing: Option<(&'a Targets<'a>, Grid)>,
}

pub fn position_of(id: TableId, men: Men) -> Position {
    id.material
        .position(id.set.rules, men)
        .expect("a table has only valid positions")
}

impl<'a> PatchWalk<'a> {
    /// `example` are the men of any position of the table `id`.
    pub fn new(
        cpu: Cpu,
        id: TableId,
        children: &'a Children,
        moves: Moves,
        example: Men,
        pool: &Pool,
    ) -> Result<Self, VerifyError> {
        let may_be_idle =
            id.set.rules.from_mills() == FromMills::Never || example.waiter.is_empty();
        let mut walk = Self {
            cpu,
            id,
            children,
            moves,
            routes: Vec::new(),
            minds_shelter: moves.include(true) || may_be_idle,
        };
        let example = position_of(id, example);
        let mut actions = Vec::new();
        if example.is_placing() {
            actions.push(Action::Place);
        }
        if example.is_flying() {
            actions.push(Action::Fly);
        } else if example.can_slide() && !example.mover().men.is_empty() {
            actions.push(Action::Slide);
        }
        let mut routes = Vec::new();
        for action in actions {
            match walk.route(action, &example, pool)? {
                Some(route) => routes.push(route),
                None => return Ok(walk),
            }
        }
        walk.routes = routes;
        Ok(walk)
    }

    fn route(
        &self,
        action: Action,
        example: &Position,
        pool: &Pool,
    ) -> Result<Option<Route<'a>>, VerifyError> {
        let board = example.board();
        let Some(to) = example.empty().next() else {
            return Ok(None);
        };
        // It need not be legal: only the counts of men after it matter.
        let from = example
            .mover()
            .men
            .next()
            .filter(|_| action != Action::Place);
        let quiet_move = Move::new(board, from, to);
        let child = Men::of(&example.after(quiet_move));
        let quiet = &self.children.by_kind[kind(quiet_move)];
        let Some(children) = quiet.grid_with(child) else {
            return Ok(None);
        };

        let mut capturing = None;
        if let Some(victim) = example.waiter().men.next()
            && self.moves.include(true)
        {
            let capture = quiet_move.taking(victim);
            let targets = &self.children.by_kind[kind(capture)];
            let after = example.after(capture);
            let index = GridIndex::new(board, [child.mover.len(), child.waiter.len()]);
            let mut grid = pool.grid(index).map_err(VerifyError::Memory)?;
            if let Some(smaller) = targets.grid_with(Men::of(&after)) {
                captures::fill(self.cpu, example.rules().from_mills(), smaller, &mut grid);
            } else if let Ok(Score(score)) = ended(&after)
                && after.mover().total() < 3
            {
                grid.parts().1.fill(score);
            } else {
                return Ok(None);
            }
            capturing = Some((targets, grid));
        }
        Ok(Some(Route {
            maker: LegMaker {
                board,
                action,
                children,
            },
            quiet: self.moves.include(action == Action::Place).then_some(quiet),
            capturing,
        }))
    }

    /// The walk over one `sheet`. Its `number` decides which positions are sampled. `special` is its
    /// part of the [`SpecialExits`](crate::special::SpecialExits), or empty.
    pub fn sheet<'s>(&'s self, sheet: Sheet, number: usize, special: &'s [u8]) -> SheetWalk<'s> {
        let legs = |route: &Route<'a>| {
            // Something is always listed, since that also tells which positions have a move.
            let lists_mills = route.capturing.is_some();
            SheetLegs::new(
                route.maker,
                sheet,
                route.quiet.is_some() || !lists_mills,
                lists_mills,
            )
        };
        SheetWalk {
            walk: self,
            sheet,
            legs: self.routes.iter().map(legs).collect(),
            special: special.as_chunks().0,
            patches_asked: number,
            reaches: Vec::new(),
            best: Vec::new(),
            answers: Vec::new(),
        }
    }
}

pub struct SheetWalk<'a> {
    walk: &'a PatchWalk<'a>,
    sheet: Sheet,
    /// By route.
    legs: Vec<SheetLegs<'a>>,
    special: &'a [Chunk],
    patches_asked: usize,
    /// These three are by question.
    reaches: Vec<Reach>,
    best: Vec<Chunk>,
    answers: Vec<Chunk>,
}

impl SheetWalk<'_> {
    fn men(&self, row: usize, column: usize) -> Men {
        let board = self.walk.id.set.rules.board();
        self.sheet.men(board, 8 * row, 8 * column)
    }

    /// The position `lane` of a patch.
    pub fn position(&self, row: usize, column: usize, lane: usize) -> Position {
        let men = self.men(row, column);
        let turned = |spots| points_in(self.walk.id.set.rules.board(), lane, spots);
        let men = Men {
            mover: turned(men.mover),
            waiter: turned(men.waiter),
        };
        position_of(self.walk.id, men)
    }

    /// For each of the `questions` in `row`: what its moves give each wanted position.
    pub fn best(&mut self, row: usize, questions: &[Question]) -> Result<&[Chunk], VerifyError> {
        let walk = self.walk;
        self.reaches.clear();
        self.reaches.resize(questions.len(), Reach::default());
        self.answers.clear();
        self.answers.resize(questions.len(), [Score::LOST.0; 64]);
        for legs in &mut self.legs {
            legs.list(row, questions, &mut self.reaches);
        }
        self.heed(true);
        if walk.moves.include(true) && !self.special.is_empty() {
            let special = &self.special[row * self.sheet.width()..];
            for (answer, question) in self.answers.iter_mut().zip(questions) {
                for (answer, &own) in answer.iter_mut().zip(&special[question.column]) {
                    *answer = if own == NO_MOVE.0 { *answer } else { own };
                }
            }
        }
        self.heed(false);
        for (nth, &question) in questions.iter().enumerate() {
            self.ask_the_rules(row, question, nth)?;
        }
        Ok(&self.answers)
    }

    /// Lowers the answers to what the listed moves are worth: the `exits`, or else the others.
    fn heed(&mut self, exits: bool) {
        let walk = self.walk;
        for (route, legs) in walk.routes.iter().zip(&self.legs) {
            let mut heed = |readings: &Readings, grid, targets: &Targets| {
                self.best.clear();
                self.best.resize(self.answers.len(), [NO_MOVE.0; 64]);
                readings.raise(walk.cpu, grid, &mut self.best);
                lower(walk.cpu, &mut self.answers, &self.best, &targets.worth);
            };
            if exits == (route.maker.action == Action::Place)
                && let Some(targets) = route.quiet
                && let Some(quiet) = &legs.quiet
            {
                heed(quiet, route.maker.children.patches(), targets);
            }
            if exits
                && let Some((targets, grid)) = &route.capturing
                && let Some(mills) = &legs.mills
            {
                heed(mills, grid.bytes().as_chunks().0, targets);
            }
        }
    }

    /// Gives the doubtful positions of the `nth` question to the plain walk, and perhaps a sample.
    #[inline]
    fn ask_the_rules(
        &mut self,
        row: usize,
        Question { column, wanted }: Question,
        nth: usize,
    ) -> Result<(), VerifyError> {
        let reach = self.reaches[nth];
        let mut doubtful = !reach.moves;
        if reach.mills != 0 && self.walk.minds_shelter {
            doubtful |= self.sheltered(self.men(row, column), reach.mills);
        }
        self.patches_asked += 1;
        let is_sampled = self.patches_asked.is_multiple_of(SAMPLING);
        let sampled = u64::from(is_sampled) << (self.patches_asked / SAMPLING % 64);

        let mut result = Ok(());
        for_each_bit(wanted & (doubtful | sampled), |lane| {
            let position = self.position(row, column, lane);
            let answer = &mut self.answers[nth][lane];
            match self.walk.children.best(&position, self.walk.moves) {
                Ok(Score(plain)) if doubtful >> lane & 1 == 1 => *answer = plain,
                Ok(Score(plain)) if *answer == plain => {}
                Ok(_) => result = Err(VerifyError::Unsure { position }),
                Err(Stray) => result = Err(VerifyError::Stray { position }),
            }
        });
        result
    }

    /// Those of the `lanes` in which the waiter has no man that may be taken in the usual way.
    fn sheltered(&self, men: Men, mut lanes: Lanes) -> Lanes {
        let rules = self.walk.id.set.rules;
        let spots = Spots::of(rules.board());
        for man in men.waiter {
            lanes &= spots.mills(man, men.waiter);
            if lanes == 0 || rules.from_mills() == FromMills::Always {
                return 0;
            }
        }
        lanes
    }
}

/// Lowers the `answers` to what a move to the `best` children is `worth`.
fn lower(cpu: Cpu, answers: &mut [Chunk], best: &[Chunk], worth: &[u8; 256]) {
    kernel!(cpu, |simd| {
        for (answer, best) in answers.iter_mut().zip(best) {
            let worth = simd.load(&simd.look_up(worth, best));
            *answer = simd.store(simd.min(simd.load(answer), worth));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use merels_tables::{Material, Metric, TableSet};
    use std::collections::BTreeMap;

    /// A grid of random scores, in which all copies of a position agree.
    fn noise(id: TableId, random: &mut fastrand::Rng) -> Grid {
        let mut grid = Grid::new(id.set.rules.board(), id.material.men()).unwrap();
        for slot in 0..grid.bytes().len() {
            if let Some(men) = grid.index().men_in(slot) {
                let scores = [random.u8(1..=50), Score::DRAW.0, random.u8(205..)];
                grid.set(men, Score(scores[random.usize(..3)]));
            }
        }
        grid
    }

    fn compare_a_row(mut walk: SheetWalk, random: &mut fastrand::Rng) {
        let row = random.usize(..walk.sheet.height());
        let questions = [0; 3].map(|_| Question {
            column: random.usize(..walk.sheet.width()),
            wanted: random.u64(..) | random.u64(..),
        });
        let answers = walk.best(row, &questions).unwrap().to_vec();
        for (Question { column, wanted }, answer) in questions.into_iter().zip(answers) {
            for_each_bit(wanted, |lane| {
                let position = walk.position(row, column, lane);
                let moves = walk.walk.moves;
                let plain = walk.walk.children.best(&position, moves);
                assert_eq!(Ok(Score(answer[lane])), plain, "{position}, {moves:?}");
            });
        }
    }

    #[test]
    fn every_position_of_a_patch_gets_what_the_plain_walk_gives_it() {
        let with_hands = |board, hand| Material { board, hand };
        let cases = [
            ("nine men with flying", Material::movement(3, 4)),
            ("nine men with flying", Material::movement(4, 3)),
            ("twelve men without flying", Material::movement(3, 4)),
            ("twelve men with flying", with_hands([3, 3], [9, 9])),
            ("six men without flying", Material::movement(6, 6)),
            (
                "six men with flying (men in mills may be taken)",
                Material::movement(3, 5),
            ),
            (
                "six men with flying (Lasker morris, men in mills are never taken)",
                with_hands([4, 3], [1, 2]),
            ),
            (
                "six men with flying (Lasker morris)",
                with_hands([0, 1], [6, 5]),
            ),
        ];
        let mut random = fastrand::Rng::with_seed(8);
        let pool = Pool::new(0);
        for (rules, material) in cases {
            let set = TableSet {
                rules: rules.parse().unwrap(),
                metric: Metric::ToEnd,
            };
            let successors = set.graph().successors(material);
            let grids: BTreeMap<_, _> = successors
                .map(|child| (child, noise(set.table(child), &mut random)))
                .collect();
            let children = Children::new(set, material, |child| grids.get(&child));
            for cpu in Cpu::all() {
                for moves in [Moves::All, Moves::Exits, Moves::Slides] {
                    let index = GridIndex::new(set.rules.board(), material.men());
                    let id = set.table(material);
                    let walk = PatchWalk::new(cpu, id, &children, moves, index.men_of(0), &pool);
                    let walk = walk.unwrap();
                    let can_make_a_mill = material.board[0] >= 2;
                    assert!(!walk.routes.is_empty() || !can_make_a_mill, "{material}");
                    for _ in 0..30 {
                        let slot = random.usize(..index.layout().size());
                        let mut sheets = index.layout().sheets();
                        let (sheet, _) = sheets.find(|(_, place)| place.contains(&slot)).unwrap();
                        compare_a_row(walk.sheet(sheet, 0, &[]), &mut random);
                    }
                }
            }
        }
    }
}
