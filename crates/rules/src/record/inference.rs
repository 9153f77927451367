//! Which game a position belongs to, where neither the user nor the record has said.
//!
//! No form of a position names its game. Ten men a side fit Lasker morris, ten men, and twelve men
//! after two captures, and the three have different values. So a warning names the game that was
//! assumed, and the options that select the others.

use super::error::Cause;
use super::forms::Form;
use super::malom;
use super::snapshot::Snapshot;
use crate::{Board, Colour, Hands, Position, RuleOptions, Rules};

const TEN_MEN: &str = "ten men a side fit several games";
const MALOM_PLACING: &str = "until all men are placed, Malom's line does not show its game";
const FULL_BOARD: &str =
    "a FEN does not say what a full board is, and in Sanmill's Twelve Men's Morris it loses";

/// The options to read a position under.
pub struct Inference {
    pub choice: RuleOptions,
    /// What to tell the user, if the position fits another game too.
    pub assumption: Option<Cause>,
}

impl Inference {
    fn without_warning(choice: RuleOptions) -> Self {
        Self {
            choice,
            assumption: None,
        }
    }
}

impl Snapshot {
    /// Reads `startpos`, or a position in any form that [`read_position`](super::read_position)
    /// knows.
    ///
    /// # Errors
    /// If the text is malformed, or the position is impossible or of another variant.
    pub fn parse(text: &str, rules: impl Into<RuleOptions>) -> Result<Self, Cause> {
        let choice = complete(text, rules.into()).choice;
        let parsed = Form::of(text).parse(text, choice);
        parsed.map_err(|cause| explain(cause, text, choice))
    }
}

/// Whether `choice` leaves it to the input to show the game.
pub fn is_open(choice: RuleOptions) -> bool {
    choice.men.is_none() && choice.board.is_none() && choice.lasker != Some(true)
}

/// `choice` with ten men: Lasker morris, unless it rules that out.
pub fn ten_men(choice: RuleOptions) -> RuleOptions {
    RuleOptions {
        men: Some(Hands::LASKER),
        lasker: choice.lasker.or(Some(true)),
        ..choice
    }
}

fn assumed(doubt: &'static str, rules: Rules) -> Cause {
    let options = match (rules.board(), rules.lasker()) {
        _ if doubt == FULL_BOARD => "--full-board loss",
        (Board::Twelve, _) => "--lasker or --men 10",
        (_, true) => "--men 10 or --men 12",
        _ => "--lasker or --men 12",
    };
    Cause::Assumed {
        doubt,
        rules,
        options,
    }
}

fn most_men(position: &Position) -> usize {
    position.mover().total().max(position.waiter().total())
}

/// What was assumed in reading `position` under the usual game for its men.
pub fn assumption(position: &Position, choice: RuleOptions) -> Option<Cause> {
    (is_open(choice) && most_men(position) == 10).then(|| assumed(TEN_MEN, position.rules()))
}

/// Whether twelve men can have led to a position with ten a side. That takes captures, and while
/// men are only placed, the mill that captured last still stands.
fn fits_twelve_men(now: Snapshot) -> bool {
    let has_mill = |colour| !now.position.board().mills(now.side(colour).men).is_empty();
    !now.position.is_placing() || has_mill(Colour::White) || has_mill(Colour::Black)
}

/// The position of a FEN as Lasker morris, if it has ten men on a side and cannot be twelve men.
/// `usual` is its reading under the usual game for its men.
fn only_as_lasker(text: &str, choice: RuleOptions, usual: Option<Snapshot>) -> Option<Position> {
    if usual.is_some_and(|usual| most_men(&usual.position) != 10) {
        return None;
    }
    let lasker = Form::Fen.parse(text, ten_men(choice)).ok()?.position;
    let has_slid_while_placing = lasker.is_placing() && lasker.clock() > 0;
    let fits_twelve = usual.is_some_and(fits_twelve_men) && !has_slid_while_placing;
    (most_men(&lasker) == 10 && !fits_twelve).then_some(lasker)
}

/// Sanmill's only game of ten men is Lasker morris. So a FEN with ten men is taken as that game,
/// unless it can be twelve men.
fn of_fen(text: &str, choice: RuleOptions) -> Inference {
    let usual = Form::Fen.parse(text, choice).ok();
    if let Some(lasker) = only_as_lasker(text, choice, usual) {
        return Inference {
            choice: ten_men(choice),
            assumption: Some(assumed(TEN_MEN, lasker.rules())),
        };
    }
    let Some(Snapshot { position, .. }) = usual else {
        return Inference::without_warning(choice);
    };
    let men = position.mover().total() + position.waiter().total();
    let may_fill_board = men == position.board().points().len();
    let mut assumption = assumption(&position, choice);
    if assumption.is_none() && may_fill_board && choice.full_board.is_none() {
        assumption = Some(assumed(FULL_BOARD, position.rules()));
    }
    Inference { choice, assumption }
}

/// Malom plays nine men, Lasker morris and twelve men. Its line says how many men have been placed,
/// and whether the placing is over.
fn of_malom(text: &str, choice: RuleOptions) -> Inference {
    let Some(placing) = malom::placing(text) else {
        return Inference::without_warning(choice);
    };
    let nine = choice;
    let ten = ten_men(choice);
    let twelve = RuleOptions {
        board: Some(Board::Twelve),
        ..choice
    };
    // If both sides have placed as many and the placing goes on, a side has more men than that.
    let has_more_men = placing.white == placing.black && !placing.capture_owed;
    // The likeliest game comes first.
    let games: &[RuleOptions] = match placing.white.max(placing.black) {
        11.. => &[twelve],
        10 if placing.is_over => &[ten],
        _ if placing.is_over => &[nine],
        10 if has_more_men => &[twelve, ten],
        10 => &[ten, twelve],
        9 if has_more_men => &[ten, twelve],
        _ => &[nine, ten, twelve],
    };
    let mut fitting = games.iter().filter_map(|&game| {
        let snapshot = malom::parse(text, game).ok()?;
        Some((game, snapshot.position.rules()))
    });
    let Some((choice, rules)) = fitting.next() else {
        return Inference::without_warning(games[0]);
    };
    let another_fits = fitting.next().is_some();
    Inference {
        choice,
        assumption: another_fits.then(|| assumed(MALOM_PLACING, rules)),
    }
}

/// Adds to `choice` what the position in `text` shows of its game.
pub fn complete(text: &str, choice: RuleOptions) -> Inference {
    if !is_open(choice) {
        return Inference::without_warning(choice);
    }
    match Form::of(text) {
        Form::Fen => of_fen(text, choice),
        Form::Malom => of_malom(text, choice),
        form => match form.parse(text, choice) {
            Ok(now) => Inference {
                choice,
                assumption: assumption(&now.position, choice),
            },
            Err(_) => Inference::without_warning(choice),
        },
    }
}

/// `text` was refused for `cause`. If other options would make it a position, this names them too.
pub fn explain(cause: Cause, text: &str, choice: RuleOptions) -> Cause {
    let fits = |men, lasker| {
        let options = RuleOptions {
            men: Hands::new(men, men).ok(),
            lasker: Some(lasker),
            ..choice
        };
        is_open(choice) && Form::of(text).parse(text, options).is_ok()
    };
    let options = match (fits(10, true), fits(10, false)) {
        (true, true) => "--lasker or --men 10",
        (true, false) => "--lasker",
        _ if fits(11, false) => "--men 11",
        _ => return cause,
    };
    Cause::FitsOtherRules {
        cause: Box::new(cause),
        options,
    }
}
