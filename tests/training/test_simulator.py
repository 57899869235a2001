from games.computers.master.positions import PASS
from games.engine.rules import DUEL
from games.engine.turns import FACES, choices, play
from tests.games.computers.samples import every_size, sample
from training.simulator import expand, pack


@every_size
def test_the_simulator_plays_every_move_of_every_face_as_the_engine_does(size):
    rules, seats, tokens = size
    states = [outcome.before for outcome in sample(size, 12 if rules is DUEL else 3)]
    after, moved, won, first = expand(pack(states), seats, tokens, rules is DUEL)

    rolls = [
        [play(state, die, token) for token in choices(state, die) or [None]]
        for state in states
        for die in FACES
    ]
    outcomes = [outcome for roll in rolls for outcome in roll]
    assert (first[1:] - first[:-1]).tolist() == [len(roll) for roll in rolls]
    assert moved.tolist() == [PASS if outcome.token is None else outcome.token for outcome in outcomes]
    assert won.tolist() == [outcome.after.winner is not None for outcome in outcomes]
    assert (after == pack([outcome.after for outcome in outcomes])).all()
