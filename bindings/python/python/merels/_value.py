"""Outcomes and values, which sort from worst to best and not as text."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

_RANKS = {"loss": -1, "draw": 0, "win": 1}


def _rank(outcome: object) -> int:
    # This raises, since with NotImplemented Python would go on to compare the texts.
    if not isinstance(outcome, str) or outcome not in _RANKS:
        raise TypeError(f"{outcome!r} has no place in the order of 'loss', 'draw' and 'win'")
    return _RANKS[outcome]


class Outcome(str):
    """The text "loss", "draw" or "win", which sorts in that order. A verdict's may be "unknown", which has none."""

    __slots__ = ()

    def __lt__(self, other: str) -> bool:
        return _rank(self) < _rank(other)

    def __le__(self, other: str) -> bool:
        return _rank(self) <= _rank(other)

    def __gt__(self, other: str) -> bool:
        return _rank(self) > _rank(other)

    def __ge__(self, other: str) -> bool:
        return _rank(self) >= _rank(other)


def _worth(value: object) -> tuple[int, float]:
    """The key that sorts a value, or a plain pair like it."""
    if not isinstance(value, tuple) or len(value) != 2:
        raise TypeError(f"a Value cannot be compared with {value!r}; compare its outcome")
    outcome, plies = value
    rank = _rank(outcome)
    if rank == 0:
        return 0, 0
    # An unknown depth counts as the longest, as it does in `Tablebase.moves`.
    depth = math.inf if plies is None else plies
    return rank, -rank * depth


class Value(NamedTuple):
    """The result of perfect play for one side, under the clock but with no regard to a game's history.

    The greater value is the better one: a faster win, or a slower loss.
    """

    outcome: Outcome
    plies: int | None
    """The depth, which the clock may make longer. A draw has none, and neither has a value from pocket tables."""

    def __str__(self) -> str:
        if self.plies is None:
            return str(self.outcome)
        return f"{self.outcome} in {self.plies} {'ply' if self.plies == 1 else 'plies'}"

    def __lt__(self, other: tuple[Any, ...]) -> bool:
        return _worth(self) < _worth(other)

    def __le__(self, other: tuple[Any, ...]) -> bool:
        return _worth(self) <= _worth(other)

    def __gt__(self, other: tuple[Any, ...]) -> bool:
        return _worth(self) > _worth(other)

    def __ge__(self, other: tuple[Any, ...]) -> bool:
        return _worth(self) >= _worth(other)
