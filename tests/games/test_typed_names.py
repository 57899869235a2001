import pytest

from games.typed_names import NAME_LENGTH, clean, told_apart


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Sam", "Sam"),
        ("Sam", "SAM"),
        ("Sam", "S\u200bam\u200e"),
        ("Sam", "Sam\u3164"),
        ("Sam", "Ｓａｍ"),
        ("Sam", "S\u0430m"),
        ("Sam", "Sarn"),
        ("Ali", "AIi"),
        ("Mary Ann", "Maryann"),
        ("José", "Jose\u0301"),
        ("O'Neil", "O’Neil"),
        ("عل\u06cc", "عل\u064a"),
        ("राम 1", "राम १"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_a_name_that_looks_like_an_earlier_one_gets_a_number(first, second):
    assert told_apart([first, second]) == [first, f"{second} 2"]


def test_names_that_differ_stay_as_they_are():
    names = ["Sam", "Sam 2", "Samir", "José", "Jose", "राम", "रमा", "রাম", "Саша", "Маша", "🙂", "🙃"]
    assert told_apart(names) == names


def test_someone_who_comes_later_renames_nobody():
    names = ["Sam", "Sam 3", "Sam", "Sam 2", "Sam"]
    given = ["Sam", "Sam 3", "Sam 2", "Sam 2 2", "Sam 4"]
    for people in range(len(names) + 1):
        assert told_apart(names[:people]) == given[:people]


def test_a_long_name_makes_room_for_its_number():
    given = told_apart(["a" * NAME_LENGTH] * 12)
    assert (given[1], given[11]) == ("a" * 18 + " 2", "a" * 17 + " 12")


def test_a_long_name_is_not_cut_inside_a_conjunct():
    assert told_apart(["ক" * 16 + "ক্ষী"] * 2)[1] == "ক" * 16 + " 2"


def test_a_name_of_blank_letters_is_no_name():
    assert clean("\u3164\u2800\ufe0f") == ""
