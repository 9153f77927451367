"""Times the labelling of nine-men positions, or random games: `python speed.py values|dataset|steps [COUNT]`.

Labelling needs the tables in MERELS_TABLES, and the program in MERELS, or else on the path.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import merels

PROGRAM = os.environ.get("MERELS", "merels")


def timed(name: str, count: int, work: Callable[[], object]) -> None:
    began, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    seconds, cpu = time.perf_counter() - began, sum(os.times()[:4]) - cpu
    print(f"{name:36} {seconds:6.1f} s, {cpu:6.1f} s of CPU, {1e6 * cpu / count:6.1f} s of CPU for a million")


def program(*words: str) -> Callable[[], object]:
    return partial(subprocess.run, [PROGRAM, *words], stdout=subprocess.DEVNULL, check=True)


def values(count: int, scratch: Path) -> None:
    """Movement positions, each as likely as any other."""
    boards = np.random.default_rng(1).integers(-1, 2, (3 * count + 100, 24), np.int8)
    men = np.stack([(boards == side).sum(1) for side in (1, -1)])
    boards = boards[((men >= 3) & (men <= 9)).all(0)][:count]
    hands, file = np.zeros((count, 2), np.uint8), scratch / "positions.txt"
    cells = np.frombuffer(b".WB", np.uint8)[boards]
    file.write_bytes(b"".join(row.tobytes() + b" w 0 0\n" for row in cells))
    # The first round also brings the tables into the system's cache.
    for _ in range(2):
        timed("merels probe FILE", count, program("probe", str(file)))
        timed("Tablebase.values", count, lambda: merels.Tablebase().values(boards, hands))


def dataset(count: int, scratch: Path) -> None:
    for options in [], ["--critical", "--unique"]:
        command = program("dataset", f"--count={count}", "--seed=1", f"--out={scratch}/nine.npz", *options)
        timed(" ".join(["merels dataset", *options]), count, command)


def steps(count: int, _scratch: Path) -> None:
    """Random games of nine men, 1,024 at a time. The actions are chosen beforehand, and OpenSpiel takes the same."""
    import pyspiel

    dice = np.random.default_rng(1)
    games = merels.Games(1024)
    state = games.reset()
    rounds = []
    for _ in range(count // len(games)):
        rounds.append((state.legal * (1 + dice.random(state.legal.shape, np.float32))).argmax(1))
        state = games.step(rounds[-1])
    games.reset()
    began = time.perf_counter()
    for actions in rounds:
        games.step(actions)
    ours = len(rounds) * len(games) / (time.perf_counter() - began)

    # OpenSpiel's draws differ, so only the first actions of each first game are sure to be legal there.
    game = pyspiel.load_game("nine_mens_morris")
    taken = 0
    began = time.perf_counter()
    for column in np.array(rounds[:200]).T.tolist():
        other = game.new_initial_state()
        for action in column:
            if action not in other.legal_actions():
                break
            other.apply_action(action)
            taken += 1
    theirs = taken / (time.perf_counter() - began)
    print(f"{ours / 1e6:.1f} million steps a second, {ours / theirs:.0f} times OpenSpiel's {theirs / 1e6:.2f} million")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["values", "dataset", "steps"])
    parser.add_argument("count", type=int, nargs="?", default=1_000_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        {"values": values, "dataset": dataset, "steps": steps}[arguments.what](arguments.count, Path(folder))
