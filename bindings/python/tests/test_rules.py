"""Rules, positions, moves, games and records: all that needs no tables."""

import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import merels
from merels import Game, Move, Position, Rules

MILL = "a7 a1 d7 d1 g7xa1"
SHUFFLE = "W../W.W/W../....../B../B.B/B.. w 0 0", "a7-d7 a1-d1 d7-a7 d1-a1 " * 2


def test_rules_come_from_names_words_and_keywords():
    assert Rules("lasker") == Rules(lasker=True) == Rules("ten men with flying (Lasker morris)")
    assert Rules(Rules("six"), flying=True) == Rules(men=np.int64(6), flying=np.True_)
    handicap = Rules(men="9v8", from_mills="never", clock_limit=50)
    assert (handicap.men, handicap.black_men, handicap.from_mills, handicap.clock_limit) == (9, 8, "never", 50)
    assert (Rules().points[:4], Rules().action_count, Rules(men=6).action_count) == (["a7", "d7", "g7", "b6"], 600, 272)


def test_a_position_has_its_moves_and_never_changes():
    start = Position.start(men=6)
    after = start.play("c4")
    assert (len(start.moves()), len(after.moves())) == (16, 15)
    assert (str(after), after.turn, after.hands, after.board[4]) == (".../.W./..../.../... b 5 6", "black", (6, 5), -1)
    assert after == start.play(Move("C4", board=6)) == start.play(4) == Position(str(after))
    assert after == Position.from_arrays(np.array(after.board, np.int8), np.array(after.hands, np.uint8))


def test_a_capture_is_an_action_of_its_own():
    position = Game(moves="a7 a1 d7 d1").position
    mill = position.move((2, 21))
    assert (str(mill), mill.origin, mill.target, mill.capture, mill.actions) == ("g7xa1", None, "g7", "a1", (2, 21))
    assert position.actions(after=2) == [21, 22]
    assert position.actions(after=3) == []
    with pytest.raises(merels.MoveError, match="a capture is owed"):
        position.play(2)


def test_each_capture_of_a_double_mill_is_an_action():
    position = Game(moves="d7 b2 g7 d2 a4 d1 a1 g1", double_mills="each").position
    assert position.actions(after=0) == [18, 19, 22, 23]
    assert position.actions(after=(0, 19)) == [18, 22, 23]
    mills = position.move((0, 19, 18))
    assert (sorted(mills.captures), mills) == (["b2", "d2"], Move("a7xb2xd2"))


def test_a_position_carries_its_ban():
    position = Game("WWW/W.W/.../....../BB./B.B/B.. w 0 0", "d7-d6xd3 a1-a4", rules="morabaraba").position
    way_back = Move("d6-d7", board=12).actions[0]
    assert position.bans == (way_back, -1)
    assert way_back not in position.actions()
    assert pickle.loads(pickle.dumps(position)) == position
    with pytest.raises(merels.PositionError, match="ban"):
        merels.to_arrays([position])


def test_a_guess_at_the_rules_is_a_warning():
    with pytest.warns(UserWarning, match="twelve men"):
        assert Position.parse("WWW/WW./WW./WWW.../.../BBB/... w 0 0").rules == Rules(men=12)


def test_a_game_ends_by_repetition_and_takes_moves_back():
    game = Game(*SHUFFLE)
    assert (game.result, game.winner, game.moves()) == ("1/2-1/2", None, [])
    with pytest.raises(merels.MoveError, match="three times"):
        game.play("a7-d7")
    assert (str(game.undo()), game.result, len(game.history), len(game.positions)) == ("d1-a1", "*", 7, 8)
    with pytest.raises(merels.MoveError, match="ply 2, d2: the point d2 is taken"):
        Game(moves="d2 d2")


@pytest.mark.parametrize(
    "thing",
    [
        Rules(men="5v4", board=9, lasker=True),
        Move("b4-c4xa1", board=6),
        Position.start(men=12, full_board="loss").play("a7"),
        Game(SHUFFLE[0], SHUFFLE[1] + "a7-d7", play_on=True),
    ],
    ids=lambda thing: type(thing).__name__,
)
def test_things_survive_pickling_and_copying(thing):
    assert pickle.loads(pickle.dumps(thing)) == copy.deepcopy(thing) == thing


def test_a_position_draws_itself():
    svg = ElementTree.fromstring(Game(moves=MILL).position._repr_svg_())
    men = [circle.get("fill") for circle in svg.iter("{http://www.w3.org/2000/svg}circle") if circle.get("r") == "16"]
    assert (len(men), men.count("#fff")) == (4, 3)


def test_records_are_read_however_they_were_saved(tmp_path):
    game = Game(moves=MILL)
    pgn = game.pgn(White="Zoë")
    path = tmp_path / "games.pgn"
    path.write_text(f"{pgn}\n{pgn}", encoding="utf-16", newline="\r\n")
    records = [*merels.read_records(path), *merels.parse_records(pgn), *merels.parse_records(pgn.encode("utf-8-sig"))]
    assert [(record.game, record.tags["White"], record.pgn()) for record in records] == [(game, "Zoë", pgn)] * 4
    assert next(merels.parse_records("4 19", notation="openspiel")).game == Game(moves="d6 d2")
    with pytest.raises(FileNotFoundError, match="nothing"):
        merels.read_records(tmp_path / "nothing")


def test_a_faulty_record_never_passes_for_a_whole_one():
    text = '[Event "a"]\n1. d2 d6 2. d2 f4 *\n\n[Event "b"]\n1. d2 d6 *\n'
    records = merels.parse_records(text)
    with pytest.raises(merels.RecordError, match="ply 3"):
        next(records)
    assert next(records).tags["Event"] == "b"
    faulty = next(merels.parse_records(text, strict=False))
    assert (len(faulty.game.history), "ply 3" in faulty.error) == (2, True)
