"""A small network learns six men by playing itself, and the tables score it before and after."""

import numpy as np
from numpy.typing import NDArray

import merels

GAMES, STEPS, HIDDEN, RATE, DISCOUNT, CURIOSITY = 512, 6000, 128, 2e-3, 0.95, 0.2
Array = NDArray[np.float32]

dice = np.random.default_rng(0)
games = merels.Games(GAMES, men=6)
shapes = [(2 * 16 + 4, HIDDEN), (HIDDEN, games.rules.action_count)]
weights = [dice.normal(0, spread, shape).astype(np.float32) for spread, shape in zip((0.3, 0.01), shapes, strict=True)]
squares = [np.zeros_like(layer) for layer in weights]


def think(rows: merels.State | merels.Dataset) -> tuple[Array, Array, Array]:
    """The inputs, the hidden layer, and what each action seems worth to the side that chooses."""
    parts = [rows.boards == 1, rows.boards == -1, rows.hands / 6, rows.owed, np.ones(len(rows.boards))]
    inputs = np.column_stack(parts).astype(np.float32)
    hidden = np.maximum(inputs @ weights[0], 0)
    return inputs, hidden, np.where(rows.legal, hidden @ weights[1], np.float32(-np.inf))


exam = merels.Tablebase().dataset(5000, seed=1, critical=True, unique=True, men=6)
print(f"before: {exam.score(think(exam)[2]).overall.accuracy:.0%}")

state = games.reset()
inputs, hidden, worths = think(state)
for step in range(STEPS):
    at_random = (state.legal * (1 + dice.random(state.legal.shape, np.float32))).argmax(1)
    actions = np.where(dice.random(GAMES) < CURIOSITY, at_random, worths.argmax(1))
    after = games.step(actions)
    next_inputs, next_hidden, next_worths = think(after)

    # Q-learning. The next choice is the opponent's, unless the mover has closed a mill and takes a man.
    sign = np.where(after.turn == state.turn, 1, -DISCOUNT)
    target = np.where(after.done, after.reward, sign * next_worths.max(1).clip(-1, 1))
    errors = np.zeros_like(worths)
    errors[range(GAMES), actions] = worths[range(GAMES), actions] - target
    slopes = [inputs.T @ (errors @ weights[1].T * (hidden > 0)), hidden.T @ errors]
    for layer, square, slope in zip(weights, squares, slopes, strict=True):
        square += 0.01 * (slope**2 - square)
        layer -= RATE * (1 - step / STEPS) * slope / (np.sqrt(square) + 1e-3)
    state, inputs, hidden, worths = after, next_inputs, next_hidden, next_worths

print(f"after: {exam.score(think(exam)[2]).overall.accuracy:.0%}")
