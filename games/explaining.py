"""The kinds of mistake by name, and why one move is better than another, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.colours import COLOURS, colours_for
from games.computers.reasons import Kind, Reason, Risk, added_risk, lost_threat, reason, risk_to, squares_come
from games.engine.board import distance_left
from games.engine.plans import Plan
from games.engine.state import State
from games.engine.turns import Outcome

NAMES = {
    "misses_finish": gettext_lazy("Missing the finish"),
    "misses_capture": gettext_lazy("Missing a capture"),
    "smaller_capture": gettext_lazy("Taking the smaller capture"),
    "moves_into_danger": gettext_lazy("Landing in front of a rival"),
    "leaves_exposed": gettext_lazy("Leaving a token in danger"),
    "misses_bonus": gettext_lazy("Missing an extra roll"),
    "stays_in_yard": gettext_lazy("Leaving a token in the yard"),
    "breaks_blockade": gettext_lazy("Breaking up a blockade"),
    "misses_blockade": gettext_lazy("Missing a blockade"),
    "breaks_pair": gettext_lazy("Breaking up a safe pair"),
    "misses_pair": gettext_lazy("Missing a safe pair"),
    "goes_round": gettext_lazy("Going round again"),
    "misses_home_column": gettext_lazy("Not turning for home"),
    "misses_safety": gettext_lazy("Missing a safe square"),
    "leaves_safety": gettext_lazy("Leaving a safe square"),
    "wastes_roll": gettext_lazy("Spending a roll in the home column"),
    "misses_chase": gettext_lazy("Not chasing a rival"),
    "more_risk": gettext_lazy("Taking a needless risk"),
    "gives_up_threat": gettext_lazy("Giving up a threat"),
    "hurries_home": gettext_lazy("Turning for home too soon"),
    "leaves_behind": gettext_lazy("Leaving a token behind"),
    "position": gettext_lazy("Moving the wrong token"),
}

_PLAIN: dict[Kind, object] = {
    "misses_finish": gettext_lazy("Token %(best)d can go home, and it is the last one needed."),
    "misses_bonus": gettext_lazy("Token %(best)d can go home, which earns another roll."),
    "stays_in_yard": gettext_lazy("Token %(best)d can come out of the yard."),
    "breaks_blockade": gettext_lazy("Moving token %(played)d breaks up a blockade."),
    "misses_blockade": gettext_lazy("Token %(best)d can make a blockade."),
    "breaks_pair": gettext_lazy("Moving token %(played)d breaks up a safe pair."),
    "misses_pair": gettext_lazy("Token %(best)d can make a safe pair."),
    "goes_round": gettext_lazy("Token %(played)d passes the shut home column, and must go round again."),
    "misses_home_column": gettext_lazy("Token %(best)d can turn for home, where nothing can hit it."),
    "misses_safety": gettext_lazy("Token %(best)d can reach a safe square."),
    "leaves_safety": gettext_lazy("Token %(played)d gives up a safe square."),
    "wastes_roll": gettext_lazy(
        "Token %(played)d is already safe, so the roll is better spent on token %(best)d."
    ),
    "more_risk": gettext_lazy("Moving token %(played)d takes a bigger risk."),
    "gives_up_threat": gettext_lazy("Moving token %(best)d puts %(name)s in more danger."),
    "hurries_home": gettext_lazy("Nothing threatens token %(played)d, so it can turn for home later."),
    "leaves_behind": gettext_lazy("Token %(best)d is furthest back, and needs the roll more."),
    "position": gettext_lazy("Moving token %(best)d leaves the tokens better placed."),
}


def colour_names(state: State) -> list[str]:
    return [str(COLOURS[colour]) for colour in colours_for(state.rules, len(state.tokens))]


def sentence(played_plan: Plan, best_plan: Plan, names: Sequence[str] = ()) -> str:
    """Why the second plan beats the first, in a few sentences. Seats go by `names`, or by colour."""
    why, worse, better = reason(played_plan, best_plan), played_plan[0], best_plan[0]
    played, best = worse.token or 0, better.token or 0
    names = names or colour_names(worse.before)
    name = "" if why.rival is None else names[why.rival]
    values = {"played": played + 1, "best": best + 1, "name": name, "count": why.distance}
    if why.kind in ("misses_capture", "smaller_capture"):
        said = _capture(better, worse, why, values)
    else:
        first = str(_PLAIN[why.kind]) if why.distance is None else _distance(why.kind, why.distance)
        said = [first % values, _figures(why.kind, worse, better, names)]
    if better.extra_roll in ("capture", "home") and not worse.extra_roll and why.kind != "misses_bonus":
        said.append(_("Moving token %(best)d also earns another roll.") % values)
    return " ".join(filter(None, said))


def _figures(kind: Kind, worse: Outcome, better: Outcome, names: Sequence[str]) -> str:
    """The chance of a hit where the two moves differ in that, and otherwise how far each token has to go."""
    played, best = worse.token, better.token
    assert played is not None
    assert best is not None
    tokens = {"played": played + 1, "best": best + 1}
    if kind in ("misses_finish", "misses_bonus", "goes_round"):
        return ""
    if kind in ("moves_into_danger", "leaves_exposed"):
        risk: Risk | None = risk_to(
            worse, better, worse.moving, played if kind == "moves_into_danger" else best
        )
    else:
        risk = None if kind in ("misses_chase", "gives_up_threat") else added_risk(worse, better)
    # A blockade may keep a rival that is near away for now.
    if risk and risk.after_played > risk.after_best:
        return _(
            "The chance that token %(token)d is hit: %(worse)d%% after moving token %(played)d, "
            "and %(better)d%% after moving token %(best)d."
        ) % {**tokens, **_percentages(risk), "token": risk.token + 1}
    if threat := lost_threat(worse, better):
        return _(
            "The chance to hit %(name)s next: %(worse)d%% after moving token %(played)d, "
            "and %(better)d%% after moving token %(best)d."
        ) % {**tokens, **_percentages(threat), "name": names[threat.seat]}
    if kind not in ("hurries_home", "leaves_behind", "wastes_roll", "position"):
        return ""
    own = worse.before.tokens[worse.moving]
    left = {"far": distance_left((own[best],)), "other": distance_left((own[played],))}
    return _("Squares to go: %(far)d for token %(best)d, and %(other)d for token %(played)d.") % (
        tokens | left
    )


def _percentages(risk: Risk) -> dict[str, int]:
    return {"worse": round(100 * risk.after_played), "better": round(100 * risk.after_best)}


def _distance(kind: Kind, squares: int) -> str:
    if kind == "moves_into_danger":
        return ngettext(
            "Token %(played)d lands in the open, %(count)d square ahead of %(name)s.",
            "Token %(played)d lands in the open, %(count)d squares ahead of %(name)s.",
            squares,
        )
    if kind == "leaves_exposed":
        return ngettext(
            "Token %(best)d is left in the open, %(count)d square ahead of %(name)s.",
            "Token %(best)d is left in the open, %(count)d squares ahead of %(name)s.",
            squares,
        )
    return ngettext(
        "Token %(best)d can get %(count)d square behind %(name)s, and threaten a capture.",
        "Token %(best)d can get %(count)d squares behind %(name)s, and threaten a capture.",
        squares,
    )


def _capture(better: Outcome, played: Outcome, why: Reason, values: dict[str, object]) -> list[str]:
    before = better.before
    squares = max(squares_come(before.tokens[seat][token]) for seat, token in better.captured)
    said = [
        ngettext(
            "Token %(best)d can capture %(name)s, who loses %(count)d square.",
            "Token %(best)d can capture %(name)s, who loses %(count)d squares.",
            squares,
        )
        % (values | {"count": squares})
    ]
    if why.kind == "smaller_capture":
        said.append(_("Token %(played)d captures less.") % values)
    if better.after.column_is_open(better.moving) and not played.after.column_is_open(better.moving):
        said.append(_("That opens the home column."))
    return said
