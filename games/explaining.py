"""The kinds of mistake by name, and why one move is better than another, in words."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.colours import COLOURS, colours_for
from games.computers.hints import Hint
from games.computers.reasons import Kind, Reason, reason
from games.engine.plans import Plan
from games.engine.state import State

NAMES = {
    "misses_finish": gettext_lazy("Missing the finish"),
    "misses_capture": gettext_lazy("Missing a capture"),
    "smaller_capture": gettext_lazy("Taking the smaller capture"),
    "moves_into_danger": gettext_lazy("Landing in front of a rival"),
    "leaves_exposed": gettext_lazy("Leaving a token in danger"),
    "ignores_yard": gettext_lazy("Forgetting a rival’s yard"),
    "wrong_captor": gettext_lazy("Capturing with the wrong token"),
    "wastes_die": gettext_lazy("Losing a die"),
    "misses_bonus": gettext_lazy("Missing an extra roll"),
    "stays_in_yard": gettext_lazy("Leaving a token in the yard"),
    "breaks_blockade": gettext_lazy("Breaking up a blockade"),
    "misses_blockade": gettext_lazy("Missing a blockade"),
    "breaks_pair": gettext_lazy("Breaking up a safe pair"),
    "misses_pair": gettext_lazy("Missing a safe pair"),
    "goes_round": gettext_lazy("Going round again"),
    "misses_home_column": gettext_lazy("Not turning for home"),
    "misses_home": gettext_lazy("Not going home"),
    "fewer_ways_home": gettext_lazy("Leaving fewer ways home"),
    "bounces_back": gettext_lazy("Bouncing back"),
    "misses_safety": gettext_lazy("Missing a safe square"),
    "leaves_safety": gettext_lazy("Leaving a safe square"),
    "wastes_roll": gettext_lazy("Spending a roll in the home column"),
    "misses_chase": gettext_lazy("Not chasing a rival"),
    "more_risk": gettext_lazy("Taking a needless risk"),
    "gives_up_threat": gettext_lazy("Giving up a threat"),
    "hurries_home": gettext_lazy("Turning for home too soon"),
    "gives_up_ambush": gettext_lazy("Not waiting for a rival"),
    "spreads_out": gettext_lazy("Moving a spare token"),
    "delays_leader": gettext_lazy("Holding back the front token"),
    "leaves_behind": gettext_lazy("Leaving a token behind"),
    "position": gettext_lazy("Moving the wrong token"),
}

# In these, `worse` and `better` are the two moves as `move_name` gives them.
_PLAIN: dict[Kind, object] = {
    "misses_finish": gettext_lazy("Token %(token)d can go home, and it is the last one needed."),
    "wrong_captor": gettext_lazy(
        "A token that captures goes home, and token %(token)d has further to go than token %(other)d."
    ),
    "ignores_yard": gettext_lazy(
        "Moving %(worse)s leaves token %(token)d where %(name)s can hit it from the yard."
    ),
    "more_risk": gettext_lazy("After moving %(worse)s, token %(token)d is in more danger."),
    "misses_bonus": gettext_lazy("Token %(token)d can go home, which earns another roll."),
    "stays_in_yard": gettext_lazy("Token %(token)d can come out of the yard."),
    "wastes_die": gettext_lazy("Moving %(worse)s leaves no move for the other die."),
    "breaks_blockade": gettext_lazy("Moving %(worse)s breaks up a blockade."),
    "misses_blockade": gettext_lazy("Token %(token)d can make a blockade."),
    "breaks_pair": gettext_lazy("Moving %(worse)s breaks up a safe pair."),
    "misses_pair": gettext_lazy("Token %(token)d can make a safe pair."),
    "goes_round": gettext_lazy(
        "Moving %(worse)s sends token %(token)d round again, since the home column is shut."
    ),
    "misses_home": gettext_lazy("Token %(token)d has the exact roll that it needs to go home."),
    "misses_home_column": gettext_lazy("Token %(token)d can turn for home, where nothing can hit it."),
    "misses_safety": gettext_lazy("Token %(token)d can reach a safe square."),
    "leaves_safety": gettext_lazy("Moving %(worse)s gives up a safe square."),
    "bounces_back": gettext_lazy("Moving %(worse)s goes too far, and bounces back from home."),
    "wastes_roll": gettext_lazy(
        "Token %(other)d is already safe, so the roll is better spent on token %(token)d."
    ),
    "fewer_ways_home": gettext_lazy("Moving %(better)s leaves more numbers that bring a token home."),
    "gives_up_threat": gettext_lazy("Moving %(better)s leaves %(name)s in more danger."),
    "spreads_out": gettext_lazy(
        "Not every token has to get home, and token %(token)d is nearer than token %(other)d."
    ),
    "hurries_home": gettext_lazy("Nothing threatens token %(token)d, so it can turn for home later."),
    "gives_up_ambush": gettext_lazy("Token %(token)d can stay where it is, and wait for %(name)s to pass."),
    "delays_leader": gettext_lazy(
        "Token %(token)d has more to lose than token %(other)d, so it should hurry home."
    ),
    "leaves_behind": gettext_lazy("Token %(token)d is furthest back, and needs the roll more."),
    "position": gettext_lazy("Moving %(better)s leaves the tokens better placed."),
}
# For a move that touches no token but the one that the sentence is about.
_OF_ONE_TOKEN: dict[Kind, object] = {
    "ignores_yard": gettext_lazy("Moving %(worse)s puts it where %(name)s can hit it from the yard."),
    "goes_round": gettext_lazy("Moving %(worse)s sends it round again, since the home column is shut."),
}
_CAPTURES = ("misses_capture", "smaller_capture")


def colour_names(state: State) -> list[str]:
    return [str(COLOURS[colour]) for colour in colours_for(state.rules, len(state.tokens))]


def sentence(played: Plan, best: Plan, names: Sequence[str] = ()) -> str:
    """Why `best` beats `played`, in a few sentences. Seats go by `names`, or by colour."""
    return " ".join(_sentences(played, best, names))


def hint_text(hint: Hint, names: Sequence[str] = ()) -> str:
    """The master's move, and in one sentence why."""
    advice = _("Try moving %(move)s.") % {"move": move_name(hint.best)}
    return f"{advice} {next(_sentences(hint.tempting, hint.best, names))}" if hint.tempting else advice


