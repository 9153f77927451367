"""Batches of games, symmetries, the environments, bots and matches."""

import pickle
import re
import subprocess
import sys
from types import SimpleNamespace

import gymnasium
import numpy as np
import pyspiel
import pytest
from conftest import ROOT
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import merels
import merels.gymnasium
import merels.openspiel

HOUSE_RULES = {"men": 6, "swing_back": "banned", "double_mills": "each"}
OPEN_SPIEL = pyspiel.load_game("nine_mens_morris")


def at_random(dice, legal):
    return (legal * (1 + dice.random(legal.shape))).argmax(-1)


def late_states(rules):
    dice, games = np.random.default_rng(1), merels.Games(300, **rules)
    state = games.reset()
    for step in range(60):
        state = games.step(at_random(dice, state.legal))
        if step % 10 == 9:
            yield state


def test_the_rows_of_a_batch_are_those_that_the_tables_label(tables):
    owed = 0
    for state in late_states(HOUSE_RULES):
        legal, _ = tables.masks(state.boards, state.hands, state.owed, bans=state.bans, **HOUSE_RULES)
        assert (legal == state.legal).all()
        owed += state.owed.sum()
    assert owed > 0


def test_a_batch_refuses_bad_actions_and_stays_as_it_was():
    games = merels.Games(2)
    games.step([0, 1])
    for actions in [1, 1], [1, 600], [1, -1], [1]:
        with pytest.raises(merels.MoveError):
            games.step(actions)
    for actions in [1.5, 2], [[1, 2]], "ab":
        with pytest.raises(TypeError):
            games.step(actions)
    assert games.step([1, 0]).hands.tolist() == [[8, 8], [8, 8]]
    with pytest.raises(ValueError, match="count"):
        merels.Games(0)


def test_a_symmetry_keeps_values_and_takes_masks_and_actions_along(tables):
    symmetries, dice = merels.Symmetries(**HOUSE_RULES), np.random.default_rng(2)
    for state in late_states(HOUSE_RULES):
        which = dice.integers(16, size=len(state.boards))
        given = (state.boards, state.hands, state.owed)
        images = (symmetries.boards(state.boards, which), state.hands, state.owed)
        bans = symmetries.actions(state.bans, which)
        masks = tables.masks(*given, bans=state.bans, **HOUSE_RULES)
        for mask, image in zip(masks, tables.masks(*images, bans=bans, **HOUSE_RULES), strict=True):
            assert (symmetries.masks(mask, which) == image).all()
        assert (symmetries.boards(images[0], symmetries.inverse[which]) == state.boards).all()
    nine = merels.Symmetries()
    assert len({tuple(nine.boards(np.arange(24), which)) for which in range(16)}) == 16
    assert nine.actions([0, 25, -1], 1).tolist() == [2, 24 + 24 * 2 + 14, -1]


# Its advice is against a dictionary as observation, which its own board games have too.
@pytest.mark.filterwarnings("ignore:Observation (space for each agent probably|is not a NumPy array)")
@pytest.mark.parametrize("rules", [{}, HOUSE_RULES])
def test_pettingzoo_takes_the_environment(rules):
    api_test(merels.pettingzoo.env(**rules), num_cycles=1000)
    seed_test(lambda: merels.pettingzoo.env(**rules))


def test_pettingzoo_sees_what_a_batch_sees_and_rewards_the_winner():
    dice, env = np.random.default_rng(3), merels.pettingzoo.env(render_mode="ansi", **HOUSE_RULES)
    winners = set()
    for _ in range(30):
        env.reset()
        batch, rewards = merels.Games(1, **HOUSE_RULES), {}
        state = batch.reset()
        for agent in env.agent_iter():
            seen, rewards[agent], is_over, _, _ = env.last()
            if is_over:
                env.step(None)
                continue
            planes = seen["observation"]
            assert agent == f"player_{state.turn[0]}"
            assert (planes[:, 0] - planes[:, 1] == state.boards[0]).all()
            assert planes[:, 2:4].sum(0).tolist() == (2 * (state.bans[0] != -1)).tolist()
            assert planes[0, 4:].tolist() == [*state.hands[0], state.owed[0], state.clock[0]]
            action = at_random(dice, seen["action_mask"])
            env.step(action)
            state = batch.step([action])
        game = env.unwrapped.game
        winners.add(game.winner)
        assert rewards["player_0"] == -rewards["player_1"] == {"white": 1, "black": -1, None: 0}[game.winner]
        assert str(game.ending) in env.render()
    assert winners >= {"white", "black"}


def test_gymnasium_takes_the_environment():
    check_env(gymnasium.make("merels/Morris-v0").unwrapped)


