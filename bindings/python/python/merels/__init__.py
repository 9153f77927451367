"""Nine men's morris and its family, solved: exact values, labels for learning agents, and perfect play.

>>> position = Position.parse("WWW/W.W/B.B./BBB/..B w 0 0")  # 16 points, so six men, who need no files
>>> print(Tablebase().value(position))
win in 7 plies
"""

from ._dataset import Accuracy, Dataset, Score, to_arrays
from ._merels import VERSION, Game, Move, Position, Record, Rules, parse_records, read_records
from ._player import Player
from ._results import Judgement, RankedMove, Review, ReviewedPly, Verdict
from ._score import score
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
    "Error",
    "FolderError",
    "Game",
    "Judgement",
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
    "TableError",
    "Tablebase",
    "Value",
    "Verdict",
    "parse_records",
    "read_records",
    "score",
    "solve",
    "to_arrays",
]
