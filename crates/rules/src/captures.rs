//! Which men a move takes.

use crate::rules::MEN_IN_TWO_MILLS;
use crate::{
    Board, DoubleMills, FromMills, Move, MoveError, MoveList, Point, Points, Position, Rules,
};

/// The men that three mills through one corner take.
const MEN_IN_THREE_MILLS: usize = 7;

impl Rules {
    /// Those of one side's `men` that a mill of the other side may capture.
    #[inline]
    pub fn capturable(self, men: Points) -> Points {
        match self.from_mills {
            FromMills::LastResort => self.board.capturable(men),
            FromMills::Always => men,
            FromMills::Never => men - self.board.mills(men),
        }
    }

    /// The most men that one move can take, which leaves its side with so many `men` on the board.
    /// It `is_placement`, or else a slide.
    #[inline]
    pub fn most_captures(self, men: usize, is_placement: bool) -> usize {
        let lines = if self.board == Board::Twelve { 3 } else { 2 };
        // A man who slides leaves a gap in the line that he comes along.
        let lines = lines - usize::from(!is_placement);
        match men {
            _ if self.double_mills == DoubleMills::One => 1,
            MEN_IN_THREE_MILLS.. => lines,
            MEN_IN_TWO_MILLS.. => lines.min(2),
            _ => 1,
        }
    }
}

impl Position {
    /// How many men the mover is due if he brings a man to `to`, from `from` or from the hand.
    /// There may be fewer to take.
    #[inline]
    pub(crate) fn captures_due(&self, from: Option<Point>, to: Point) -> usize {
        let staying = from.map_or(self.mover.men, |from| self.mover.men - from);
        let mills = self.board().mills_closed(staying, to);
        match self.rules.double_mills {
            DoubleMills::One => mills.min(1),
            // No man is taken once the game is won.
            DoubleMills::Each => mills.min(self.waiter.total().saturating_sub(2)),
        }
    }

    /// How many more men `begun` is due.
    pub fn captures_owed(&self, begun: Move) -> usize {
        let due = self.captures_due(begun.from, begun.to);
        due.saturating_sub(begun.captures().count())
    }

    /// The men of whom `begun` must take one next. There are none if that move is whole.
    ///
    /// ```
    /// # use merels_rules::{Move, Position};
    /// let rules: merels_rules::Rules = "six men without flying (a capture for each mill)".parse()?;
    /// let position = Position::parse("B../B.W/BBW./WW./.WB w 1 1", rules)?;
    /// let victims = |text| Move::parse(text, rules.board()).map(|begun| position.victims(begun));
    /// assert_eq!(victims("d2")?.len(), 5);
    /// assert_eq!(victims("d2xa5")?.len(), 4);
    /// assert!(victims("d2xa5xb4")?.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn victims(&self, begun: Move) -> Points {
        if self.captures_owed(begun) > 0 {
            self.rules.capturable(self.waiter.men - begun.taken())
        } else {
            Points::EMPTY
        }
    }

    /// Each whole move that goes on from `begun`, which must be legal so far. The same men taken in
    /// another order make no other move.
    #[cold]
    pub fn completions(&self, begun: Move) -> MoveList {
        let mut whole = MoveList::default();
        self.complete(begun, &mut whole);
        whole
    }

    fn complete(&self, begun: Move, whole: &mut MoveList) {
        let victims = self.victims(begun);
        if victims.is_empty() && !whole.iter().any(|known| known.taken() == begun.taken()) {
            whole.0.push(begun);
        }
        for victim in victims {
            self.complete(begun.taking(victim), whole);
        }
    }

    /// `wanted` with its captures in the order of [`Position::moves`], if they are legal. Its man
    /// must be able to make the move.
    pub(crate) fn with_legal_captures(&self, wanted: Move) -> Result<Move, MoveError> {
        let mut begun = wanted.without_captures();
        if wanted.captures().count() > 1 {
            let completions = self.completions(begun);
            let is_same = |legal: &&Move| {
                **legal == wanted && legal.captures().count() == wanted.captures().count()
            };
            if let Some(&legal) = completions.iter().find(is_same) {
                return Ok(legal);
            }
        }
        for victim in wanted.captures() {
            if !self.victims(begun).contains(victim) {
                return Err(self.why_not_taken(begun, victim));
            }
            begun = begun.taking(victim);
        }
        let victims = self.victims(begun);
        if victims.is_empty() {
            return Ok(begun);
        }
        let names: Vec<String> = victims.map(|point| self.board().name(point)).collect();
        Err(MoveError::CaptureOwed(names.join(", ")))
    }

    /// Why the move that has been `begun` may not take `victim` next.
    fn why_not_taken(&self, begun: Move, victim: Point) -> MoveError {
        let name = self.board().name(victim);
        let due = self.captures_due(begun.from, begun.to);
        let staying = begun
            .from
            .map_or(self.mover.men, |from| self.mover.men - from);
        let mills = self.board().mills_closed(staying, begun.to);
        if mills == 0 {
            MoveError::NoMill
        } else if begun.captures().count() < due {
            if !(self.waiter.men - begun.taken()).contains(victim) {
                MoveError::NoMan(!self.turn, name)
            } else if self.rules.from_mills == FromMills::Never {
                MoveError::Sheltered(name)
            } else {
                MoveError::InMill(name)
            }
        } else if mills > due && self.rules.double_mills == DoubleMills::One {
            MoveError::OneCaptureOnly
        } else {
            MoveError::TooManyCaptures(name)
        }
    }
}
