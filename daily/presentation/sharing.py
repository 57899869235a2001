"""What a player posts of a daily, as text and for a picture. It holds no die, no move, and no count of 6s."""

import json
from dataclasses import dataclass

from django.utils.formats import date_format
from django.utils.translation import get_language_bidi, ngettext, npgettext
from django.utils.translation import gettext as _

from daily.models import PLAYED_OUT, Attempt, AttemptResult
from daily.presentation import words
from games.colours import COMPUTER_NAMES
from games.presentation.standings import lead
from games.presentation.story import OPEN_LEAD, Story
from games.viewing import story_of

PARTS = 10
# The shapes of Blue's and Gold's tokens. All are old enough for old phones.
EMOJI = {"blue": "🔵", "gold": "🔶", "level": "⚪"}
# An unseen mark, so that in a right-to-left message the row still runs as the picture's does.
LEFT_TO_RIGHT = "\u200e"


@dataclass(frozen=True, slots=True)
class Share:
    text: str
    # JSON, from which picture.js draws.
    picture: str


def share_of(attempt: Attempt, streak: int, address: str) -> Share:
    game, has_won = attempt.game, attempt.outcome == AttemptResult.WON
    story = story_of(game.id, game.version, game.state)
    title = _("Ludo Daily #%(number)d") % {"number": attempt.day.number}
    leaders = _leaders(story, attempt.outcome)
    captures = story.captured_by(0)
    # Each has its emoji and line for the text, and its value and label for the picture.
    figures = []
    if captures:
        line = ngettext("%(count)d capture", "%(count)d captures", captures) % {"count": captures}
        label = npgettext("under a number", "Capture", "Captures", captures)
        figures.append(("💥", line, str(captures), label))
    if attempt.accuracy is not None and attempt.outcome in PLAYED_OUT:
        line = _("Accuracy %(accuracy).1f") % {"accuracy": attempt.accuracy}
        figures.append(("🎯", line, f"{attempt.accuracy:.1f}", _("Accuracy")))
    if streak > 1:
        line = ngettext("%(count)d-day streak", "%(count)d-day streak", streak) % {"count": streak}
        figures.append(("🔥", line, str(streak), _("Day streak")))
    lines = [
        f"🎲 {title}",
        f"{'🏆 ' * has_won}{words.result(attempt)}",
        LEFT_TO_RIGHT * bool(leaders and get_language_bidi()) + "".join(EMOJI[each] for each in leaders),
        *(f"{emoji} {line}" for emoji, line, _value, _label in figures),
        _("Same dice for everyone. Can you do better?"),
        address,
    ]
    picture = {
        "title": title,
        "date": date_format(attempt.day_id, _("j F Y")),
        "names": [_("Me"), str(COMPUTER_NAMES["gold"])],
        "winner": game.winner,
        "result": words.result(attempt),
        "leaders": leaders,
        "caption": _("Who led, from start to finish"),
        "figures": [[value, label] for _emoji, _line, value, label in figures],
        "challenge": lines[-2],
        "site": address.partition("://")[2].rstrip("/"),
    }
    return Share("\n".join(filter(None, lines)), json.dumps(picture, ensure_ascii=False))


def _leaders(story: Story, outcome: str) -> list[str]:
    """Who was over a roll ahead after each tenth of the game. A resigned one could give its dice away."""
    if outcome not in PLAYED_OUT:
        return []
    leads = [lead(state, 0) for state in story.positions(PARTS)[:-1]]
    ahead = ["blue" if each > OPEN_LEAD else "gold" if each < -OPEN_LEAD else "level" for each in leads]
    return [*ahead, "blue" if outcome == AttemptResult.WON else "gold"]
