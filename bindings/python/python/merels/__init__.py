"""Nine men's morris and its family, solved: exact values, labels for learning agents, and perfect play.

>>> position = Position.parse("WWW/W.W/B.B./BBB/..B w 0 0")  # 16 points, so six men, who need no files
>>> print(Tablebase().value(position))
win in 7 plies
"""

import importlib
from types import ModuleType

from ._dataset import Accuracy, Dataset, Score, to_arrays
from ._games import Games, State, Symmetries
from ._match import Match, match
from ._merels import VERSION, Game, Move, Position, Record, Rules, parse_records, read_records
from ._player import Player
from ._results import Ending, Judgement, RankedMove, Review, ReviewedPly, Verdict
from ._score import score
from ._survey import TableStats
from ._tablebase import Tablebase, solve
from ._value import Outcome, Value
from .errors import (
    DamagedTableError,
    Error,
    FolderError,
    MissingTableError,
    MoveError,
    PositionError,
    RecordError,
    RulesError,
    SolveError,
    TableError,
)

__version__ = VERSION
__all__ = [
    "Accuracy",
    "DamagedTableError",
    "Dataset",
    "Ending",
    "Error",
    "FolderError",
    "Game",
    "Games",
    "Judgement",
    "Match",
    "MissingTableError",
    "Move",
    "MoveError",
    "Outcome",
    "Player",
    "Position",
    "PositionError",
    "RankedMove",
    "Record",
    "RecordError",
    "Review",
    "ReviewedPly",
    "Rules",
    "RulesError",
    "Score",
    "SolveError",
    "State",
    "Symmetries",
    "TableError",
    "TableStats",
    "Tablebase",
    "Value",
    "Verdict",
    "match",
    "parse_records",
    "read_records",
    "score",
    "solve",
    "to_arrays",
]


def __getattr__(name: str) -> ModuleType:
    """The modules that need an extra are imported when they are first used."""
    if name in ("gymnasium", "openspiel", "pettingzoo"):
        return importlib.import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
