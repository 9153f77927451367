//! Which game a position belongs to, where neither the user nor the record has said.
//!
//! No form of a position names its game. Ten men a side fit Lasker morris, ten men, and twelve men after two captures,
//! and the three have different values. So whatever is not certain is said, with the options for the other readings.

use super::forms::Form;
use super::{Cause, Snapshot, malom};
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

/// Whether nothing but placing can have led here. The mill that captured last would then still stand.
fn fits_placing(now: Snapshot) -> bool {
    let has_mill = |colour| !now.position.board().mills(now.side(colour).men).is_empty();
    !now.position.is_placing() || has_mill(Colour::White) || has_mill(Colour::Black)
}

/// Sanmill's only game of ten men is Lasker morris, so a FEN is that where it cannot be twelve men.
fn of_fen(text: &str, choice: RuleOptions) -> Inference {
    let usual = Form::Fen.parse(text, choice).ok();
    if usual.is_none_or(|usual| most_men(&usual.position) == 10)
        && let Ok(Snapshot { position: ten, .. }) = Form::Fen.parse(text, ten_men(choice))
        && most_men(&ten) == 10
        && (!usual.is_some_and(fits_placing) || ten.is_placing() && ten.clock() > 0)
    {
        return Inference {
            choice: ten_men(choice),
            assumption: Some(assumed(TEN_MEN, ten.rules())),
        };
    }
    let assumption = usual.and_then(|Snapshot { position, .. }| {
        let may_fill =
            position.mover().total() + position.waiter().total() == position.board().points().len();
        let full_board = (may_fill && choice.full_board.is_none())
            .then(|| assumed(FULL_BOARD, position.rules()));
        assumption(&position, choice).or(full_board)
    });
    Inference { choice, assumption }
}

/// Malom plays nine men, Lasker morris and twelve men, and says how many have been placed and whether that is all.
fn of_malom(text: &str, choice: RuleOptions) -> Inference {
    let Some(malom::Progress {
        placed,
        is_moving,
        may_be_all,
    }) = malom::progress(text)
    else {
        return Inference {
            choice,
            assumption: None,
        };
    };
    let nine = choice;
    let ten = ten_men(choice);
    let twelve = RuleOptions {
        board: Some(Board::Twelve),
        ..choice
    };
    let most = placed[0].max(placed[1]);
    let is_level = placed[0] == placed[1];
    let games: &[RuleOptions] = match most {
        11.. => &[twelve],
        10 if is_moving => &[ten],
        _ if is_moving => &[nine],
        10 if is_level && !may_be_all => &[twelve, ten],
        10 => &[ten, twelve],
        9 if is_level && !may_be_all => &[ten, twelve],
        _ => &[nine, ten, twelve],
    };
    let mut fitting = games
        .iter()
        .filter_map(|&game| Some((game, malom::parse(text, game).ok()?.position.rules())));
    match (fitting.next(), fitting.next()) {
        (Some((choice, rules)), other) => Inference {
            choice,
            assumption: other.map(|_| assumed(MALOM_PLACING, rules)),
        },
        (None, _) => Inference {
            choice: games[0],
            assumption: None,
        },
    }
}

/// Adds to `choice` what the position in `text` shows of its game.
pub fn complete(text: &str, choice: RuleOptions) -> Inference {
    match Form::of(text) {
        _ if !is_open(choice) => Inference {
            choice,
            assumption: None,
        },
        Form::Fen => of_fen(text, choice),
        Form::Malom => of_malom(text, choice),
        form => {
            let assumption = form
                .parse(text, choice)
                .ok()
                .and_then(|now| assumption(&now.position, choice));
            Inference { choice, assumption }
        }
    }
}

/// Adds to the reason why `text` is refused the options that would make it a position, if there are any.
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
