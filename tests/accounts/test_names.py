import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts import names, validators
from accounts.models import User
from tests.accounts.signing import sign_up


@pytest.fixture
def alice(db):
    return User.objects.create_user("alice")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ALICE", "is taken"),
        ("aIice", "looks too much like alice"),
        ("a1ice", "looks too much like alice"),
        ("аlice", "letters A to Z"),
        ("ａlice", "letters A to Z"),
        ("<b>bo</b>", "letters A to Z"),
        ("two words", "letters A to Z"),
        ("_bo", "start with a letter"),
        ("nul\0", "Null characters"),
        ("bo", "3 to 20"),
        ("b" * 21, "20 characters"),
        *[(word, "reserved") for word in ("admin", "Adm1n", "ad_min", "computer", "G0ld", "violet", "guest")],
        ("Guest-1023", "reserved"),
        ("player_7", "reserved"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(client, alice, name, reason):
    response = sign_up(client, name)
    assert reason in response.context["form"].errors["username"][0]
    assert "<b>bo" not in response.text
    assert User.objects.count() == 1


@pytest.mark.parametrize("name", ["Bob", "alice2", "goldie", "player1", "7-up_", "b" * 20])
def test_a_good_name_is_kept_as_typed(client, alice, name):
    sign_up(client, f" {name} ")
    assert get_user(client).username == name


def test_the_database_itself_refuses_a_look_alike(alice, owner):
    with pytest.raises(IntegrityError):
        User.objects.filter(pk=owner.pk).update(username="AIice")


def test_python_and_the_database_agree_on_what_looks_alike(db):
    for name in ["Il1i", "O0o", "RNrnm", "rrnn", "vvvW", "a-b_c"]:
        User.objects.create_user(name)
        assert User.objects.get(username=name).name_key == names.key(name)


def test_losing_a_race_for_a_name_is_an_error_on_the_form(client, alice, monkeypatch):
    monkeypatch.setattr(validators, "validate_free_name", lambda name: None)
    assert "That name is taken." in sign_up(client, "aIice").text


@pytest.mark.parametrize(("name", "reason"), [("aIice", "already taken"), ("é!é", "letters A to Z")])
def test_createsuperuser_keeps_to_the_same_names(alice, name, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("createsuperuser", "--noinput", "--username", name)


@pytest.mark.parametrize(("more", "email"), [([], ""), (["--email", "Op@Example.com"], "op@example.com")])
def test_the_operator_may_be_admin_with_or_without_an_email(db, more, email):
    call_command("createsuperuser", "--noinput", "--username", "admin", *more)
    assert User.objects.get(username="admin", is_superuser=True).email == email
