"""A game against a level, as the Gymnasium environment `merels/Morris-v0`. It needs the extra `merels[gymnasium]`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._episode import Episode, highest_observation
from ._merels import Game, Rules
from ._player import Player
from ._typing import Colour, Level, RuleKeywords
from .errors import MoveError

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation = NDArray[np.int8]


class MorrisEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The agent plays `colour` against a `level`, or a Player. An illegal action loses the game."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        level: Level | Player = "easy",
        colour: Colour | Literal["random"] = "random",
        render_mode: str | None = None,
        **rules: Unpack[RuleKeywords],
    ) -> None:
        if colour not in ("white", "black", "random"):
            raise ValueError(f"colour is {colour!r}, but must be 'white', 'black' or 'random'")
        self.render_mode = render_mode
        self.rules = Rules(**rules)
        self.observation_space = spaces.Box(0, highest_observation(self.rules), dtype=np.int8)
        self.action_space = spaces.Discrete(self.rules.action_count)
        self._opponent = level if isinstance(level, Player) else Player(level)
        self._wanted_colour = colour
        self._colour: Colour = "white"
        self._episode = Episode(self.rules)
        self._has_forfeited = False

    @property
    def game(self) -> Game:
        """The whole moves so far."""
        return self._episode.game

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that masked policies ask for."""
        return self._episode.mask(self._colour).astype(bool)

    def _let_opponent_move(self) -> None:
        if not self.game.ending and self.game.position.turn != self._colour:
            self.game.play(self._opponent(self.game))

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._episode.mask(self._colour), "colour": self._colour}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._opponent = replace(self._opponent, seed=int(self.np_random.integers(2**63)))
        if self._wanted_colour == "random":
            self._colour = "white" if self.np_random.integers(2) else "black"
        else:
            self._colour = self._wanted_colour
        self._episode = Episode(self.rules)
        self._has_forfeited = False
        self._let_opponent_move()
        return self._episode.observation(self._colour), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._has_forfeited or self.game.ending:
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")
        try:
            self._episode.take(action)
        except MoveError:
            self._has_forfeited = True
        else:
            self._let_opponent_move()
        reward = -1 if self._has_forfeited else self._episode.reward(self._colour)
        is_over = self._has_forfeited or bool(self.game.ending)
        info = self._info() | {"illegal": self._has_forfeited}
        return self._episode.observation(self._colour), float(reward), is_over, False, info

    def render(self) -> Any:
        return self._episode.text() if self.render_mode else None


gymnasium.register("merels/Morris-v0", entry_point="merels.gymnasium:MorrisEnv")