def move_name(plan: Plan) -> str:
    """Such as "token 1". Under rules with two dice, it names each die that moves a token."""
    (token, die), *rest = [(step.token + 1, step.die) for step in plan if step.token is not None]
    values = {"token": token, "die": die}
    if plan[0].before.rules.dice == 1:
        return _("token %(token)d") % values
    if not rest:
        return _("token %(token)d with the %(die)d") % values
    values["other"], values["second"] = rest[0]
    if plan[1].moving != plan[0].moving:
        return (
            _("token %(token)d with the %(die)d and the partner’s token %(other)d with the %(second)d")
            % values
        )
    if values["other"] == token:
        return _("token %(token)d with the %(die)d and then the %(second)d") % values
    return _("token %(token)d with the %(die)d and token %(other)d with the %(second)d") % values


def _sentences(played: Plan, best: Plan, names: Sequence[str]) -> Iterator[str]:
    """The first can stand alone."""
    why, worse, better = reason(played, best), played[-1], best[-1]
    values: dict[str, object] = {"worse": move_name(played), "better": move_name(best), "count": why.squares}
    for field, token in {"token": why.token, "other": why.other}.items():
        if token is not None:
            values[field] = token + 1
    if why.rival is not None:
        values["name"] = (names or colour_names(better.before))[why.rival]
    yield _first(why, {step.token for step in played} <= {why.token, None}) % values
    if why.kind in _CAPTURES:
        yield from (each % values for each in _after_a_capture(why, played, best))
    if why.chances:
        values["after_worse"], values["after_better"] = (round(100 * chance) for chance in why.chances)
        yield _chances(why) % values
    if better.extra_roll in ("capture", "home") and not worse.extra_roll and why.kind != "misses_bonus":
        yield _("Moving %(better)s also earns another roll.") % values


def _first(why: Reason, moves_only_it: bool) -> str:
    if why.squares is None:
        return str((_PLAIN | _OF_ONE_TOKEN if moves_only_it else _PLAIN)[why.kind])
    if why.kind == "moves_into_danger" and moves_only_it:
        return ngettext(
            "Moving %(worse)s puts it in the open, %(count)d square ahead of %(name)s.",
            "Moving %(worse)s puts it in the open, %(count)d squares ahead of %(name)s.",
            why.squares,
        )
    if why.kind == "moves_into_danger":
        return ngettext(
            "Moving %(worse)s puts token %(token)d in the open, %(count)d square ahead of %(name)s.",
            "Moving %(worse)s puts token %(token)d in the open, %(count)d squares ahead of %(name)s.",
            why.squares,
        )
    if why.kind == "leaves_exposed":
        return ngettext(
            "Moving %(worse)s leaves token %(token)d in the open, %(count)d square ahead of %(name)s.",
            "Moving %(worse)s leaves token %(token)d in the open, %(count)d squares ahead of %(name)s.",
            why.squares,
        )
    if why.kind == "misses_chase":
        return ngettext(
            "Token %(token)d can get %(count)d square behind %(name)s, and threaten a capture.",
            "Token %(token)d can get %(count)d squares behind %(name)s, and threaten a capture.",
            why.squares,
        )
    # A token on the square before its start has lost nothing.
    if not why.squares:
        return _("Token %(token)d can capture %(name)s.")
    return ngettext(
        "Token %(token)d can capture %(name)s, who loses %(count)d square.",
        "Token %(token)d can capture %(name)s, who loses %(count)d squares.",
        why.squares,
    )


def _after_a_capture(why: Reason, played: Plan, best: Plan) -> Iterator[str]:
    seat, state = best[0].moving, best[0].before
    if why.kind == "smaller_capture":
        yield _("Moving %(worse)s captures less.")
    if state.rules.captor == "goes-home":
        yield _("Token %(token)d then goes straight home.")
    if best[-1].after.column_is_open(seat) and not played[-1].after.column_is_open(seat):
        yield _("That opens the home column.")


def _chances(why: Reason) -> str:
    if why.kind in ("misses_chase", "gives_up_threat"):
        return _("That raises the chance to hit %(name)s from %(after_worse)d%% to %(after_better)d%%.")
    return _(
        "The better move cuts the chance that token %(token)d is hit "
        "from %(after_worse)d%% to %(after_better)d%%."
    )
