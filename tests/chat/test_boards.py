"""Who gets a chat beside a board."""

from django.test import Client

from tests.accounts.signing import signed_in
from tests.lobby.sitting import start, table_of


def test_only_those_at_a_private_table_get_its_chat_and_its_files(owner, other, stranger):
    path = start(table_of(owner, other, seats=2)).game.get_absolute_url()
    page = signed_in(other).get(path).text
    assert 'id="chat-form"' in page
    assert page.count('data-opens="reactions"') == 1
    for watcher in [Client(), signed_in(stranger)]:
        assert "chat" not in watcher.get(path).text


def test_strangers_have_reactions_and_no_chat(duel, owner):
    page = signed_in(owner).get(duel.game.get_absolute_url()).text
    assert 'data-opens="reactions"' in page
    assert "chat" not in page
