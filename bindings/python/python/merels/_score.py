"""An agent's accuracy, one position at a time."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, SupportsIndex

from ._agents import Agent, Bots, OpenSpielBot, seat_bots
from ._dataset import Dataset, Score
from ._merels import Game, Move, Position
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


def _answers_of_bots(bots: Bots, data: Dataset, games: list[Game]) -> Iterator[tuple[Position, MoveLike]]:
    """OpenSpiel can reach a position only by its moves, so a bot is shown the game that each row is from."""
    from .openspiel import MOST_PLIES

    seats = seat_bots(bots, data.rules)
    rows_by_game = [[(met.board, met.hands, met.turn) for met in game.positions] for game in games]
    for position, number in zip(data.positions, data.game.tolist(), strict=True):
        game = games[number]
        plies = rows_by_game[number].index((position.board, position.hands, position.turn))
        if position.turn in seats and plies < MOST_PLIES:
            yield position, seats[position.turn](Game(moves=game.history[:plies], rules=data.rules))


def score(
    agent: Agent,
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
    answer counts as wrong. The agent may also be one of OpenSpiel's bots.
    """
    tables = tables or Tablebase()
    data = tables.dataset(count, seed=seed, level=level, random=random, critical=True, unique=True, **rules)
    if isinstance(agent, tuple | OpenSpielBot):
        games = tables._games_of_dataset(int(data.game.max(initial=0)) + 1, seed, level, random, data.rules)
        answers = _answers_of_bots(agent, data, games)
    else:
        answers = ((position, agent(position)) for position in data.positions)
    trials = []
    for position, answer in answers:
        meant = _meant(position, answer)
        optimal = tables.optimal_moves(position)
        is_optimal = any(move in optimal for move in meant)
        trials.append(Trial(position.phase, bool(meant), is_optimal, len(optimal) / len(position.moves())))
    return Score._of(trials)
