"""Levels, hints and reviews."""

import json
import pickle
from xml.etree import ElementTree

import pytest
from support import play_randomly, python

import konane
from konane import Coach, Move, Opponent, Position, Record

# White wins 4x4, but not by a3.
THROWN_AWAY = Record(Position(size=4).after("b3").after("a3"), white="<b>&")


def test_a_hint_gives_a_proof_or_a_chance():
    position = Position("xo.o x")
    hint = konane.hint(position)
    assert (hint.best, hint.winner, hint.chance) == (Move("a1-c1"), "o", 0)
    assert (hint.line, hint.moves_left) == ([Move("a1-c1"), Move("d1-b1")], {"x": 1, "o": 0})
    assert "o wins with best play" in str(hint)
    assert konane.hint(position.after("a1-c1").after("d1-b1")).best is None

    guess = konane.hint(Position(size=10), nodes=500)
    assert guess.winner is None
    assert 0 < guess.chance < 1
    assert guess == konane.hint(Position(size=10), nodes=500) == pickle.loads(pickle.dumps(guess))


def test_every_move_is_rated_as_the_solver_says():
    position = Position(size=4).after("b3")
    ranking = Coach().rate_moves(position)
    assert sorted(rated.move for rated in ranking) == position.legal_moves()
    assert (ranking[0].verdict, ranking[-1].verdict) == ("best", "blunder")
    for rated in ranking:
        assert (rated.ply, rated.winner_after) == (2, konane.solve(position.after(rated.move)).winner)


def test_a_review_finds_the_turning_point():
    review = konane.review(THROWN_AWAY)
    blunder = review.moves[1]
    assert review.turning_point == blunder.ply == 2
    assert (blunder.move, blunder.verdict, blunder.change) == (Move("a3"), "blunder", -1)
    assert review.chances == [0, 0, 1]
    assert review == konane.review(THROWN_AWAY.position)
    assert ElementTree.fromstring(review._repr_svg_())[0].text.endswith("o (<b>&)")
    assert konane.review(Position(size=4)).turning_point is None


def test_a_review_is_the_commands():
    game = Record(play_randomly(Position(size=9), 12))
    review = konane.review(game, nodes=300)
    command = ("-m", "konane", "review", "--file", "-", "--nodes", 300)
    assert python(*command, input=str(game), encoding="utf-8").stdout == f"{review}\n"
    printed = json.loads(python(*command, "--json", input=str(game)).stdout)["moves"]
    for rated, fields in zip(review.moves, printed, strict=True):
        assert (rated.ply, str(rated.best), rated.verdict) == (
            fields["ply"],
            fields["best"],
            fields["verdict"],
        )
        assert rated.chance_after == pytest.approx(fields["chance_after"], abs=0.001)


def play(black, white, size):
    position = Position(size=size)
    while move := (black if position.turn == "x" else white).choose_move(position):
        position.play(move)
    return position


def test_an_opponent_plays_at_a_level():
    game = play(Opponent("medium", seed=1), Opponent(1, seed=1), 8)
    assert game.winner == "x"
    assert game.history == play(Opponent(5, seed=1), Opponent("E:level=1", seed=1), 8).history
    assert game.history != play(Opponent(5, seed=2), Opponent(1, seed=2), 8).history


def test_a_proof_is_a_book(tmp_path):
    path = tmp_path / "5x5.proof"
    python("-m", "konane", "solve", "--size", 5, "--proof", path)
    for seed in range(5):
        assert play(Opponent(f"E:level=1,book={path}", seed=seed), Opponent("A:6"), 5).winner == "x"
    with pytest.warns(UserWarning, match="it is for 5x5"):
        Opponent(f"easy,book={path}").choose_move(Position())

    position = play_randomly(Position(size=7), 22)
    path = tmp_path / "ending.proof"
    python("-m", "konane", "solve", "--position", position, "--proof", path)
    assert Coach(nodes=1).hint(position).winner is None
    assert Coach(nodes=1, book=path).hint(position).winner == konane.solve(position).winner


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Opponent(11), ValueError, "from 1 to 10"),
        (lambda: Opponent("expert"), ValueError, "easy, medium, hard"),
        (lambda: Opponent(2.5), TypeError, "a level or a name"),
        (lambda: Opponent("easy", seed=-1), ValueError, "seed"),
        (lambda: Coach(nodes=0), ValueError, "nodes"),
        (lambda: Coach(book="missing.proof"), FileNotFoundError, "missing.proof"),
        (lambda: Coach(book=__file__), ValueError, "not a proof"),
        (lambda: konane.review("game.txt"), TypeError, "Record.load"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_the_perfect_player_has_its_books_and_the_solver():
    assert Opponent("perfect").choose_move(Position(size=7)) == Move("d4")
    assert play(Opponent("A:4"), Opponent("perfect"), 4).winner == "o"
