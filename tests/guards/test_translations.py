"""Everything that a player reads is in every language of the site. When these fail, run bin/messages."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import allauth
import django
import polib
import pytest
import rest_framework
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from ludo_site import locale_extras
from ludo_site.locale.gather import LEFT_OUT
from tests import starting
from tests.games.playing import rig, roll
from tests.live import ROOT
from tests.parts import draw

LOCALE = ROOT / "ludo_site/locale"
LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]
# Placeholders, the countdown's {time}, the dice check's lone #, and HTML tags.
MARKS = re.compile(r"%(?:\(\w+\))?[.\d]*[a-z%]|\{\w+\}|(?<= )#(?= )|<[^>]+>")
each_language = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(autouse=True)
def _back_to_english():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


def catalogue(language, locale=LOCALE):
    return polib.pofile(locale / language / "LC_MESSAGES/django.po")


def forms(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def texts(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural): forms(entry) for entry in entries}


def marked_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
        if re.fullmatch(r"_|n?gettext(_lazy)?", name) and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value


def switch(client, language):
    client.post(reverse("set_language"), {"language": language, "next": "/"})


def test_the_catalogues_hold_exactly_the_texts_of_the_source(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("needs gettext: install it (apt install gettext)")
    fresh = shutil.copytree(LOCALE, tmp_path / "locale")
    gather = f"import pathlib, ludo_site.locale.gather as g; g.gather(pathlib.Path({str(fresh)!r}))"
    subprocess.run([sys.executable, "-c", gather], cwd=ROOT, check=True)
    for language in LANGUAGES:
        assert set(texts(catalogue(language))) == set(texts(catalogue(language, fresh)))


def test_no_text_hides_from_gettext_as_in_an_f_string():
    packages = [path.parent for path in ROOT.glob("*/__init__.py") if path.parent.name not in LEFT_OUT]
    sources = [path for package in packages for path in package.rglob("*.py")]
    marked = {text for path in sources for text in marked_in(path)}
    assert "Your turn" in marked
    assert marked - {entry.msgid for entry in catalogue(LANGUAGES[0])} == set()


def test_the_borrowed_texts_are_still_worded_as_their_libraries_word_them():
    homes = [Path(django.__file__).parent / part for part in ("conf", "contrib/auth")]
    homes.append(Path(allauth.__file__).parent)
    theirs = {entry.msgid for home in homes for entry in catalogue("en", home / "locale")}
    # DRF ships no catalogue that has all of its texts.
    theirs |= {text for path in Path(rest_framework.__file__).parent.glob("*.py") for text in marked_in(path)}
    assert set(marked_in(Path(locale_extras.__file__))) <= theirs


@each_language
def test_every_text_is_translated_and_the_catalogue_says_by_what(language):
    entries = catalogue(language)
    assert [entry.msgid for entry in entries if not entry.translated()] == []
    assert entries.metadata["Last-Translator"] == "model-translated"


@each_language
def test_a_translation_keeps_its_placeholders_and_tags(language):
    for entry in catalogue(language):
        for english, translated in zip([entry.msgid, entry.msgid_plural], forms(entry), strict=False):
            assert sorted(MARKS.findall(translated)) == sorted(MARKS.findall(english)), english
            # Translations are trusted as HTML, and many stand inside attributes.
            assert not set('"<>') & set(MARKS.sub("", translated)), english


def test_urdu_isolates_each_name_so_that_its_letters_cannot_reorder_the_sentence():
    bare = re.compile("(?<!\u2068)(?<!<bdi>)%\\((?:names?|other|email)\\)s")
    assert [entry.msgid for entry in catalogue("ur") if any(map(bare.search, forms(entry)))] == []


@each_language
def test_the_compiled_catalogue_matches_its_source(language):
    compiled = polib.mofile(str(LOCALE / language / "LC_MESSAGES/django.mo"))
    assert texts(compiled) == texts(catalogue(language))


@pytest.mark.parametrize(
    ("language", "heading", "note"),
    [
        ("es", "Contra la máquina", "un modelo de lenguaje"),
        ("hi", "कंप्यूटर के साथ", "एक भाषा मॉडल"),
        ("bn", "কম্পিউটারের বিরুদ্ধে", "একটি ভাষা মডেল"),
        ("ur", "کمپیوٹر کے خلاف", "ایک لینگویج ماڈل"),
    ],
)
def test_the_switch_changes_the_page_and_says_that_a_model_translated_it(client, db, language, heading, note):
    switch(client, language)
    page = client.get("/play/").text
    assert f'<html lang="{language}" dir="{"rtl" if language == "ur" else "ltr"}"' in page
    assert heading in page
    assert note in page
    switch(client, "en")
    page = client.get("/play/").text
    assert "Against the computer" in page
    assert "language model" not in page


@pytest.mark.parametrize(
    ("language", "prompt"),
    [
        ("es", "Te toca: elige ficha"),
        ("hi", "आपकी बारी: गोटी चुनें"),
        ("bn", "আপনার পালা: গুটি বাছুন"),
        ("ur", "آپ کی باری: گوٹی چنیں"),
    ],
)
def test_the_board_follows_the_switch_and_keeps_its_decimal_points(client, owner, language, prompt):
    table = starting.against_computers(owner, "classic")
    table = roll(rig(table, 6, 1, position="1,9,20,33/2,10,21,34/3,11,22,35/4,12,23,36 0 0"))
    client.force_login(owner)

    def numbers_in_attributes(fragment):
        # Whether a name is squeezed into its yard rightly depends on the language.
        return re.findall(r'(?<!textLength)="([-\d., ]+|translate\([^"]+)"', fragment)

    english = draw(client, "board", table.game.id).text
    switch(client, language)
    fragment = draw(client, "board", table.game.id).text
    assert prompt in fragment
    assert numbers_in_attributes(fragment) == numbers_in_attributes(english) != []


@pytest.mark.parametrize(("language", "complaint"), [("es", "es muy corta"), ("hi", "बहुत छोटा है")])
def test_a_librarys_complaint_is_translated_too(client, db, language, complaint):
    switch(client, language)
    form = {"username": "dara", "password1": "x7!", "password2": "x7!"}
    assert complaint in client.post("/accounts/signup/", form).text
