"""Games between two agents, with every move judged by the tables."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ._agents import COLOURS, Agent, OpenSpielBot, seat_bots
from ._dataset import Score
from ._merels import Game, Rules
from ._player import Player
from ._tablebase import Tablebase
from ._typing import Colour, Level, MoveLike, RuleKeywords, Trial

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Match:
    """How the first agent did against the second."""

    wins: int
    draws: int
    losses: int
    scores: tuple[Score, Score]
    """How often each of the two kept the value, in the positions where a mistake was possible."""
    games: list[Game] = field(repr=False)

    @property
    def points(self) -> float:
        """The first agent's share of the points."""
        return (self.wins + self.draws / 2) / len(self.games)

    @property
    def kept(self) -> float:
        """The share of the first agent's moves that kept the value, where a mistake was possible."""
        return self.scores[0].overall.accuracy

    def __str__(self) -> str:
        return (
            f"{self.wins} won, {self.draws} drawn, {self.losses} lost; "
            f"{self.kept:.1%} of its moves kept the value, and {self.scores[1].overall.accuracy:.1%} of the other's"
        )


class _Entrant:
    def __init__(self, agent: Agent | Level, tables: Tablebase, rules: Rules) -> None:
        self._agent = Player(agent, tables) if isinstance(agent, str | int) else agent
        self.bots = seat_bots(agent, rules) if isinstance(agent, tuple | OpenSpielBot) else {}
        self.trials: list[Trial] = []

    def can_play(self, colour: Colour) -> bool:
        return not self.bots or colour in self.bots

    def seated(self, colour: Colour, seed: int) -> Callable[[Game], MoveLike]:
        agent = self._agent
        if isinstance(agent, tuple | OpenSpielBot):
            return self.bots[colour]
        if isinstance(agent, Player):
            # With one seed for all games, two levels would play the same game again and again.
            return replace(agent, seed=(seed + (agent.seed or 0)) % 2**64)
        return lambda game: agent(game.position)


def _play(seats: dict[Colour, _Entrant], tables: Tablebase, rules: Rules, seed: int) -> Game:
    most_plies = None
    if any(entrant.bots for entrant in seats.values()):
        from .openspiel import MOST_PLIES

        most_plies = MOST_PLIES
    movers = {colour: entrant.seated(colour, seed) for colour, entrant in seats.items()}
    game = Game(rules=rules)
    while not game.ending and len(game.history) != most_plies:
        position = game.position
        move = position.move(movers[position.turn](game))
        optimal = tables.optimal_moves(position)
        chance = len(optimal) / len(position.moves())
        if chance < 1:
            seats[position.turn].trials.append(Trial(position.phase, True, move in optimal, chance))
        game.play(move)
    return game


def match(
    first: Agent | Level,
    second: Agent | Level,
    tables: Tablebase | None = None,
    *,
    games: int = 20,
    seed: int = 0,
    **rules: Unpack[RuleKeywords],
) -> Match:
    """Plays so many `games`, with the `first` agent as White in the first, and colours alternating.

    An agent is a level, a Player, one of OpenSpiel's bots, or a function from a Position to a whole move. An illegal
    move raises MoveError.
    """
    if games < 1:
        raise ValueError("games must be at least 1")
    tables = tables or Tablebase()
    chosen = Rules(**rules)
    one = _Entrant(first, tables, chosen)
    other = _Entrant(second, tables, chosen)
    orders = [(own, others) for own, others in (COLOURS, COLOURS[::-1]) if one.can_play(own) and other.can_play(others)]
    if not orders:
        raise ValueError("both bots were made for the same player")
    played = []
    winners = []
    for number in range(games):
        own, others = orders[number % len(orders)]
        game = _play({own: one, others: other}, tables, chosen, seed * games + number)
        played.append(game)
        winners.append(None if game.winner is None else game.winner == own)
    scores = (Score._of(one.trials), Score._of(other.trials))
    return Match(winners.count(True), winners.count(None), winners.count(False), scores, played)
