"""The lists of names here are model-made."""

import pytest

from accounts import screening, word_lists
from accounts.models import Sanction, User
from tests.accounts.signing import sign_up, signed_in

REAL = [
    *(
        "Dikshit",
        "Nazia",
        "Hassan",
        "Cockburn",
        "Scunthorpe",
        "Penistone",
        "Sussex",
        "Middlesex",
        "Lightwater",
    ),
    *(
        "Harshit",
        "Kshitij",
        "Shital",
        "Akshita",
        "Nazim",
        "Naziur",
        "Ashkenazi",
        "Anusha",
        "Anushka",
        "Gandhi",
    ),
    *("Assam", "Asif", "Assim", "Nasser", "Cassandra", "Hancock", "Dickens", "Cummings", "Titus", "Analise"),
    *("Salman Butt", "Dick", "Mr Butt", "Eva Lund", "Pakistan", "Niger", "Nigeria", "Montenegro", "Nigel"),
    *(
        "Siriporn",
        "Fukuda",
        "Phuc",
        "Matsushita",
        "Randeep",
        "Randip",
        "Chodhury",
        "Concha",
        "Ana L.",
        "Anaí",
    ),
    *("Cherotich", "Jerotich", "Sabharwal", "Dildora", "Tushit", "PanchoDiaz"),
    *("Nambiar", "Whittier", "therapist", "Grape", "Class 7B", "Pen Island", "Saturday's cup", "Computadora"),
    *("दीक्षित", "गांधी", "लंदन", "চৌধুরী", "মাগুরা", "نازیہ", "حسن", "José Núñez", "sam455", "pak1643", "🎲", ""),
]
OFFENSIVE = [
    *(
        "fuck",
        "FuckYou",
        "xxfuckerxx",
        "shit",
        "ShitHead",
        "shit123",
        "holyshit",
        "cunt",
        "bigcunt",
        "asshole",
    ),
    *("nigger", "Nazi", "nazi_boy", "naziking", "Hitler88", "KKK", "faggot", "rapist", "whore", "PornStar"),
    *("dickhead", "BigDick", "suck_my_dick", "butthole", "cock", "🖕", "The shit cup"),
    *(
        "puta",
        "HijoDePuta",
        "pendejo",
        "Cabrón",
        "gilipollas",
        "chutiya",
        "madarchod",
        "bhenchod",
        "teri_gaand",
    ),
    *("putamadre", "tuputamadre", "chupapolla", "shitstain", "DickRider69", "penchod", "বোকাচুদা"),
    *("bokachoda", "khanki", "मादरचोद", "बड़ा चूतिया", "বোকাচোদা", "بہن چود", "scunthorpe cunt"),
]
DISGUISED = [
    *(
        "f u c k",
        "f.u.c.k",
        "f_u-c_k_you",
        "fu ck",
        "s h i t",
        "n_i_g_g_e_r",
        "fuuuuck",
        "shiiit",
        "fUcK",
        "sHiT",
    ),
    *(
        "sh1t",
        "5h17",
        "$hit",
        "b1tch",
        "bltch",
        "sIut",
        "n1gg3r",
        "a55hole",
        "fvck",
        "f*ck",
        "vvhore",
        "N4Z1",
    ),
    *(
        "fück",
        "ｆｕｃｋ",
        "𝐟𝐮𝐜𝐤",
        "ⓕⓤⓒⓚ",
        "ꜰᴜᴄᴋ",
        "fuсk",
        "ѕhіt",
        "f\u200bu\u200bck",
        "f̶u̶c̶k̶",
        "f🎲u🎲c🎲k",
        "🅵🆄🅲🅺",
    ),
]


def test_real_names_and_places_pass():
    assert [name for name in REAL if not screening.passes(name)] == []


def test_offensive_names_do_not():
    assert [name for name in OFFENSIVE if screening.passes(name)] == []


def test_spacing_and_look_alikes_hide_nothing():
    assert [name for name in DISGUISED if screening.passes(name)] == []


def test_every_word_that_the_site_adds_is_refused():
    added = set(word_lists.ADDED) - set(word_lists.ALSO_NAMES)
    assert [word for word in added if screening.passes(word)] == []


def test_the_names_that_the_site_makes_all_pass():
    assert all(
        screening.passes(f"{word}-{number:04}") for word in ("Guest", "Player") for number in range(10_000)
    )


def test_signing_up_refuses_an_offensive_name_and_takes_a_real_one(client, db):
    assert "could offend others" in sign_up(client, "Sh1t_Head").text
    assert not User.objects.exists()
    assert sign_up(client, "Dikshit").status_code == 302


@pytest.mark.parametrize(("chosen", "kept"), [("fvck-you", "ada"), ("Nazia", "Nazia")])
def test_a_new_name_after_a_reset_is_screened_too(owner, chosen, kept):
    Sanction.objects.create(user=owner, kind="rename", reason="Rude")
    signed_in(owner).post("/accounts/name/", {"username": chosen})
    assert User.objects.get().username == kept