def test_in_gymnasium_random_play_loses_to_master_and_an_illegal_action_at_once(tables):
    dice = np.random.default_rng(4)
    env = gymnasium.make("merels/Morris-v0", level=merels.Player("master", tables), men=6)
    colours = set()
    for seed in range(6):
        _, info = env.reset(seed=seed)
        colours.add(info["colour"])
        is_over = False
        while not is_over:
            _, reward, is_over, _, info = env.step(at_random(dice, info["action_mask"]))
        assert (reward, info["illegal"]) == (-1, False)
    assert colours == {"white", "black"}
    env.reset()
    _, reward, is_over, _, info = env.step(100)
    assert (reward, is_over, info["illegal"]) == (-1, True, True)


def test_a_level_is_a_bot_that_beats_a_random_one():
    for own in 0, 1:
        bots = [pyspiel.make_uniform_random_bot(player, 1) for player in (0, 1)]
        bots[own] = merels.openspiel.Bot(merels.Player("strong", seed=1))
        assert pyspiel.evaluate_bots(OPEN_SPIEL.new_initial_state(), bots, 1)[own] == 1


def test_a_level_finishes_a_mill_that_it_did_not_choose():
    state = OPEN_SPIEL.new_initial_state()
    for action in 0, 21, 1, 22, 2:
        state.apply_action(action)
    assert merels.openspiel.Bot("easy").step(state) in (21, 22)


class MockTables(merels.Tablebase):
    """Stands in for nine men's tables, which are too large for a test: only the first legal move is a mistake."""

    def optimal_moves(self, position):
        return position.moves()[1:]


def test_a_match_takes_an_open_spiel_bot_as_it_is():
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(OPEN_SPIEL, evaluator, 2, 20, 10, False, 1, False)
    result = merels.match("strong", bot, MockTables(), games=2)
    assert (result.wins, [game.winner for game in result.games]) == (2, ["white", "black"])
    pair = tuple(pyspiel.make_uniform_random_bot(player, 1) for player in (0, 1))
    assert merels.match(pair, "strong", MockTables(), games=2).losses == 2
    with pytest.raises(merels.RulesError, match="nine men"):
        merels.match(bot, "easy", men=6)


def test_a_match_counts_results_and_the_moves_that_keep_the_value(tables):
    result = merels.match("master", lambda position: position.moves()[0], tables, games=4, men=6)
    assert (result.wins, result.draws, result.losses, result.points, result.kept) == (4, 0, 0, 1, 1)
    assert result.scores[1].overall.accuracy < 0.7
    between_levels = merels.match(3, "easy", tables, games=6, seed=1, men=6)
    assert len({repr(game) for game in between_levels.games}) == 6
    assert between_levels.games == merels.match(3, "easy", tables, games=6, seed=1, men=6).games


def test_a_bot_is_scored_on_the_rows_of_a_dataset():
    """OpenSpiel has only nine men, whose tables are too large for a test. So a stand-in calls every capture best."""
    games = [merels.Game() for _ in range(4)]
    player = merels.Player("easy", seed=1)
    for game in games:
        while not game.ending:
            game.play(player(game))
    rows = [(number, met) for number, game in enumerate(games) for met in game.positions[:-1]]
    rows = [(number, met) for number, met in rows if any(len(move.actions) > 1 for move in met.moves())]
    data = SimpleNamespace(
        rules=merels.Rules(), positions=[met for _, met in rows], game=np.array([number for number, _ in rows])
    )
    tables = SimpleNamespace(
        dataset=lambda *_, **__: data,
        _games_of_dataset=lambda *_: games,
        optimal_moves=lambda position: [move for move in position.moves() if len(move.actions) > 1],
    )
    careful = merels.score(merels.openspiel.Bot(merels.Player("easy", seed=1)), tables).overall
    careless = merels.score(tuple(pyspiel.make_uniform_random_bot(player, 1) for player in (0, 1)), tables).overall
    assert careful.positions == careless.positions == len(rows) > 20
    assert careful.illegal == careless.illegal == 0
    assert careful.accuracy > 0.6 > careless.accuracy


def test_an_ending_is_a_value():
    lost = merels.Game("WWW/.../..../B../.B. b 0 0")
    assert (lost.ending.kind, lost.ending.winner, str(lost.ending)) == ("two-men", "white", "Black is down to two men")
    assert pickle.loads(pickle.dumps(lost.ending)) == lost.ending == lost.position.ending


def test_a_balanced_dataset_has_as_many_of_each_outcome(tables):
    data = tables.dataset(3000, seed=1, balanced=True, men=6)
    assert np.bincount(data.value + 1).tolist() == [1000] * 3
    with pytest.raises(ValueError, match="no lost position"):
        tables.dataset(10, balanced=True, critical=True, men=6)


def test_the_example_learns():
    example = ROOT / "bindings/python/examples/learn.py"
    assert len(example.read_text().splitlines()) < 60
    printed = subprocess.run([sys.executable, example], capture_output=True, text=True, check=True).stdout
    before, after = map(int, re.findall(r"(\d+)%", printed))
    assert after >= before + 10
