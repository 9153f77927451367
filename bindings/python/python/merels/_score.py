"""An agent's accuracy, one position at a time."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, SupportsIndex

from ._dataset import Score
from ._merels import Move, Position
from ._tablebase import Tablebase
from ._typing import Level, MoveLike, RuleKeywords, Trial
from .errors import MoveError

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _meant(position: Position, answer: MoveLike) -> list[Move]:
    """The legal moves that `answer` can mean. An action that closes a mill leaves its capture open."""
    if isinstance(answer, SupportsIndex):
        return [move for move in position.moves() if move.actions[0] == operator.index(answer)]
    try:
        return [position.move(answer)]
    except MoveError:
        return []


def score(
    agent: Callable[[Position], MoveLike],
    tables: Tablebase | None = None,
    *,
    count: int = 2000,
    seed: int = 0,
    level: Level = "easy",
    random: float = 0.1,
    **rules: Unpack[RuleKeywords],
) -> Score:
    """How often `agent` keeps the value, by phase, in `count` different positions where a mistake is possible.

    The positions are those of `Tablebase.dataset`, with `critical` and `unique`. The agent is called with each, and
    gives a move, its text or its actions. A lone action that closes a mill is given the best capture. An illegal
    answer counts as wrong.
    """
    tables = tables or Tablebase()
    data = tables.dataset(count, seed=seed, level=level, random=random, critical=True, unique=True, **rules)
    trials = []
    for position in data.positions:
        meant = _meant(position, agent(position))
        optimal = tables.optimal_moves(position)
        is_optimal = any(move in optimal for move in meant)
        trials.append(Trial(position.phase, bool(meant), is_optimal, len(optimal) / len(position.moves())))
    return Score._of(trials)
