"""The tables: asking them, and building them."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _merels
from ._dataset import Dataset
from ._merels import Game, Move, Position, Record, Rules
from ._results import Judgement, RankedMove, Review, ReviewedPly, Verdict
from ._survey import MOST_POSITIONS, QueryKeywords, Span, TableStats, split
from ._typing import Level, RuleKeywords
from ._value import Outcome, Value
from .errors import FolderError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack


class Tablebase:
    """The tables in a folder, by default that of the command line. It serves any rules, and any number of threads.

    A game that solves in about a second, such as six men, needs no files. Nothing is guessed: a question that the
    tables do not cover raises MissingTableError. Values are results under the rules, the clock included. With
    `clock`, depths count to the next capture or placement. The array calls use so many `threads`, by default all cores.

    A `folder` that is named must exist, or FolderError is raised. The default one need not.
    """

    def __init__(
        self, folder: str | PathLike[str] | None = None, *, clock: bool = False, threads: int | None = None
    ) -> None:
        self._open(folder, clock, threads)
        if folder is not None and not self.folder.is_dir():
            raise FolderError(
                f"there is no folder {self.folder}; check its name, or build it with merels.solve(folder)"
            )

    def _open(self, folder: str | PathLike[str] | None, clock: bool, threads: int | None) -> None:
        """Takes a folder that need not exist."""
        self._tables = _merels.Tables(folder, clock, threads)
        self._options = {"clock": clock, "threads": threads}

    @property
    def folder(self) -> Path:
        return self._tables.folder

    def __repr__(self) -> str:
        return f"Tablebase({str(self.folder)!r}, clock={self._options['clock']})"

    def __getstate__(self) -> dict[str, Any]:
        return {"folder": self.folder, **self._options}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._open(**state)

    def value(self, position: Position) -> Value:
        """The result for the side to move, at the position's clock."""
        return Value(**self._tables.value(position))

    def moves(self, position: Position) -> list[RankedMove]:
        """Every legal move with its value, best first."""
        return [RankedMove(move, Value(**value)) for move, value in self._tables.moves(position)]

    def optimal_moves(self, position: Position) -> list[Move]:
        """The moves that keep the outcome, however slowly. This needs no depths, so it is faster than `moves`."""
        return self._tables.optimal_moves(position)

    def judge(self, game: Game | Position) -> Judgement:
        """The result under every rule, the clock and repetition included. Missing tables only make it unknown."""
        found = self._tables.judge(game)
        moves = {move: Verdict(**verdict) for move, verdict in found["moves"]}
        return Judgement(Verdict(**found["verdict"]), moves, found["line"], found["svg"])

    def review(self, game: Game | Record) -> Review:
        """Values every ply, and finds those that changed the result. Missing tables only make values unknown."""
        found = self._tables.review(game)
        plies = [
            ReviewedPly(**ply | {"before": Verdict(**ply["before"]), "after": Verdict(**ply["after"])})
            for ply in found["plies"]
        ]
        return Review(plies, found["missing"], found["pgn"])

    def values(
        self,
        boards: ArrayLike,
        hands: ArrayLike,
        capturing: ArrayLike | None = None,
        *,
        bans: ArrayLike | None = None,
        **rules: Unpack[RuleKeywords],
    ) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
        """For each row: 1, 0 or -1 for the mover's win, draw or loss; and the depth, or -1 where there is none.

        `boards` is int8[n, points], with 1 for the mover's men and -1 for the other side's. `hands` is uint8[n, 2],
        the mover's first. `capturing` marks the rows in which he has just closed a mill, and now chooses the capture.
        Where a move can take several men, it counts the captures that are owed. `bans` is int16[n, 2], the action that
        each side may not take on its next turn, or -1.
        The rules are those of nine men for 24 points and of six men for 16, unless others are given.
        """
        from . import _arrays

        return _arrays.label(self._tables, (boards, hands, capturing, bans), rules, masks=False)

    def masks(
        self,
        boards: ArrayLike,
        hands: ArrayLike,
        capturing: ArrayLike | None = None,
        *,
        bans: ArrayLike | None = None,
        **rules: Unpack[RuleKeywords],
    ) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """For each row, as in `values`: its legal actions, and those that keep the outcome, as bool[n, actions]."""
        from . import _arrays

        return _arrays.label(self._tables, (boards, hands, capturing, bans), rules, masks=True)

    def query(
        self,
        table: str | None = None,
        *,
        classes: bool = False,
        limit: int | None = None,
        **keywords: Unpack[QueryKeywords],
    ) -> list[tuple[Position, Value]]:
        """The positions that meet the conditions of `merels query`, whose --pass is `after_pass`, with their values.

        They are of one `table`, such as "7v6", or of all movement tables. With `classes`, there is one of each
        symmetry class. `limit` gives only the first so many; without it, more than a million raise ValueError.
        """
        if limit is not None and not 0 <= limit <= MOST_POSITIONS:
            raise ValueError(f"limit must be from 0 to {MOST_POSITIONS}")
        wish, rules = split(keywords)
        survey = _merels.Survey(self._tables, rules, table)
        found = survey.query(wish, classes, MOST_POSITIONS + 1 if limit is None else limit)
        if len(found) > MOST_POSITIONS:
            raise ValueError(f"over {MOST_POSITIONS} positions match; narrow the query, or use limit, count or sample")
        return [(position, Value(**value)) for position, value in found]

    def count(self, table: str | None = None, *, classes: bool = False, **keywords: Unpack[QueryKeywords]) -> int:
        """How many positions, or symmetry `classes`, meet the conditions of `query`."""
        wish, rules = split(keywords)
        return _merels.Survey(self._tables, rules, table).count(wish, classes)

    def sample(
        self,
        table: str | None = None,
        *,
        count: int = 10,
        seed: int = 0,
        value: Outcome | str | None = None,
        plies: Span | None = None,
        **rules: Unpack[RuleKeywords],
    ) -> list[tuple[Position, Value]]:
        """Different random positions with their values, as `merels sample` draws them. There may be fewer than `count`.

        They are of one `table`, or of the movement tables that are at hand.
        """
        if not 1 <= count <= MOST_POSITIONS:
            raise ValueError(f"count must be from 1 to {MOST_POSITIONS}")
        wish, _ = split({"value": value, "plies": plies})
        found = _merels.Survey(self._tables, Rules(**rules), table).sample(wish, count, seed)
        return [(position, Value(**fields)) for position, fields in found]

    def stats(self, table: str | None = None, **rules: Unpack[RuleKeywords]) -> list[TableStats]:
        """The census of one `table`, or of each that is at hand. It reads only their headers."""
        rows = _merels.Survey(self._tables, Rules(**rules), table).stats()
        for row in rows:
            row["values"] = {Value(**value): count for value, count in row["values"]}
        return [TableStats(**row) for row in rows]

    def _games_of_dataset(self, count: int, seed: int, level: Level, random: float, rules: Rules) -> list[Game]:
        """The first so many games that the rows of such a dataset are from."""
        unfiltered = dict.fromkeys(("critical", "balanced", "unique", "captures"), False)
        wish = {"level": level, "random": random, "seed": seed, **unfiltered}
        return _merels.Sampler(self._tables, rules, 0, wish).games(count)

    def dataset(
        self,
        count: int,
        *,
        seed: int = 0,
        level: Level = "easy",
        random: float = 0.1,
        critical: bool = False,
        balanced: bool = False,
        unique: bool = False,
        captures: bool = False,
        **rules: Unpack[RuleKeywords],
    ) -> Dataset:
        """Labelled positions from the play of a `level`, with a `random` share of moves: those of `merels dataset`.

        `critical` keeps only those where a mistake is possible, so none that is lost. For a value net, `balanced`
        keeps as many wins, draws and losses. `unique` keeps each only once up to symmetry.
        `captures` adds a row for the choice of the capture after each mill.
        """
        from . import _arrays

        chosen = Rules(**rules)
        wish = {
            "level": level,
            "random": random,
            "seed": seed,
            "critical": critical,
            "balanced": balanced,
            "unique": unique,
            "captures": captures,
        }
        sampler = _merels.Sampler(self._tables, chosen, count, wish)
        positions, columns = _arrays.sample(sampler, chosen, count)
        data = Dataset(chosen, positions, **columns)
        if len(data) < count:
            warnings.warn(f"after {len(data)} positions, the games brought hardly any more", stacklevel=2)
        return data


def solve(
    folder: str | PathLike[str] | None = None,
    *,
    clock: bool = False,
    up_to: int | None = None,
    memory: int | None = None,
    threads: int | None = None,
    progress: Callable[[str, float], object] | None = None,
    **rules: Unpack[RuleKeywords],
) -> Tablebase:
    """Builds the tables that are missing or damaged, as `merels solve` does, in at most `memory` bytes.

    `progress` is called now and then, on this thread, with the task in hand and the share that is done. Ctrl-C or
    an exception from `progress` stops the solve, and the same call goes on from there.
    """
    tables = Tablebase.__new__(Tablebase)
    tables._open(folder, clock, threads)
    _merels.solve(tables._tables, Rules(**rules), up_to, memory, progress or (lambda _task, _done: None))
    return tables
