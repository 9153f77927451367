"""Values, verdicts, reviews and the levels."""

import itertools
import json
import operator
import pickle
import subprocess
import sys

import pytest

import merels
from merels import Game, Outcome, Player, Position, Tablebase, Value

WIN_IN_SEVEN = "WWW/W.W/B.B./BBB/..B w 0 0"
SLOW_LOSS = "BBW/W.B/W.WB/.../WBB w 0 0"


def test_values_and_moves_are_the_known_ones(tables, answers):
    for position, known in answers:
        value, moves = tables.value(position), tables.moves(position)
        assert value == known
        assert not moves or moves[0].value == known
        assert {*tables.optimal_moves(position)} == {move for move, its in moves if its.outcome == value.outcome}
    assert str(tables.value(Position(WIN_IN_SEVEN))) == "win in 7 plies"


def test_the_greatest_value_is_the_best(tables, answers):
    for position, _ in answers[::10]:
        values = [ranked.value for ranked in tables.moves(position)]
        outcomes = [value.outcome for value in values]
        assert sorted(values) == values[::-1]
        assert sorted(outcomes) == outcomes[::-1]
    position = Position(".W./BB./..../.../.W. w 4 4")
    moves, verdicts = tables.moves(position), tables.judge(position).moves
    assert {ranked.value.outcome for ranked in moves} == {"draw", "loss"}
    assert str(max(moves, key=lambda ranked: ranked.value).move) == "d4"
    assert str(max(moves, key=lambda ranked: (ranked.value.outcome, ranked.value.plies)).move) == "d4"
    assert str(max(verdicts, key=lambda move: verdicts[move].outcome)) == "d4"


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
def test_values_and_outcomes_keep_their_order_against_plain_ones(compare):
    pairs = [("loss", 2), ("loss", 4), ("loss", None), ("draw", None), ("win", None), ("win", 3), ("win", 1)]
    values = [Value(Outcome(outcome), plies) for outcome, plies in pairs]
    names = ["loss", "draw", "win"]
    for ours, plain in (values, pairs), ([*map(Outcome, names)], names):
        for left, right in itertools.product(range(len(plain)), repeat=2):
            assert compare(ours[left], ours[right]) == compare(left, right)
            assert compare(ours[left], plain[right]) == compare(left, right)
            assert compare(plain[left], ours[right]) == compare(left, right)
    for left, right in ("draw", Outcome("unknown")), (Outcome("win"), "won"), (values[0], "draw"), (values[0], ()):
        with pytest.raises(TypeError):
            compare(left, right)


def test_an_outcome_is_text_and_keeps_its_order_through_a_pickle(tables):
    value = tables.value(Position(".W./BB./..../.../.W. w 4 4"))
    assert json.dumps(value) == '["draw", null]'
    assert repr(value) == "Value(outcome='draw', plies=None)"
    assert value.outcome in {"draw"}
    assert pickle.loads(pickle.dumps(value)).outcome > "loss"


def test_a_named_folder_must_exist_and_the_default_one_need_not(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    for name in "typo", "file":
        with pytest.raises(FileNotFoundError, match=f"no folder .*{name}") as raised:
            Tablebase(tmp_path / name)
        assert isinstance(raised.value, merels.MissingTableError)
    monkeypatch.setenv("MERELS_TABLES", str(tmp_path / "none yet"))
    assert pickle.loads(pickle.dumps(Tablebase())).value(Position.start(men=3)) == ("draw", None)
    assert merels.solve(tmp_path / "new", men=3).folder.is_dir()


def test_the_verdict_knows_the_clock(tables):
    late = Position(f"{SLOW_LOSS} 99")
    judgement = tables.judge(late)
    assert tables.value(late) == ("draw", None)
    assert tables.value(Position(f"{SLOW_LOSS} 99", clock_limit="none")) == ("loss", 112)
    assert (judgement.verdict.outcome, judgement.verdict.drawn_by) == ("draw", "clock")
    assert {*judgement.moves} == {*late.moves()}
    assert "draw by the 100-ply rule" in judgement._repr_svg_()
    slow = Position("..B/.../WB../W../WB. b 0 0 99", men=4)
    assert tables.value(slow) == ("draw", None)
    assert tables.value(Position("..B/.../WB../W../WB. b 0 0", men=4)) == ("win", 15)
    assert pickle.loads(pickle.dumps(Tablebase(clock=True))).value(slow) == ("draw", None)


def test_a_review_finds_the_mistake(tables):
    position = Position(WIN_IN_SEVEN)
    worst = tables.moves(position)[-1]
    review = tables.review(Game(position, [worst.move]))
    ply = review.mistakes[1]
    assert (ply.before.outcome, ply.after.outcome, ply.move) == ("win", worst.value.outcome, worst.move)
    assert ply.best == ply.line[0] in tables.optimal_moves(position)
    assert tables.review(next(merels.parse_records(review.pgn))).plies == review.plies


def test_nothing_is_guessed_without_tables(tables):
    for ask in tables.value, tables.moves, tables.optimal_moves, Player("master", tables, nodes=1):
        with pytest.raises(merels.MissingTableError, match="merels solve"):
            ask(Position.start())
    assert tables.judge(Game()).verdict.outcome == "unknown"
    assert "merels solve" in tables.review(Game(moves="d2")).missing


def test_master_wins_a_won_game_and_a_seed_repeats_a_move(tables):
    game, players = Game(WIN_IN_SEVEN), {"white": Player("master", tables), "black": Player("hard", depth=3)}
    while not game.ending:
        game.play(players[game.position.turn](game))
    assert (game.winner, len(game.history) <= 7) == ("white", True)
    with pytest.raises(merels.MoveError, match="over"):
        players["black"](game)
    first_moves = [[Player("easy", seed=seed)(Game()) for seed in range(10)] for _ in range(2)]
    assert first_moves[0] == first_moves[1]
    assert len({*first_moves[0]}) > 1


def test_a_solve_reports_its_progress_and_mends_a_damaged_table(tmp_path):
    calls, position = [], Position(".BB/.W./.WW/....../.../.../B.. w 0 0")
    assert merels.solve(tmp_path, up_to=3, progress=lambda *call: calls.append(call)).value(position) == ("win", 1)
    assert calls[-1] == ("done", 1.0)
    (tmp_path / "nine/3v3.merels").write_bytes(b"damaged")
    with pytest.raises(merels.DamagedTableError, match=r"3v3\.merels"):
        Tablebase(tmp_path).value(position)
    assert merels.solve(tmp_path, up_to=3).value(position) == ("win", 1)
    with pytest.raises(merels.SolveError, match="memory"):
        merels.solve(tmp_path, memory=1000)
    with pytest.warns(UserWarning, match="one game's own folder"):
        Tablebase(tmp_path / "nine")


def test_pocket_tables_have_the_same_labels_without_depths(tmp_path):
    full = merels.solve(tmp_path / "full", men=4)
    pack = [sys.executable, "-m", "merels", "pack", "--men=4", "--depths=0", "--tables", full.folder]
    subprocess.run([*pack, "--out", tmp_path / "pocket"], check=True, capture_output=True)
    pocket, data = Tablebase(tmp_path / "pocket"), full.dataset(300, men=4)
    outcomes, plies = pocket.values(data.boards, data.hands, men=4)
    assert (outcomes == data.value).all()
    assert (plies[data.plies > 2] == -1).all()
    assert (pocket.masks(data.boards, data.hands, men=4)[1] == data.optimal).all()
    assert pocket.value(Position("..B/.../WB../W../WB. b 0 0", men=4)) == ("win", None)
