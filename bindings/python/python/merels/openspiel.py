"""Between merels and OpenSpiel's `nine_mens_morris`. It needs the extra `merels[openspiel]`."""

from __future__ import annotations

from typing import Any

import pyspiel

from ._merels import Game, Move, Rules
from ._player import Player
from ._typing import Level
from .errors import RulesError

MOST_PLIES = 200
"""OpenSpiel calls the game a draw after so many."""

_GAME = pyspiel.load_game("nine_mens_morris")


def _read(history: list[int]) -> tuple[Game, int | None]:
    """The game that has these actions, and the last one if that has closed a mill whose capture is still to come."""
    game = Game(clock_limit="none")
    actions = iter(history)
    for action in actions:
        move = [action]
        if game.position.actions(after=action):
            victim = next(actions, None)
            if victim is None:
                return game, action
            move.append(victim)
        game.play(move)
        # OpenSpiel plays on after a repetition.
        if game.ending:
            game = Game(game.position)
    return game, None


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """A level, or a Player, as a bot for either side of `nine_mens_morris`."""

    def __init__(self, level: Level | Player) -> None:
        pyspiel.Bot.__init__(self)
        self._player = level if isinstance(level, Player) else Player(level)
        # The capture that it has chosen with its last mill, by the history that leads to it.
        self._planned: dict[tuple[int, ...], int] = {}

    def restart_at(self, state: Any) -> None:
        """It reads each state's own history, so there is nothing to set."""

    def step(self, state: Any) -> int:
        if state.get_game().get_type().short_name != "nine_mens_morris":
            raise RulesError(f"the levels play nine_mens_morris, and not {state.get_game()}")
        history = state.history()
        if tuple(history) in self._planned:
            return self._planned[tuple(history)]
        game, mill = _read(history)
        if mill is not None:
            return self._best_after(game, mill).actions[1]
        action, *victims = self._player(game).actions
        self._planned = {(*history, action): victim for victim in victims}
        return action

    def _best_after(self, game: Game, mill: int) -> Move:
        """The way to finish a `mill` that another has closed for it."""
        position = game.position
        if str(self._player.level) in ("master", "12"):
            return next(move for move, _ in self._player.tables.moves(position) if move.actions[0] == mill)

        def captures_in_reply(move: Move) -> int:
            return sum(reply.capture is not None for reply in position.play(move).moves())

        return min((move for move in position.moves() if move.actions[0] == mill), key=captures_in_reply)


class _Guest:
    """One of OpenSpiel's bots, which is asked for whole moves in a Game from the start."""

    def __init__(self, bot: Any, rules: Rules) -> None:
        if Rules(rules, clock_limit=100, endgame_clock="none") != Rules():
            raise RulesError(f"OpenSpiel's bots play nine men with flying, and not {rules}")
        self._bot = bot
        self._state = _GAME.new_initial_state()
        self._bot.restart()

    def __call__(self, game: Game) -> list[int]:
        history = [action for move in game.history for action in move.actions]
        known = self._state.history()
        if history[: len(known)] != known:
            self._state = _GAME.new_initial_state()
            self._bot.restart()
        for action in history[len(self._state.history()) :]:
            self._bot.inform_action(self._state, self._state.current_player(), action)
            self._state.apply_action(action)

        mover = self._state.current_player()
        actions: list[int] = []
        while self._state.current_player() == mover:
            actions.append(int(self._bot.step(self._state.clone())))
            if actions[-1] not in self._state.legal_actions():
                break
            self._state.apply_action(actions[-1])
        return actions
