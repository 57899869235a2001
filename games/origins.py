"""Where games come from. An app that starts games registers its origins in its own `origins.py`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text

ORIGINS: dict[str, "Origin"] = {}


@dataclass(frozen=True, slots=True)
class Origin:
    """How pages name and frame the games that come from one place. It changes nothing about play."""

    key: str
    name: "Text"
    # What the API calls these games.
    mode: str
    # The row of a profile's results in which they count. With None they do not count.
    results_row: "Text | None"
    # Templates for the end screen, what that needs in the page's head, and links on the admin's page.
    end_screen: str = "games/_play_again.html"
    head: str = ""
    staff_links: str = ""
    # Whether the player chose the computers' level, so that it is shown, and offered again.
    level_is_chosen: bool = False
    # Likewise for the rules.
    rules_are_chosen: bool = False
    # Whether its games may be for places although the chosen rules are not.
    sets_places: bool = False
    # Whether its result goes on a leaderboard, so that its player may not ask the master meanwhile.
    is_ranked: bool = False
    # Whether anyone may be seated against anyone. Its names are screened, and abandoning it counts.
    with_strangers: bool = False
    # Whether it starts at a time that its players did not choose, so that not coming is not abandoning it.
    is_scheduled: bool = False
    resign_question: "Text" = _("Resign this game? It counts as a loss.")
    why_private: "Text" = _("This game is private for now.")
    why_expired: "Text" = _("The time for this game ran out before it was finished.")
    # The template that stands in place of the controls for someone who has no moves to make.
    watching: str = "games/_watching.html"


def register(origin: Origin) -> Origin:
    ORIGINS[origin.key] = origin
    return origin


def _against_computers(mode: str, name: "Text") -> Origin:
    return register(Origin(mode, name, mode, results_row=name, level_is_chosen=True))


THREE_OPPONENTS = _against_computers("classic", _("3 opponents"))
ONE_OPPONENT = _against_computers("one-opponent", _("1 opponent"))
QUICK = _against_computers("quick", _("Quick"))
COMPUTER_DUEL = register(Origin("duel", _("Duel"), "duel", _("Duel with a computer"), level_is_chosen=True))
# These go by the name of their rules alone.
CUSTOM = register(
    Origin(
        "custom",
        "",
        mode="custom",
        results_row=_("Own rules, against computers"),
        end_screen="games/_play_again_alike.html",
        level_is_chosen=True,
        rules_are_chosen=True,
    )
)
LOCAL = register(
    Origin(
        "local",
        _("On one device"),
        mode="local",
        results_row=None,
        end_screen="games/_play_again_alike.html",
        rules_are_chosen=True,
    )
)


def modes() -> list[str]:
    return list(dict.fromkeys(origin.mode for origin in ORIGINS.values()))
