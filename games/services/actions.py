"""What a person can do in a game. Each action returns the changed table, or raises a Refusal."""

from contextlib import suppress

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Pause
from core.refusals import Refusal
from games.computers.levels import choose
from games.engine.state import from_text
from games.engine.turns import choices, movable
from games.models import Ending, Mover, TakeBack
from games.services import gate
from games.services.table import Table, Viewer, load


def roll(game_id: str, user: Viewer, version: int, auto_move: bool = False, die: int | None = None) -> Table:
    table = _seated(game_id, user)
    game = table.game
    if game.dice and die is not None:
        raise Refusal(400, "malformed", _("The server rolls the dice in this game."))
    if not game.dice and die is None:
        raise Refusal(400, "malformed", _("A game on one device needs the die that the browser rolled."))
    _check_turn(table, user, version)
    if game.die is not None:
        raise Refusal(409, "already_rolled", _("You have already rolled. Choose a token."))
    options = choices(table.state, gate.throw(table, die))
    settles = not options or (auto_move and len(options) == 1)
    _note_presence(table, settles)
    if settles:
        gate.settle(table, options[0] if options else None, Mover.AUTO)
    gate.store(table)
    return table


def move(game_id: str, user: Viewer, version: int, token: int | None, pause: str = Pause.SHORT) -> Table:
    """`pause` is how long a computer then waits, where its roll would lock a real choice."""
    table = _seated(game_id, user)
    die = _waiting_die(table, user, version)
    if token not in movable(table.state, die):
        raise Refusal(400, "immovable", _("That token cannot move with this roll."))
    may_wait = table.game.take_back == TakeBack.UNTIL_NEXT_ROLL and len(choices(table.state, die)) > 1
    seconds: dict[str, float | None] = {Pause.SHORT: settings.LUDO_TAKE_BACK_SECONDS, Pause.UNTIL_GO: None}
    _note_presence(table, settles=True)
    gate.settle(table, token, Mover.PERSON)
    gate.store(table, seconds.get(pause, 0) if may_wait else 0)
    return table


def go(game_id: str, user: Viewer, version: int) -> Table:
    """Tell a computer that is pausing to roll now."""
    table = _seated(game_id, user)
    _check_version(table, version)
    if not table.seat_in_turn.computer:
        raise Refusal(409, "not_waiting", _("Nobody is waiting for you to say go."))
    gate.store(table)
    return table


def undo(game_id: str, user: Viewer, version: int) -> Table:
    table = _seated(game_id, user)
    _check_version(table, version)
    game = table.game
    if game.undo_to is None:
        reasons: dict[str, str] = {
            TakeBack.UNDO: _("There is no move of yours to take back."),
            TakeBack.UNTIL_NEXT_ROLL: _(
                "You can take back a move that you chose, until the next die is rolled."
            ),
            TakeBack.NEVER: _("There are no take-backs in a duel."),
        }
        raise Refusal(409, "undo_locked", reasons[game.take_back])
    step, *earlier = table.steps().filter(mover=Mover.PERSON).reverse()[:2]
    table.state, game.rolls, game.die = from_text(table.state.rules, step.before), step.number, step.die
    game.undo_to = None
    if game.take_back == TakeBack.UNDO:
        game.undo_to, game.assisted = earlier[0].number if earlier else None, True
    gate.store(table)
    return table


def hint(game_id: str, user: Viewer, version: int) -> tuple[Table, int | None]:
    """The master's token for the waiting die. Like Undo, it marks the game as assisted."""
    table = _seated(game_id, user)
    if table.game.take_back != TakeBack.UNDO:
        raise Refusal(409, "no_hints", _("There are no hints in this kind of game."))
    token = choose("master", table.state, _waiting_die(table, user, version))
    table.game.assisted = True
    gate.store(table)
    return table, token


def resign(game_id: str, user: Viewer) -> Table:
    """It takes no version, so it holds whatever happened meanwhile."""
    while True:
        table = _seated(game_id, user)
        _check_version(table, table.game.version)
        mine = table.seats_of(user)
        gate.end(table, Ending.RESIGNED, table.state.turn if table.state.turn in mine else mine[0])
        with suppress(gate.Stale):
            gate.store(table)
            return table


def make_void(game_id: str) -> None:
    """End a game for nobody, unless it is over. No player asks for this: signing in can bring it about."""
    while not (table := load(game_id)).game.ending:
        gate.end(table, Ending.VOID)
        with suppress(gate.Stale):
            gate.store(table)


def _seated(game_id: str, user: Viewer) -> Table:
    table = load(game_id)
    if not table.seats_of(user):
        raise Refusal(403, "not_your_seat", _("You are watching this game, not playing in it."))
    if gate.has_expired(table.game):
        gate.end(table, Ending.EXPIRED)
        gate.store(table)
    return table


def _check_version(table: Table, version: int) -> None:
    if table.game.ending:
        raise Refusal(409, "game_over", _("This game is over."))
    if version != table.game.version:
        raise gate.Stale


def _check_turn(table: Table, user: Viewer, version: int) -> None:
    _check_version(table, version)
    if table.state.turn not in table.seats_of(user):
        raise Refusal(409, "not_your_turn", _("It is not your turn."))


def _waiting_die(table: Table, user: Viewer, version: int) -> int:
    _check_turn(table, user, version)
    if table.game.die is None:
        raise Refusal(409, "not_rolled", _("Roll the die first."))
    return table.game.die


def _note_presence(table: Table, settles: bool) -> None:
    # Rolling alone does not clear missed turns, or someone could roll and walk away for ever.
    missed = table.game.missed_turns
    if missed and (settles or missed[table.state.turn] is None):
        missed[table.state.turn] = 0
