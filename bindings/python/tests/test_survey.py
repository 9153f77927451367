"""Questions about whole tables."""

import csv
from pathlib import Path

import pytest

import merels

SIX = {"men": 6, "clock_limit": "none"}
CENSUS = Path(__file__).parents[3] / "data/census/six.tsv"


def test_stats_are_those_of_the_independent_census(tables):
    with open(CENSUS, newline="") as file:
        movement = [
            row for row in csv.DictReader(file, delimiter="\t") if row["waiter_hand"] == row["mover_hand"] == "0"
        ]
    known = {f"{row['movers']}v{row['waiters']}": row for row in movement}
    rows = [row for row in tables.stats(**SIX) if "+" not in row.table]
    assert len(rows) == 16
    for row in rows:
        assert [row.wins, row.draws, row.losses] == [
            int(known[row.table][name]) for name in ("wins", "draws", "losses")
        ]
    (one,) = tables.stats("4v3", **SIX)
    assert tables.value(one.deepest_win).plies == int(known["4v3"]["longest_win"])


def test_a_query_finds_what_the_census_counts_in_one_table_or_all(tables):
    movement = [row for row in tables.stats(**SIX) if "+" not in row.table]
    assert tables.count(value="loss", **SIX) == sum(row.losses for row in movement)
    deep = sum(count for row in movement for value, count in row.values.items() if (value.plies or 0) >= 60)
    found = tables.query(plies=(60, None), **SIX)
    assert len(set(found)) == deep > 0
    assert all(tables.value(position) == value for position, value in found[::50])
    assert tables.query(plies=range(60, 999), limit=3, **SIX) == found[:3]


def test_only_moves_are_only_moves(tables):
    found = tables.query("4v3", value="win", keeping=1, classes=True, **SIX)
    assert len(found) == tables.count("4v3", value="win", keeping=1, classes=True, **SIX) > 0
    assert all(len(tables.optimal_moves(position)) == 1 for position, _ in found[:200])


def test_a_sample_meets_its_conditions_and_a_seed_repeats_it(tables):
    drawn = tables.sample(count=40, seed=3, value=merels.Outcome("win"), plies=(5, 9), **SIX)
    assert drawn == tables.sample(count=40, seed=3, value="win", plies=range(5, 10), **SIX)
    assert len(set(drawn)) == 40
    assert all(tables.value(position) == value and value.plies in (5, 7, 9) for position, value in drawn)
    assert {position.hands for position, _ in tables.sample("2+4v2+4", **SIX)} == {(4, 4)}


def test_a_bad_question_and_missing_tables_are_refused(tables):
    for wrong, cause in [
        ({"table": "9v9"}, "no position"),
        ({"value": "won"}, "win"),
        ({"plies": (9, 5)}, "lesser number first"),
        ({"limit": -1}, "limit must be"),
        ({"value": "win"}, "narrow the query"),
    ]:
        with pytest.raises(ValueError, match=cause):
            tables.query(**wrong, **SIX)
    for ask in (tables.query, tables.count, tables.sample, tables.stats):
        with pytest.raises(merels.MissingTableError):
            ask("7v6", men=9)
