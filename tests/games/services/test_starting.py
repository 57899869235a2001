from dataclasses import replace

import pytest

from games import origins
from games.computers.levels import choose
from games.engine.rules import CLASSIC
from games.engine.state import from_text
from games.services import actions, audit, setups
from games.services.loading import load
from games.services.setups import Computer, Person, Setup
from games.services.starting import new_dice, start, start_once
from lobby.models import RatingChange
from tests.games.playing import once_both_have_rolled, play_to_the_end, refused, roll

SEED = bytes(range(32))


def three_people(*users, **more):
    seats = [Person(user) for user in users]
    return start(Setup(origins.QUICK, CLASSIC, seats, 2, turn_seconds=15, shared_dice=new_dice(SEED), **more))


def test_each_computer_plays_at_its_own_level(owner):
    seats = [Person(owner), Computer("easy"), Computer("standard")]
    table = play_to_the_end(start(Setup(origins.QUICK, CLASSIC, seats, shared_dice=new_dice(SEED))).game.id)
    for seat, level, other in [(1, "easy", "standard"), (2, "standard", "easy")]:
        steps = [(from_text(CLASSIC, step.before), step) for step in table.steps().filter(seat=seat)]
        assert all(step.token == choose(level, state, step.die) for state, step in steps)
        assert any(step.token != choose(other, state, step.die) for state, step in steps)


def test_rules_that_differ_from_classic_are_stored_with_their_options(owner):
    setup = replace(
        setups.against_computers(owner, "one-opponent"), rules=replace(CLASSIC, stacks="blockade")
    )
    table = play_to_the_end(start(setup).game.id)
    assert (table.game.rules, load(table.game.id).state.rules.stacks) == ("house", "blockade")
    assert audit.fault(table) == ""


def test_the_clock_runs_for_the_seconds_that_the_game_was_given(owner, other, stranger):
    game = three_people(owner, other, stranger).game
    assert round((game.acts_at - game.created_at).total_seconds() / 5) == 3


def test_one_of_three_people_who_resigns_hands_the_seat_to_a_computer(owner, other, stranger):
    game_id = once_both_have_rolled(three_people(owner, other, stranger)).game.id
    table = actions.resign(game_id, other)
    assert (table.game.ending, [seat.left for seat in load(game_id).seats]) == ("", [False, True, False])
    with refused(403, "not_your_seat"):
        actions.resign(game_id, other)
    table = play_to_the_end(game_id)
    assert (table.game.ending, table.seats[1].result, audit.fault(table)) == ("home", "lost", "")


@pytest.mark.parametrize(("rated", "changes"), [(True, 3), (False, 0)])
def test_a_game_is_rated_only_if_it_says_so(owner, other, stranger, rated, changes):
    play_to_the_end(three_people(owner, other, stranger, rated=rated).game.id)
    assert RatingChange.objects.count() == changes


def test_the_same_setup_finds_its_game_again_until_someone_plays_in_it(owner):
    setup = setups.local(owner, names=["Tom"])
    first = start_once(owner, setup)
    assert start_once(owner, setup).game == first.game
    roll(first, die=1)
    second = start_once(owner, setup).game
    assert len({first.game, second, start_once(owner, setups.local(owner, names=["Tim"])).game}) == 3
