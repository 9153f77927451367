"""Forked workers, as a data loader or a pool has them."""

import multiprocessing

import pytest

import merels

pytestmark = [
    pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
]


def in_child(work):
    """What `work` gives in a forked child."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(work()), daemon=True)
    child.start()
    sender.close()
    assert receiver.poll(120), "the child hangs"
    result = receiver.recv()
    child.join()
    return result


def first_moves(player):
    return " ".join(str(player(merels.Game())) for _ in range(30))


def test_forked_children_play_different_games_unless_they_have_a_seed():
    unseeded = merels.Player("beginner")
    seeded = merels.Player("beginner", seed=1)
    first_moves(unseeded)
    assert len({in_child(lambda: first_moves(unseeded)) for _ in range(4)}) == 4
    assert first_moves(seeded) == in_child(lambda: first_moves(seeded))


def test_a_forked_child_can_do_all_that_took_threads_in_its_parent(tmp_path):
    tables = merels.Tablebase()

    def work(men):
        """Each number of men is solved afresh: in memory by its first question, and then on disk."""
        start = merels.Position.start(men=men)
        value = tables.value(start)
        data = tables.dataset(100, men=men)
        _, optimal = tables.masks(data.boards, data.hands, men=men)
        assert (optimal == data.optimal).all()
        assert merels.Player("master", tables, nodes=100)(start) in tables.optimal_moves(start)
        assert merels.solve(tmp_path / str(men), men=men).value(start) == value
        return value

    assert work(3) == ("draw", None)
    assert in_child(lambda: work(4)) == ("draw", None)
