"""What the rules and the tables answer."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ._merels import Move
from ._typing import Colour
from ._value import Outcome, Value


@dataclass(frozen=True)
class Ending:
    """How a game has ended."""

    kind: Literal["two-men", "blockade", "repetition", "clock", "full-board"]
    winner: Colour | None
    text: str = field(compare=False)

    def __str__(self) -> str:
        return self.text


class RankedMove(NamedTuple):
    """A legal move with its value for the side that makes it, the move itself counted."""

    move: Move
    value: Value


@dataclass(frozen=True)
class Verdict:
    """The result for one side under every rule, the clock and repetition included."""

    outcome: Outcome
    """Only what is certain, and else "unknown"."""
    plies: int | None
    """The depth of a win or loss, if that is certain too."""
    metric: Literal["depth-to-end", "depth-to-capture"] | None
    drawn_by: Literal["clock", "repetition"] | None
    unproved: Outcome | None
    """The tables' win or loss, where those at hand cannot tell whether a draw rule undoes it."""
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Judgement:
    """The verdict on a game as it stands, and on each of its moves."""

    verdict: Verdict
    moves: dict[Move, Verdict]
    """Best first."""
    line: list[Move]
    """Best play that keeps the outcome. It is empty if that is unknown."""
    svg: str = field(repr=False)
    """The diagram, with the value of each move."""

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class ReviewedPly:
    """One ply of a review. Its verdicts are for the side that moved."""

    side: Colour
    move: Move
    before: Verdict
    after: Verdict
    best: Move | None
    """The move that was played, unless another is better."""
    mistake: str | None
    """What it has changed, such as "turns a win into a draw"."""
    line: list[Move]
    """For a mistake, the better line."""


@dataclass(frozen=True)
class Review:
    """The value of every ply of a game."""

    plies: list[ReviewedPly]
    missing: str | None
    """Why some verdicts are unknown: the first table that was missing."""
    pgn: str = field(repr=False)
    """The game with its values, mistakes and better lines."""

    @property
    def mistakes(self) -> dict[int, ReviewedPly]:
        """The plies that changed the result, by their number from 1."""
        return {number: ply for number, ply in enumerate(self.plies, 1) if ply.mistake}
