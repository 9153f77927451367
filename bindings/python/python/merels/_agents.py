"""The kinds of agent that `score` and `match` take."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeAlias, runtime_checkable

from ._merels import Game, Position, Rules
from ._typing import Colour, MoveLike


@runtime_checkable
class OpenSpielBot(Protocol):
    def step(self, state: Any, /) -> int: ...
    def restart(self) -> None: ...


Bots: TypeAlias = OpenSpielBot | tuple[OpenSpielBot, OpenSpielBot]
"""One of OpenSpiel's bots, or its player 0 and its player 1."""

Agent: TypeAlias = Callable[[Position], MoveLike] | Bots

COLOURS: tuple[Colour, Colour] = ("white", "black")


def seat_bots(bots: Bots, rules: Rules) -> dict[Colour, Callable[[Game], MoveLike]]:
    """Who moves for each colour. A bot that says which player it is has only that one."""
    from .openspiel import _Guest

    if isinstance(bots, tuple):
        return {colour: _Guest(bot, rules) for colour, bot in zip(COLOURS, bots, strict=True)}
    player_id = getattr(bots, "player_id", None)
    colours = [COLOURS[player_id()]] if callable(player_id) else list(COLOURS)
    return dict.fromkeys(colours, _Guest(bots, rules))
