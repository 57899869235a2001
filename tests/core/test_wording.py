import pytest
from django.template import Context, Template
from django.utils import translation

from core.wording import listed, rounded, signed


@pytest.mark.parametrize(("language", "text"), [("en", "A, B, 3"), ("bn", "A, B, 3"), ("ur", "A، B، 3")])
def test_a_list_has_the_comma_of_the_readers_language(language, text):
    with translation.override(language):
        assert listed(["A", "B", 3]) == text


@pytest.mark.parametrize(
    ("number", "places", "plain", "with_sign"),
    [
        (-0.04, 1, "0.0", "0.0"),
        (0.04, 1, "0.0", "0.0"),
        (-0.0, 1, "0.0", "0.0"),
        (-0.4, 0, "0", "0"),
        (-0.06, 1, "−0.1", "−0.1"),
        (12, 0, "12", "+12"),
    ],
)
def test_a_number_that_rounds_to_zero_has_no_sign(number, places, plain, with_sign):
    assert (rounded(number, places), signed(number, places)) == (plain, with_sign)


def test_the_filters_write_the_readers_decimal_mark_and_keep_names_as_text():
    page = Template("{% load wording %}{{ names|listed }} {{ gain|signed:1 }} {{ gain|rounded }}")
    with translation.override("es"):
        assert page.render(Context({"names": ["<b>", "Ana"], "gain": 1.26})) == "&lt;b&gt;, Ana +1,3 1"
