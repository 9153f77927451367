"""The computer's levels."""

from dataclasses import KW_ONLY, dataclass, field
from typing import get_args

from ._merels import Game, Move, Position
from ._tablebase import Tablebase
from ._typing import Level, LevelName


@dataclass(frozen=True)
class Player:
    """A level, which is called with a game or a position for its move. So it is an agent for `score`.

    Only Master reads the `tables`, and raises MissingTableError where they fail him. Hard thinks for a second, unless
    `seconds`, `depth` or `nodes` bound him. With a `seed`, the same game always gets the same move.
    """

    level: Level
    tables: Tablebase = field(default_factory=Tablebase)
    _: KW_ONLY
    seed: int | None = None
    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        names = get_args(LevelName)
        if str(self.level) not in (*names, *map(str, range(1, 13))):
            raise ValueError(f"the level is {self.level!r}, but must be 1 to 12, or one of {', '.join(names)}")

    def __call__(self, game: Game | Position) -> Move:
        return self.tables._tables.choose(game, self)
