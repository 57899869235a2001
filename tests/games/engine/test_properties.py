from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import verify
from games.engine.board import is_exposed, square
from games.engine.record import replay, to_json
from games.engine.state import from_text, to_text
from tests.games.engine.playouts import SIZES, playout, read_back, record_of


def any_game(test):
    seeded = settings(derandomize=True, max_examples=25, deadline=None, database=None)
    return seeded(given(size=st.sampled_from(SIZES), seed=st.binary(min_size=32, max_size=32))(test))


@any_game
def test_tokens_are_conserved_and_rivals_share_only_safe_squares(size, seed):
    _, seats, tokens = size
    for outcome in playout(*size, seed):
        state = outcome.after
        assert [len(seat) for seat in state.tokens] == [tokens] * seats
        owners = {}
        for corner, seat in zip(state.corners, state.tokens, strict=True):
            assert all(-1 <= progress <= 56 for progress in seat)
            for progress in filter(is_exposed, seat):
                assert owners.setdefault(square(corner, progress), corner) == corner


@any_game
def test_every_game_ends_with_just_one_seat_home(size, seed):
    end = playout(*size, seed)[-1].after
    assert [seat for seat, tokens in enumerate(end.tokens) if set(tokens) == {56}] == [end.winner]


@any_game
def test_a_record_survives_json_and_replays_to_the_same_positions(size, seed):
    outcomes = playout(*size, seed)
    record = read_back(to_json(record_of(outcomes, seed)))
    verify.check(record)
    assert list(replay(record)) == outcomes


@any_game
def test_every_position_survives_its_notation(size, seed):
    for outcome in playout(*size, seed):
        assert from_text(size[0], to_text(outcome.after)) == outcome.after


@any_game
def test_who_gets_each_roll_does_not_depend_on_the_moves(size, seed):
    for one, other in zip(playout(*size, seed, mover=1), playout(*size, seed, mover=2), strict=False):
        assert (one.seat, one.die) == (other.seat, other.die)
