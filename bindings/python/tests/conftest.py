import csv
import signal
from pathlib import Path

import pytest

import merels

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session", autouse=True)
def no_tables(tmp_path_factory):
    """The default folder is empty, whatever this machine has solved."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MERELS_TABLES", str(tmp_path_factory.mktemp("none")))
        yield


@pytest.fixture(scope="session", autouse=True)
def ctrl_c():
    """A run in the background inherits a Ctrl-C that is ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def tables(no_tables):
    return merels.Tablebase()


@pytest.fixture(scope="session")
def answers():
    """Six-men positions, with the values that an independent solver has found for the game without a clock."""
    with open(ROOT / "data/answers/six.tsv", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))
    return [
        (merels.Position.parse(text, clock_limit="none"), (value, int(plies) if plies else None))
        for text, value, plies in rows
    ]
