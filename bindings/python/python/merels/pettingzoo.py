"""The mill games as a PettingZoo environment. It needs the extra `merels[pettingzoo]`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from ._episode import Episode, highest_observation
from ._merels import Game, Rules
from ._typing import Colour, RuleKeywords

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation = dict[str, NDArray[np.int8]]

_COLOURS: dict[str, Colour] = {"player_0": "white", "player_1": "black"}
_AGENTS = {colour: agent for agent, colour in _COLOURS.items()}


class MorrisEnv(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """White is `player_0`. After a mill the same agent acts again, to capture. An illegal action raises MoveError."""

    metadata: ClassVar[dict[str, Any]] = {"name": "merels_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, render_mode: str | None = None, **rules: Unpack[RuleKeywords]) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode is {render_mode!r}, but must be 'ansi' or None")
        self.render_mode = render_mode
        self.rules = Rules(**rules)
        self.possible_agents = list(_COLOURS)
        self.observation_spaces = {agent: self._new_observation_space() for agent in _COLOURS}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self.rules.action_count) for agent in _COLOURS
        }
        self._episode = Episode(self.rules)

    def _new_observation_space(self) -> spaces.Dict:
        planes = spaces.Box(0, highest_observation(self.rules), dtype=np.int8)
        mask = spaces.Box(0, 1, (self.rules.action_count,), np.int8)
        return spaces.Dict({"observation": planes, "action_mask": mask})

    @property
    def game(self) -> Game:
        """The whole moves so far."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """The game has no chance in it, so the seed changes nothing."""
        self._episode = Episode(self.rules)
        self.agents = list(self.possible_agents)
        self.agent_selection = _AGENTS["white"]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        colour = _COLOURS[agent]
        return {"observation": self._episode.observation(colour), "action_mask": self._episode.mask(colour)}

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._episode.take(action)
        self.agent_selection = _AGENTS[self.game.position.turn]
        if self.game.ending:
            self.rewards = {agent: self._episode.reward(_COLOURS[agent]) for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def render(self) -> str | None:
        return self._episode.text() if self.render_mode else None

    def close(self) -> None:
        """It holds nothing that needs closing."""


raw_env = MorrisEnv


def env(render_mode: str | None = None, **rules: Unpack[RuleKeywords]) -> AECEnv[str, Observation, int]:
    """The environment in the wrappers of PettingZoo's own board games, where an illegal action loses."""
    forgiving = wrappers.TerminateIllegalWrapper(MorrisEnv(render_mode, **rules), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(forgiving))
