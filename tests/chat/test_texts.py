import random

import pytest

from chat import texts
from core.refusals import Malformed


def links_in(text):
    return [piece for piece, is_link in texts.pieces(text) if is_link]


@pytest.mark.parametrize(
    "text",
    [
        "آٹھ بجے؟ 8 pm",
        "می\u200cخواهم",
        "क्\u200dष आठ बजे?",
        "👨\u200d👩\u200d👧 ❤️",
        "\U0001fadf",
        "two  spaces\n\tand a line",
        "\u202egnp.exe",
        "😀" * 500,
    ],
    ids=range(8),
)
def test_text_in_any_script_is_kept_as_typed(text):
    assert texts.clean(text) == text


def test_a_line_break_of_any_kind_is_one_character():
    assert texts.clean(" a\r\nb\rc\u2028d\x0be\n") == "a\nb\nc\nd\ne"
    assert len(texts.clean("a\r\n" * 249 + "ab")) == 500


@pytest.mark.parametrize(
    "text",
    ["", " \n\t", "\u200b\u202e", "\u3164", "a" * 501, "a\0b", "a\x1b[31m", "a\x7f", "a\ud800"],
    ids=range(9),
)
def test_what_is_blank_too_long_or_not_text_is_refused(text):
    with pytest.raises(Malformed):
        texts.clean(text)


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("Call: https://meet.example.com/a-b?x=1&copy=2&y#z.", "https://meet.example.com/a-b?x=1&copy=2&y#z"),
        ("(see HTTP://example.com/a_(b))!", "HTTP://example.com/a_(b)"),
        ("http://192.168.1.5:8000/rooms/", "http://192.168.1.5:8000/rooms/"),
        ("यहाँ https://hi.example.org/लूडो। आओ", "https://hi.example.org/लूडो"),
        ("یہاں\u200fhttps://example.com/a\u202egpj۔", "https://example.com/a"),
        ('https://example.com/"onclick="x', "https://example.com/"),
        ("https://example.com\\@other.example", "https://example.com"),
    ],
    ids=range(7),
)
def test_a_link_is_found_whole_and_without_the_sentences_punctuation(text, link):
    assert links_in(text) == [link]


def test_nothing_else_is_a_link():
    others = (
        "javascript:alert(1) data:text/html,x ftp://example.com //example.com www.example.com a@example.com"
    )
    near = "http:// https://... http://[ xhttp://example.com httpſ://example.com https://bank.example@other.example"
    assert links_in(f"{others} {near}") == []


def test_the_pieces_are_always_the_whole_text():
    chance, bits = random.Random(1), ["http://", "https://", "a.example", *"/()[].,:@?#% \n<\"'℀\u202e।"]
    links = 0
    for _text in range(3000):
        text = "".join(chance.choices(bits, [6, 6, 12] + [1] * (len(bits) - 3), k=8))
        assert "".join(piece for piece, _is_link in texts.pieces(text)) == text
        links += len(links_in(text))
    assert links > 100
