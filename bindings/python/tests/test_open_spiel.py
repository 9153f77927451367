"""Our numbers and rules, beside OpenSpiel's own."""

import random

import pyspiel

from merels import Game, Position

OPEN_SPIEL = pyspiel.load_game("nine_mens_morris")
MOST_TURNS = 200


def test_the_legal_actions_agree_in_a_thousand_random_games():
    dice, results = random.Random(1), set()
    for _ in range(1000):
        state, position, turns = OPEN_SPIEL.new_initial_state(), Position.start(), 0
        while not state.is_terminal():
            assert ["white", "black"][state.current_player()] == position.turn
            assert state.legal_actions() == position.actions(), position
            actions = [dice.choice(state.legal_actions())]
            state.apply_action(actions[0])
            if captures := position.actions(after=actions[0]):
                assert state.legal_actions() == captures, position
                actions.append(dice.choice(captures))
                state.apply_action(actions[1])
            position, turns = position.play(actions), turns + 1
        result = Game(position).result if position.ending else "1/2-1/2"
        assert position.ending or turns == MOST_TURNS
        assert state.returns() == {"1-0": [1, -1], "0-1": [-1, 1], "1/2-1/2": [0, 0]}[result]
        results.add(result)
    assert len(results) == 3


def test_open_spiel_has_neither_repetition_nor_a_clock():
    game = Game(moves="d6 d2 b4 f4 a7 g7 a1 g1 c5 e5 c3 e3 b6 f6 g4 d5 d3 c4")
    state = OPEN_SPIEL.new_initial_state()
    for move in game.history:
        state.apply_action(*move.actions)
    there_and_back = [move.actions[0] for move in Game(game.position, "a7-d7 g1-d1 d7-a7 d1-g1").history]
    for action in there_and_back * 30:
        assert not state.is_terminal()
        state.apply_action(action)
    assert Game(game.position, there_and_back * 2).ending.kind == "repetition"
