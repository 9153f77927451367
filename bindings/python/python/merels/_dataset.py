"""Labelled positions, and how well an agent does on them.

NumPy is imported only where it is used, here and elsewhere. It takes longer to load than most commands take to run.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, get_args

from ._merels import Position, Rules
from ._typing import Phase, Trial

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Accuracy:
    """How an agent chose in some positions."""

    positions: int
    correct: int
    """Those in which it kept the value."""
    illegal: int
    chance: float
    """The accuracy to expect of a legal choice at random."""

    @property
    def accuracy(self) -> float:
        """The share that was correct, or NaN if there were no positions."""
        return self.correct / self.positions if self.positions else float("nan")

    @classmethod
    def _of(cls, trials: list[Trial]) -> Accuracy:
        chance = sum(trial.chance for trial in trials) / len(trials) if trials else float("nan")
        correct = sum(trial.is_optimal for trial in trials)
        illegal = sum(not trial.is_legal for trial in trials)
        return cls(len(trials), correct, illegal, chance)


@dataclass(frozen=True)
class Score:
    """An agent's accuracy by its own phase, on positions where a mistake is possible."""

    placement: Accuracy
    movement: Accuracy
    flying: Accuracy
    overall: Accuracy

    @classmethod
    def _of(cls, trials: list[Trial]) -> Score:
        phases = {phase: Accuracy._of([trial for trial in trials if trial.phase == phase]) for phase in get_args(Phase)}
        return cls(**phases, overall=Accuracy._of(trials))

    def __str__(self) -> str:
        lines = [
            f"{phase:9} {part.positions:10} {part.accuracy:9.1%} {part.chance:7.1%} {part.illegal:8}"
            for phase, part in vars(self).items()
            if part.positions
        ]
        return "\n".join(["phase      positions  accuracy  chance  illegal", *lines])


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Labelled positions from play, as `merels dataset` writes them. All arrays are for the side to move."""

    rules: Rules
    positions: list[Position]
    """For a capturing row, the position in which its turn began."""
    boards: NDArray[np.int8]
    hands: NDArray[np.uint8]
    capturing: NDArray[np.bool_]
    value: NDArray[np.int8]
    plies: NDArray[np.int16]
    legal: NDArray[np.bool_]
    optimal: NDArray[np.bool_]
    game: NDArray[np.uint32]
    owed: NDArray[np.uint8]
    bans: NDArray[np.int16]

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        return f"<Dataset of {len(self)} rows of {self.rules}>"

    def score(self, choices: ArrayLike) -> Score:
        """Scores an agent that has answered all rows at once. Only the rows where a mistake is possible count.

        `choices` has an action for each row, or a preference for each action, of which the greatest legal one is taken.
        """
        from . import _arrays

        return Score._of(_arrays.trials(choices, self.rules, self.positions, self.legal, self.optimal))


def to_arrays(positions: Iterable[Position]) -> tuple[NDArray[np.int8], NDArray[np.uint8]]:
    """The `boards` and `hands` of positions. Their rules, colours and clocks are left behind.

    A position with a ban is refused, since its value depends on that. Use its `board`, `hands` and `bans`.
    """
    from . import _arrays

    return _arrays.of_positions(list(positions))
