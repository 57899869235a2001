import pytest
from django.db import transaction

from accounts.alerts import queueing
from accounts.alerts.queueing import Kind, Text
from accounts.models import Alert, AlertSettings, User
from tests.accounts.devices import alert, give_device


def waiting(*fields):
    return sorted(Alert.objects.values_list(*fields, flat=len(fields) == 1))


def test_an_alert_is_in_the_chosen_language_or_else_in_each_browsers(owner, other):
    for person in (owner, other):
        give_device(person, "es")
        give_device(person, "en")
    User.objects.filter(pk=other.pk).update(language="es")
    alert(owner, other)
    assert waiting("user", "title") == sorted(
        [(owner.pk, "Settings"), (owner.pk, "Ajustes"), (other.pk, "Ajustes"), (other.pk, "Ajustes")]
    )


def test_an_alert_replaces_only_that_persons_earlier_one_with_its_tag(owner, other):
    give_device(owner)
    give_device(other)
    alert(owner, other, text=lambda: Text("first"))
    alert(owner, text=lambda: Text("elsewhere"), tag="game:other")
    alert(owner, text=lambda: Text("second"))
    assert waiting("title") == ["elsewhere", "first", "second"]
    queueing.withdraw("game:abc", [owner.pk])
    assert waiting("title") == ["elsewhere", "first"]
    queueing.withdraw("game:abc")
    assert waiting("title") == ["elsewhere"]


def test_no_alert_is_kept_for_a_change_that_was_rolled_back(owner):
    give_device(owner)
    alert(owner, text=lambda: Text("before"))
    with transaction.atomic():
        alert(owner, text=lambda: Text("never"))
        transaction.set_rollback(True)
    assert waiting("title") == ["before"]


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_can_be_turned_off_or_on_and_only_chat_starts_off(owner, kind):
    give_device(owner)
    alert(owner, kind=kind)
    assert Alert.objects.exists() == (kind != Kind.CHAT)
    Alert.objects.all().delete()
    AlertSettings.objects.create(user=owner, **{kind.value: kind == Kind.CHAT})
    alert(owner, kind=kind)
    assert Alert.objects.exists() == (kind == Kind.CHAT)


def test_nothing_is_written_for_someone_who_cannot_be_reached(owner, other, django_assert_max_num_queries):
    give_device(other)
    User.objects.filter(pk=other.pk).update(is_active=False)
    with django_assert_max_num_queries(2):
        alert(owner, other, text=lambda: pytest.fail("Nobody needs the text."))


def test_a_long_text_is_cut_to_one_line(owner):
    give_device(owner)
    alert(owner, text=lambda: Text("a\r\nb", "ب" * 5000))
    assert waiting("title", "body") == [("a b", "ب" * 299 + "…")]
