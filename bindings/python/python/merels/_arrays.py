"""Checks the arrays that the native part takes, and joins those that it gives."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _merels
from ._merels import Position, Rules
from ._typing import RuleKeywords, Trial
from .errors import PositionError

# The rows of one native call, which bound its memory. The more there are, the more of them share their look-ups.
VALUE_ROWS = 1 << 21
MASK_ROWS = 1 << 17


def _zeros(rules: Rules, rows: int, *names: str) -> list[NDArray[Any]]:
    """An array of zeros for each of the columns with these `names`."""
    shapes = {name: ((rows, width) if width else rows, dtype) for name, dtype, width in _merels.columns(rules)}
    return [np.zeros(*shapes[name]) for name in names]


def _exactly(name: str, given: NDArray[Any], dtype: DTypeLike, first: int) -> NDArray[Any]:
    """`given` as `dtype`, if that changes no number."""
    if given.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, and not {given.dtype}")
    with np.errstate(invalid="ignore"):
        converted = given.astype(dtype, copy=False)
    if converted is not given:
        changed = np.argwhere(converted != given)
        if changed.size:
            place = tuple(changed[0])
            raise PositionError(f"row {first + place[0]}: {name} cannot hold {given[place]}")
    return converted


def _check_shape(name: str, array: NDArray[Any], shape: tuple[int, ...]) -> None:
    if array.shape != shape:
        raise PositionError(f"{name} must have the shape {shape}, and not {array.shape}")


def label(
    tables: _merels.Tables,
    given: tuple[ArrayLike, ArrayLike, ArrayLike | None, ArrayLike | None],
    keywords: RuleKeywords,
    *,
    masks: bool,
) -> tuple[NDArray[Any], NDArray[Any]]:
    """The values and depths, or else the masks, of the boards, hands, captures and bans that are `given`."""
    boards = np.asarray(given[0])
    hands = np.asarray(given[1])
    if boards.ndim != 2 or boards.shape[1] not in (16, 24):
        raise PositionError(f"boards must have the shape (n, 24), or (n, 16) for six men, and not {boards.shape}")
    count = len(boards)
    rules = Rules._for_points(boards.shape[1], **keywords)
    capturing = np.zeros(count, bool) if given[2] is None else np.asarray(given[2])
    bans = np.broadcast_to(np.int16(-1), (count, 2)) if given[3] is None else np.asarray(given[3])
    _check_shape("bans", bans, (count, 2))
    _check_shape("hands", hands, (count, 2))
    _check_shape("capturing", capturing, (count,))

    step = MASK_ROWS if masks else VALUE_ROWS
    names = ("legal", "optimal") if masks else ("value", "plies")
    results = _zeros(rules, count, *names)
    for first in range(0, count, step):
        rows = slice(first, first + step)
        part = (
            _exactly("boards", boards[rows], "int8", first),
            _exactly("hands", hands[rows], "uint8", first),
            _exactly("capturing", capturing[rows], "uint8", first),
            _exactly("bans", bans[rows], "int16", first),
        )
        for result, labels in zip(results, tables.label(rules, part, first, masks), strict=True):
            result[rows] = labels
    return results[0], results[1]


def sample(sampler: _merels.Sampler, rules: Rules, count: int) -> tuple[list[Position], dict[str, NDArray[Any]]]:
    """The positions that `sampler` gives, which may be fewer than `count`, and their columns by name."""
    names = [name for name, _, _ in _merels.columns(rules)]
    arrays = _zeros(rules, count, *names)
    positions: list[Position] = []
    for of_round, columns in sampler:
        rows = slice(len(positions), len(positions) + len(of_round))
        for array, column in zip(arrays, columns, strict=True):
            array[rows] = column
        positions += of_round
    return positions, {name: array[: len(positions)] for name, array in zip(names, arrays, strict=True)}


def of_positions(positions: list[Position]) -> tuple[NDArray[np.int8], NDArray[np.uint8]]:
    all_rules = {position.rules for position in positions} or {Rules()}
    if len(all_rules) > 1:
        raise PositionError(f"the positions have different rules: {'; '.join(sorted(map(str, all_rules)))}")
    boards, hands = _zeros(all_rules.pop(), len(positions), "boards", "hands")
    for row, position in enumerate(positions):
        if position.bans != (-1, -1):
            raise PositionError(f"row {row}: boards and hands cannot hold the ban of {position}")
        boards[row] = position.board
        hands[row] = position.hands
    return boards, hands


def trials(
    choices: ArrayLike, rules: Rules, positions: list[Position], legal: NDArray[np.bool_], optimal: NDArray[np.bool_]
) -> list[Trial]:
    """How each of `choices` did, in the rows of a dataset where a mistake is possible."""
    actions = np.asarray(choices)
    if actions.shape == legal.shape:
        # Preferences are made finite, so that a legal action beats an illegal one even if it was given minus infinity.
        preferences = np.nan_to_num(actions.astype(float), nan=np.finfo(float).min)
        actions = np.where(legal, preferences, -np.inf).argmax(1)
    if actions.shape != (len(positions),) or actions.dtype.kind not in "iu":
        raise ValueError(f"choices must be {len(positions)} actions, or preferences of the shape {legal.shape}")
    legal_counts = legal.sum(1)
    optimal_counts = optimal.sum(1)

    def trial(row: int) -> Trial:
        action = actions[row]
        is_legal = bool(0 <= action < rules.action_count and legal[row, action])
        is_optimal = is_legal and bool(optimal[row, action])
        chance = float(optimal_counts[row] / legal_counts[row])
        return Trial(positions[row].phase, is_legal, is_optimal, chance)

    return [trial(row) for row in np.flatnonzero(optimal_counts < legal_counts).tolist()]
