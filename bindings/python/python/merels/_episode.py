"""One game as the environments play it: an action at a time, and seen as planes."""

from __future__ import annotations

import operator
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._merels import Game, Rules
from ._typing import Colour
from .errors import MoveError

# The most that each plane of an observation can hold: men, bans, hands, the captures owed and the clock.
PLANE_LIMITS = (1, 1, 1, 1, 12, 12, 3, 100)


def highest_observation(rules: Rules) -> NDArray[np.int8]:
    return np.tile(np.array(PLANE_LIMITS, np.int8), (len(rules.points), 1))


class Episode:
    def __init__(self, rules: Rules) -> None:
        self.game = Game(rules=rules)
        self._begun: list[int] = []

    def legal(self) -> list[int]:
        if self.game.ending:
            return []
        return self.game.position.actions(after=self._begun or None)

    def mask(self, colour: Colour) -> NDArray[np.int8]:
        """The actions that `colour` may take now."""
        mask = np.zeros(self.game.rules.action_count, np.int8)
        if colour == self.game.position.turn:
            mask[self.legal()] = 1
        return mask

    def take(self, action: SupportsIndex) -> None:
        number = operator.index(action)
        if number not in self.legal():
            raise MoveError(f"the action {number} is not legal in {self.game.position}")
        self._begun.append(number)
        if not self.legal():
            self.game.play(self._begun)
            self._begun = []

    def reward(self, colour: Colour) -> int:
        if self.game.winner is None:
            return 0
        return 1 if self.game.winner == colour else -1

    def observation(self, colour: Colour) -> NDArray[np.int8]:
        """For each point, the planes of `docs/learning.md`, with those of `colour` first."""
        position = self.game.position
        cells, hands, owed, bans = position._decision(self._begun)
        board = np.array(cells)
        points = len(board)
        planes = np.zeros((points, len(PLANE_LIMITS)), np.int8)
        is_mover = colour == position.turn
        for plane, side in enumerate((0, 1) if is_mover else (1, 0)):
            planes[:, plane] = board == (1, -1)[side]
            if bans[side] != -1:
                planes[list(divmod(bans[side] - points, points)), 2 + plane] = 1
            planes[:, 4 + plane] = hands[side]
        planes[:, 6] = owed
        planes[:, 7] = 0 if self._begun else position.clock
        return planes

    def text(self) -> str:
        position = self.game.position
        if self.game.ending:
            state = f"{self.game.result}: {self.game.ending}"
        elif self._begun:
            state = f"{position.turn} has closed a mill, and takes a man"
        else:
            state = f"{position.turn} to move"
        return "\n".join([*position._diagram(), state])
