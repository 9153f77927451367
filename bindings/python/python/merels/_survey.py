"""The conditions and the answers of questions about whole tables."""

from __future__ import annotations

import operator
import sys
from typing import Any, NamedTuple

from ._merels import Position, Rules
from ._typing import RuleKeywords
from ._value import Outcome, Value

MOST_POSITIONS = 1_000_000

Span = int | range | tuple[int | None, int | None]
"""A number, a range, or the least and the most, either of which may be None."""


class QueryKeywords(RuleKeywords, total=False):
    value: Outcome | str | None
    plies: Span | None
    keeping: Span | None
    mills: Span | None
    other_mills: Span | None
    after_pass: Outcome | str | None


class TableStats(NamedTuple):
    """The census of one table. It counts positions with the mover to move, and every mirror image."""

    table: str
    bytes: int
    values: dict[Value, int]
    deepest_win: Position | None
    deepest_loss: Position | None

    def _total(self, outcome: str) -> int:
        return sum(count for value, count in self.values.items() if value.outcome == outcome)

    @property
    def wins(self) -> int:
        return self._total("win")

    @property
    def draws(self) -> int:
        return self._total("draw")

    @property
    def losses(self) -> int:
        return self._total("loss")


def _ends(name: str, span: Span | None) -> tuple[int, int] | None:
    if span is None:
        return None
    if isinstance(span, range):
        if span.step != 1:
            raise ValueError(f"{name} takes no range with a step")
        span = (span.start, span.stop - 1)
    least, most = span if isinstance(span, tuple) else (span, span)
    ends = (0 if least is None else operator.index(least), sys.maxsize if most is None else operator.index(most))
    if not 0 <= ends[0] <= ends[1]:
        raise ValueError(f"{name} must be from 0 up, with the lesser number first")
    return ends


def split(keywords: QueryKeywords) -> tuple[dict[str, Any], Rules]:
    """The conditions among the keywords of a query, and the rules that the others make."""
    rules: dict[str, Any] = dict(keywords)
    wish = {name: rules.pop(name, None) for name in ("value", "after_pass")}
    for name in ("plies", "keeping", "mills", "other_mills"):
        wish[name] = _ends(name, rules.pop(name, None))
    return wish, Rules(**rules)
