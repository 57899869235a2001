"""The house options and presets, in players' words."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text


@dataclass(frozen=True, slots=True)
class Example:
    """A diagram: the arguments of the `diagram` tag, and its caption."""

    position: str
    house: str
    die: int | tuple[int, ...]
    caption: "Text"


@dataclass(frozen=True, slots=True)
class Option:
    label: "Text"
    meaning: "Text"
    # The words for each value. A yes-or-no option has none, and a number stands for itself.
    values: dict[Any, "Text"] = field(default_factory=dict)
    example: Example | None = None


OPTIONS = {
    "dice": Option(
        _("Number of dice"),
        _(
            "With two dice, each is a move of its own, in the order that you choose, and one token may "
            "take both. Only a double 6 earns another roll."
        ),
        example=Example(
            "4,-1,56,56/-1,-1,-1,-1 0 0",
            "dice:2",
            (6, 3),
            _("The 6 can bring a token out. Token 1 can take either die, or both."),
        ),
    ),
    "capture_bonus": Option(
        _("Extra roll for a capture"),
        _("A move that captures earns another roll. A 6 that captures earns just one."),
    ),
    "home_bonus": Option(
        _("Extra roll for getting home"), _("A move that brings a token home earns another roll.")
    ),
    "entry": Option(
        _("To leave the yard"),
        _("Which rolls bring a token out onto its start square. Only a 6 earns a roll for its number."),
        {"six": _("A 6"), "one-or-six": _("A 1 or a 6"), "any": _("Any roll")},
        Example(
            "9,-1,-1,-1/-1,-1,-1,-1 0 0", "entry:one-or-six", 1, _("A 1 brings a token out, as a 6 does.")
        ),
    ),
    "tries": Option(
        _("Tries to get out"),
        _("With no token out, you may roll up to so many times in a turn, until one comes out."),
        example=Example(
            "-1,-1,-1,-1/-1,-1,-1,-1 0 0 t3", "tries:3", 6, _("After a 2 and a 4, the third try is a 6.")
        ),
    ),
    "must_capture": Option(
        _("You must capture"),
        _("If any of your moves captures, you must play one that does."),
        example=Example(
            "1,7,56,56/36,-1,-1,-1 0 0",
            "must_capture:true",
            3,
            _("Token 2 can capture Gold, so token 1 may not move."),
        ),
    ),
    "captor": Option(
        _("A token that captures"),
        _("It stays where it landed, or goes straight home, which counts like any token brought home."),
        {"stays": _("Stays there"), "goes-home": _("Goes home")},
        Example(
            "4,-1,-1,-1/33,-1,-1,-1 0 0",
            "captor:goes-home",
            3,
            _("With a 3, Blue captures Gold, and goes from there to the centre."),
        ),
    ),
    "stacks": Option(
        _("Two tokens together"),
        _(
            "Two or more tokens of one colour on a square can be captured together, or be safe, "
            "or be a blockade that rivals can neither land on nor pass."
        ),
        {"open": _("Can be captured"), "safe": _("Are safe"), "blockade": _("Block the way")},
        Example(
            "2,56,56,56/31,31,-1,-1 0 0",
            "stacks:safe",
            3,
            _("A safe pair: Blue may land there, but captures nothing."),
        ),
    ),
    "safe": Option(
        _("Safe squares"),
        _("Where nobody is captured. With none, a token can capture as it comes out."),
        {"stars-and-starts": _("Stars and starts"), "starts": _("Starts only"), "none": _("None")},
        Example("5,56,56,56/34,-1,-1,-1 0 0", "safe:none", 3, _("With no safe squares, a 3 captures Gold.")),
    ),
    "third_six": Option(
        _("A third 6 in a row"),
        _("It ends the turn, or also takes back the moves of the first two, or is played like any other 6."),
        {"ends-turn": _("Ends the turn"), "takes-back": _("Undoes the turn"), "plays": _("Is played")},
    ),
    "capture_first": Option(
        _("Capture first to go home"),
        _("Your home column is shut until you have captured once. Until then, your tokens go round again."),
        example=Example(
            "49,-1,-1,-1/-1,-1,-1,-1 0 0",
            "capture_first:true",
            5,
            _("Blue has not captured, so it goes round again."),
        ),
    ),
    "overshoot": Option(
        _("A roll too large to get home"),
        _("The token waits for the exact roll, or counts up to home and back down its column."),
        {"wait": _("Wait"), "bounce": _("Bounce back")},
        Example(
            "54,56,56,56/-1,-1,-1,-1 0 0",
            "overshoot:bounce",
            5,
            _("A 5 goes two up to home, and three back."),
        ),
    ),
    "head_start": Option(
        _("Tokens already out"), _("So many of each player’s tokens begin on the start square.")
    ),
    "goal": Option(_("Tokens to bring home"), _("You finish as soon as so many of your tokens are home.")),
    "places": Option(
        _("Play on for second and third"),
        _("With three or more players, the game goes on after the first has finished, until one is left."),
    ),
    "teams": Option(
        _("Two against two"),
        _(
            "Opposite seats are partners, and never capture or block each other. Once you have finished, "
            "your rolls move your partner’s tokens. A team wins when both have finished."
        ),
    ),
}


@dataclass(frozen=True, slots=True)
class Card:
    """A set of rules that can be picked with one tap."""

    name: "Text"
    summary: "Text"
    # For rules that take just one number of seats.
    seats: int | None = None


CARDS = {
    "family": Card(_("Family"), _("Extra rolls, safe pairs, and play on for every place.")),
    "blitz": Card(_("Blitz"), _("Every token starts out, and two home is a win.")),
    "classic": Card(_("Classic"), _("Only a 6 earns a roll, and the first home wins.")),
    "teams": Card(_("Teams"), _("Two against two, with extra rolls and safe pairs."), seats=4),
    "hunter": Card(_("Hunter"), _("You must capture before you can go home.")),
    "nordic": Card(_("Nordic"), _("Out on a 1 or a 6, nowhere is safe, and you bounce back.")),
    "two-dice": Card(_("Two dice"), _("As in Nigeria. A token that captures goes home.")),
    "three-tries": Card(_("Three tries"), _("Three tries for a 6, and you must capture.")),
    "party": Card(_("Party"), _("Three tokens start out, and the first home wins.")),
    "duel": Card(_("Duel"), _("For two. Pairs block the way, and a third 6 undoes the turn."), seats=2),
}
# What five or six players are offered first.
CARD_FOR_SIX_ARMS = "party"
