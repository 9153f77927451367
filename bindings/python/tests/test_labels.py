"""Arrays, datasets and scores."""

import random
import re
import subprocess
import sys

import numpy as np
import pytest
from conftest import ROOT

import merels


@pytest.fixture(scope="module")
def data(tables):
    return tables.dataset(2000, seed=3, captures=True, men=6)


def test_arrays_have_the_known_values_and_the_moves_of_each_position(tables, answers, monkeypatch):
    monkeypatch.setattr("merels._arrays.MASK_ROWS", 1000)
    boards, hands = merels.to_arrays(position for position, _ in answers)
    outcomes, plies = tables.values(boards, hands, clock_limit="none")
    legal, optimal = tables.masks(boards, hands, clock_limit="none")
    assert (outcomes.dtype, plies.dtype, legal.dtype, legal.shape) == (np.int8, np.int16, bool, (len(answers), 272))
    for row, (position, (outcome, depth)) in enumerate(answers):
        assert (["draw", "win", "loss"][outcomes[row]], plies[row]) == (outcome, -1 if depth is None else depth)
        assert np.flatnonzero(legal[row]).tolist() == position.actions()
        assert {*np.flatnonzero(optimal[row])} == {move.actions[0] for move in tables.optimal_moves(position)}


def test_any_layout_of_the_same_numbers_has_the_same_values(tables, data):
    rows = ~data.capturing
    boards, hands = data.boards[rows], data.hands[rows]
    for change in np.asfortranarray, np.ndarray.tolist, np.float32, lambda array: array.astype(">i8"):
        assert (tables.values(change(boards), change(hands))[1] == data.plies[rows]).all()
    assert (tables.values(boards[::-2], hands[::-2])[1] == data.plies[rows][::-2]).all()
    assert tables.masks(boards[:0], hands[:0])[0].shape == (0, 272)


def test_a_large_batch_has_the_same_values():
    tables, dice = merels.Tablebase(ROOT / "probe/data"), np.random.default_rng(1)
    boards = dice.permuted(np.tile([1] * 3 + [-1] * 3 + [0] * 18, (50, 1)), axis=1)
    _, plies = tables.values(np.tile(boards, (1000, 1)), np.zeros((50_000, 2)))
    assert (
        plies.tolist() == [tables.value(merels.Position.from_arrays(row, (0, 0))).plies or -1 for row in boards] * 1000
    )


def test_a_bad_row_is_named(tables, monkeypatch):
    monkeypatch.setattr("merels._arrays.VALUE_ROWS", 2)
    for cell, cause in (257, "cannot hold 257"), (0.5, "cannot hold"), (np.nan, "nan"), (2, "has 2"), (1, "7 men"):
        boards = np.zeros((4, 16))
        boards[3, 5] = cell
        with pytest.raises(merels.PositionError, match=f"row 3: .*{cause}"):
            tables.values(boards, [[6, 6]] * 4)
    with pytest.raises(merels.MissingTableError, match="row 0"):
        tables.values(np.zeros((1, 24)), [[9, 9]])


def test_a_dataset_is_that_of_the_command_and_arrays_label_it_alike(tables, data, tmp_path):
    command = ["dataset", "--men=6", "--count=2000", "--seed=3", "--captures", "--out", tmp_path / "six.npz"]
    subprocess.run([sys.executable, "-m", "merels", *command], check=True)
    with np.load(tmp_path / "six.npz") as saved:
        assert len(saved) == 10
        for name, array in saved.items():
            np.testing.assert_array_equal(array, getattr(data, name), strict=True)
    rows = data.boards, data.hands, data.capturing
    np.testing.assert_array_equal(tables.values(*rows), (data.value, data.plies))
    np.testing.assert_array_equal(tables.masks(*rows), (data.legal, data.optimal))
    assert data.capturing.any()


def test_a_score_tells_perfect_from_random_and_from_illegal_play(tables):
    def score(agent):
        return merels.score(agent, tables, count=400, men=6)

    perfect = score(lambda position: tables.moves(position)[0].move)
    assert (perfect.overall.correct, perfect.placement.accuracy, perfect.flying.positions) == (400, 1, 0)
    assert perfect.placement.positions + perfect.movement.positions == 400
    assert score(lambda position: np.int64(tables.optimal_moves(position)[-1].actions[0])).overall == perfect.overall
    dice = random.Random(1)
    blind = score(lambda position: str(dice.choice(position.moves()))).overall
    assert blind.accuracy == pytest.approx(blind.chance, abs=0.08)
    assert blind.chance < 0.7
    assert score(lambda _: "pass").overall.illegal == score(lambda _: -1).overall.illegal == 400
    assert str(perfect).splitlines()[-1].split()[:3] == ["overall", "400", "100.0%"]


def test_a_dataset_scores_actions_and_preferences(data):
    critical = (data.legal != data.optimal).any(1).sum()
    assert data.score(data.optimal.argmax(1)).overall.correct == data.score(data.optimal).overall.correct == critical
    worst = data.score(np.where(data.optimal, -np.inf, 0)).overall
    assert (worst.positions, worst.correct, worst.illegal) == (critical, 0, 0)
    assert data.score(np.full(len(data), -1)).overall.illegal == critical


def test_numpy_is_loaded_only_for_arrays():
    code = "import merels, sys; merels.Tablebase().value(merels.Position(men=3)); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("name", ["python.md", "learning.md"])
def test_the_examples_of_the_manual_run(capsys, name):
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```\s*```text\n(.*?)```", page, re.DOTALL)
    assert len(examples) == page.count("```python")
    assert examples[0][0].count("\n") < 20
    names = {}
    for code, printed in examples:
        exec(code, names)
        assert capsys.readouterr().out == printed


def test_arrays_carry_bans_and_the_captures_that_are_owed(tables):
    rules = {"men": 6, "swing_back": "banned", "double_mills": "each"}
    data = tables.dataset(50_000, seed=1, random=1, captures=True, **rules)
    assert (data.bans >= 0).any()
    assert (data.owed == 2).any()
    rows = data.boards, data.hands, data.owed
    np.testing.assert_array_equal(tables.values(*rows, bans=data.bans, **rules), (data.value, data.plies))
    np.testing.assert_array_equal(tables.masks(*rows, bans=data.bans, **rules), (data.legal, data.optimal))
