"""Names for the types that several modules share."""

from typing import Literal, NamedTuple, SupportsIndex, TypedDict

from ._merels import Move, Rules

Colour = Literal["white", "black"]
Phase = Literal["placement", "movement", "flying"]
LevelName = Literal["beginner", "easy", "strong", "hard", "master"]
Level = LevelName | int

MoveLike = Move | str | SupportsIndex | tuple[SupportsIndex, ...] | list[int]
"""A move, its text, its action, or its action and those of its captures."""


class Trial(NamedTuple):
    """One choice of an agent, where a mistake was possible."""

    phase: Phase
    is_legal: bool
    is_optimal: bool
    chance: float


class RuleChanges(TypedDict, total=False):
    """The options of a rule set, as the command line has them."""

    men: int | str | None
    black_men: int | None
    board: int | None
    flying: bool | None
    lasker: bool | None
    lasker_flying: Literal["any-hand", "empty-hand"] | None
    from_mills: Literal["last-resort", "always", "never"] | None
    double_mills: Literal["one", "each"] | None
    swing_back: Literal["free", "banned"] | None
    full_board: Literal["draw", "loss"] | None
    clock_limit: int | Literal["none"] | None
    endgame_clock: int | Literal["none"] | None


class RuleKeywords(RuleChanges, total=False):
    """The same, and the rule set that they change."""

    rules: Rules | str | None
