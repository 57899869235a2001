from datetime import timedelta

from django.contrib.sessions.models import Session
from django.forms import model_to_dict
from django.utils import timezone

from accounts.backends import NameOrEmailBackend
from accounts.models import User
from games.models import Game, Step
from games.services.loading import load
from tests.games.playing import once_both_have_rolled, take_turn


def typed(instance):
    return [(type(value), value) for value in model_to_dict(instance).values()]


def test_what_plain_sql_writes_and_reads_is_what_the_orm_reads(duel, owner):
    written = once_both_have_rolled(duel)
    while not written.new_steps:
        written = take_turn(duel.game.id)
    read, stored = load(duel.game.id), Game.objects.get()
    assert typed(read.game) == typed(stored) == typed(written.game)
    assert read.game.dice.reveal_at == stored.dice.reveal_at
    assert [*map(typed, read.seats)] == [*map(typed, stored.seats.order_by("index"))]
    assert [*map(typed, read.steps_since(-1))] == [*map(typed, Step.objects.order_by("number"))]
    assert read.steps_since(-1)[-1].created_at == written.new_steps[-1].created_at
    assert typed(NameOrEmailBackend().get_user(owner.pk)) == typed(User.objects.get(pk=owner.pk))


def test_a_session_that_has_expired_signs_nobody_in(client, owner):
    client.force_login(owner)
    assert client.get("/").wsgi_request.user == owner
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert client.get("/").wsgi_request.user.is_anonymous
