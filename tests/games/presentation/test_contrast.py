import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from games.colours import COLOURS

CSS = Path(finders.find("games/board.css")).read_text()


def declared(selector, name):
    return re.search(rf"^{re.escape(selector)} {{[^}}]*?{name}: (#\w+)", CSS, re.MULTILINE)[1]


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    channels = [byte / 255 for byte in bytes.fromhex(digits)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("colour", [f".{colour}" for colour in COLOURS])
def test_the_die_the_markers_and_the_numbers_stand_out_on_every_colour(colour):
    ground = declared(colour, "--c")
    pens, papers = (re.findall(r"#\w+", re.search(rf"{name}: .*", CSS)[0]) for name in ("--pen", "--paper"))
    assert len(pens) == 4
    # A ring and a token have the look's pen and its paper. A landing mark is soft, except in high contrast.
    for two_tones in [
        (declared(".die-body", "fill"), declared(".die-body", "stroke")),
        *zip(pens, papers, strict=True),
        *((declared(colour, "--soft"), pen) for pen in pens[:2]),
    ]:
        assert max(contrast(ground, tone) for tone in two_tones) >= 3
    assert contrast(declared(".pips", "stroke"), declared(".die-body", "fill")) >= 7
    assert contrast(ground, declared(colour, "--on")) >= 4.5


def test_each_colour_has_a_shape_of_its_own():
    shapes = dict(re.findall(r'id="shape-(\w+)"([^>]*)', render_to_string("games/_shapes.html")))
    assert list(shapes) == list(COLOURS)
    assert len(set(shapes.values())) == len(COLOURS)


@pytest.mark.parametrize("other", [".red", ".gold", ".green"])
def test_orange_differs_in_lightness_from_the_colours_that_it_could_be_taken_for(other):
    assert contrast(declared(".orange", "--c"), declared(other, "--c")) >= 1.5
