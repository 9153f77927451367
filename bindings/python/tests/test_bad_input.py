"""Whatever comes in, an ordinary exception comes out: never a panic, which is a BaseException, or a crash."""

import contextlib
import itertools
import os
import signal
import subprocess
import sysconfig
import threading
from pathlib import Path

import numpy as np
import pytest

import merels
from merels import Game, Move, Player, Position, Rules

ODD = [None, True, -1, 0, 600, 2**64, 1.5, float("nan"), "", "\0", "\ud800", "x" * 5000, b"\xff", (), (0, 2**70), {}]
ODD += [[[0] * 16], np.zeros((2, 3)), np.array(["a"]), Move("a7-d7xg7"), Position.start(men=3), Rules("twelve")]
KEYWORDS = ["rules", "men", "black_men", "board", "flying", "lasker", "from_mills", "full_board", "clock_limit"]
KEYWORDS += ["lasker_flying", "endgame_clock"]


def test_odd_arguments_raise_ordinary_exceptions(tables):
    start, row = Position.start(men=3), ([[0] * 16], [[3, 3]])
    calls = [Rules, Move, Position, Game, merels.to_arrays, start.play, start.actions]
    calls += [tables.value, tables.moves, tables.optimal_moves, tables.judge, tables.review, Player("easy")]
    calls += [lambda odd, name=name: Position.parse(str(start), **{name: odd}) for name in KEYWORDS]
    calls += [lambda odd, name=name: Player("easy", **{name: odd})(start) for name in ("seed", "seconds", "depth")]
    calls += [lambda odd, name=name: tables.dataset(1, men=3, **{name: odd}) for name in ("seed", "level", "random")]
    calls += [
        lambda odd: Game(start, odd),
        lambda odd: Game(start).play(odd),
        lambda odd: Game().pgn(Event=odd),
        lambda odd: [*merels.parse_records(odd)],
        lambda odd: Position.from_arrays(odd, (6, 6)),
        lambda odd: Position.from_arrays([0] * 16, odd),
        lambda odd: merels.Tablebase(odd).value(Position.start()),
        lambda odd: merels.Tablebase(threads=odd),
        lambda odd: tables.dataset(odd, men=3),
        lambda odd: tables.values(odd, row[1], men=3),
        lambda odd: tables.masks(row[0], odd, men=3),
        lambda odd: tables.masks(*row, odd, men=3),
    ]
    refused = 0
    for call, odd in itertools.product(calls, ODD):
        try:
            call(odd)
        except (merels.Error, TypeError, ValueError, OverflowError, OSError, AttributeError):
            refused += 1
    assert refused > len(calls) * len(ODD) / 2


def test_any_numbers_are_labelled_or_refused(tables):
    dice, labelled = np.random.default_rng(1), 0
    for _ in range(500):
        row = dice.choice([-1, 0, 0, 0, 1], (1, 16)), np.full((1, 2), dice.integers(3)), dice.integers(2, size=1)
        with contextlib.suppress(merels.PositionError):
            labelled += len(tables.values(*row)) == len(tables.masks(*row))
    assert 20 < labelled < 480


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Rules(men=13), merels.RulesError, "3 to 12"),
        (lambda: Rules(men=9, board=6), merels.RulesError, "do not fit"),
        (lambda: Position.start(flyng=False), TypeError, "flyng"),
        (lambda: Position.start(clock=True), TypeError, "Tablebase"),
        (lambda: Position.parse("WW./.../..../.../... b 6 6"), merels.PositionError, "8 men"),
        (lambda: Position.start(men=6).play(Move("a1")), merels.MoveError, "another board"),
        (lambda: Position.start().play(600), merels.MoveError, "0 to 599"),
        (lambda: Position.start().play(None), TypeError, "NoneType"),
        (lambda: Game(Position.start(), men=6), TypeError, "own rules"),
        (lambda: Player("expert"), ValueError, "master"),
        (lambda: merels.Tablebase().values(np.zeros(24), [9, 9]), merels.PositionError, "shape"),
        (lambda: merels.Tablebase().values(np.zeros((1, 24)), [[6, 6]], men=6), merels.PositionError, "has 16"),
    ],
)
def test_a_refusal_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_ctrl_c_stops_a_solve_and_the_next_goes_on(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        merels.solve(tmp_path, up_to=6, progress=lambda *_: signal.raise_signal(signal.SIGINT))
    assert not (tmp_path / "nine/6v6.merels").exists()
    assert merels.solve(tmp_path, up_to=3).value(Position(".BB/.W./.WW/....../.../.../B.. w 0 0")).plies == 1


def test_other_threads_run_during_a_search_and_ctrl_c_stops_it():
    hard, timer = Player("hard", seconds=1e6), threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start() or hard(Game())


def test_the_command_is_installed_and_ctrl_c_ends_it():
    command = Path(sysconfig.get_path("scripts"), "merels")
    assert subprocess.run([command, "perft", "2"], capture_output=True).stdout == b"552\n"
    assert subprocess.run([command, "analyze", "nonsense"], capture_output=True).returncode == 2
    with subprocess.Popen([command, "probe", "--men", "3"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as probe:
        os.write(probe.stdin.fileno(), b".../.../..../.../... w 3 3\n")
        assert b"draw" in probe.stdout.readline()
        probe.send_signal(signal.SIGINT)
        assert probe.wait() == -signal.SIGINT
