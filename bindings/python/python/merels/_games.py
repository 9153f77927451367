"""Many games at once on arrays, and the symmetries of those arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from . import _merels
from ._merels import Rules
from ._typing import RuleKeywords

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack


class State(NamedTuple):
    """A row for each game. The first five are for the side that chooses, as in a dataset."""

    boards: NDArray[np.int8]
    hands: NDArray[np.uint8]
    owed: NDArray[np.uint8]
    bans: NDArray[np.int16]
    legal: NDArray[np.bool_]
    clock: NDArray[np.uint8]
    turn: NDArray[np.uint8]
    """0 if White chooses, and 1 if Black. It stays the same while he chooses a capture."""
    reward: NDArray[np.int8]
    """1 if the last action has won the game, and else 0. No action loses at once."""
    done: NDArray[np.bool_]
    """Whether the last action has ended the game. The row then shows the start of the next."""


class Games:
    """So many games, which are played one action at a time. They end by all the rules, and then begin again."""

    def __init__(self, count: int, **rules: Unpack[RuleKeywords]) -> None:
        self.rules = Rules(**rules)
        self._count = count
        self._games = _merels.Games(self.rules, count)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"Games({self._count}, rules='{self.rules}')"

    def reset(self) -> State:
        """Begins all games again."""
        self._games = _merels.Games(self.rules, self._count)
        return State(*self._games.sight())

    def step(self, actions: ArrayLike) -> State:
        """Takes one action in each game. If any is illegal, it raises MoveError and takes none."""
        import numpy as np

        given = np.asarray(actions)
        if given.ndim != 1 or given.dtype.kind not in "iu":
            raise TypeError(f"actions must be a row of whole numbers, and not {given.dtype} of the shape {given.shape}")
        self._games.step(given.astype(np.int64, copy=False))
        return State(*self._games.sight())


class Symmetries:
    """The 16 ways to turn, mirror and invert the board, which keep every value. Number 0 changes nothing.

    Each method takes one number as `which`, or a number for each row.
    """

    def __init__(self, **rules: Unpack[RuleKeywords]) -> None:
        import numpy as np

        self.rules = Rules(**rules)
        self._images = np.array(_merels.images_of_actions(self.rules))
        self._origins = self._images.argsort(1)
        undoes = (self._images[:, None] == self._origins).all(2)
        self.inverse: NDArray[np.intp] = undoes.argmax(1)
        """For each symmetry, the one that undoes it."""

    def __len__(self) -> int:
        return len(self._images)

    def _moved(self, name: str, given: ArrayLike, width: int, which: ArrayLike) -> NDArray[Any]:
        import numpy as np

        rows = np.asarray(given)
        if rows.shape[-1:] != (width,):
            raise ValueError(f"{name} of {self.rules} have rows of {width}, but these have the shape {rows.shape}")
        origins = self._origins[np.asarray(which), :width]
        return np.take_along_axis(rows, np.broadcast_to(origins, rows.shape), -1)

    def boards(self, boards: ArrayLike, which: ArrayLike) -> NDArray[Any]:
        """The images of rows that have an item for each point."""
        return self._moved("boards", boards, len(self.rules.points), which)

    def masks(self, masks: ArrayLike, which: ArrayLike) -> NDArray[Any]:
        """The images of rows that have an item for each action, such as `legal` or a policy."""
        return self._moved("masks", masks, self.rules.action_count, which)

    def actions(self, actions: ArrayLike, which: ArrayLike) -> NDArray[Any]:
        """The images of actions, or of `bans`, whose -1 stays as it is."""
        import numpy as np

        given = np.asarray(actions)
        if ((given < -1) | (given >= self.rules.action_count)).any():
            raise ValueError(f"an action of {self.rules} is from 0 to {self.rules.action_count - 1}")
        # With the axes reversed, a symmetry for each row goes with all of that row's actions.
        images = self._images[np.asarray(which), given.T].T
        return np.where(given == -1, -1, images)
