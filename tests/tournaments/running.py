"""Setting up tournaments in tests, and doing what their worker and their players would."""

from accounts.models import User
from games.engine.house import house_rules
from games.services import actions, in_play
from games.services.loading import load
from tests.games.playing import play_to_the_end
from tournaments.models import Match, Tournament
from tournaments.presentation.results import Results
from tournaments.services import entries, grading, hosting, progress, rounds


def short_rules(seats):
    """A game of these takes about 20 rolls a seat."""
    return house_rules("blitz", {"goal": 1}, seats=seats, tokens=2)


def people(count, prefix="p"):
    return User.objects.bulk_create(User(username=f"{prefix}{number:03}") for number in range(count))


def tournament_of(host, entrants, format="knockout", seats=2, **plan):
    made = hosting.create(host, hosting.Plan("Club night", format, short_rules(seats), seats, 2, **plan))
    for entrant in entrants:
        entries.join(made.code, entrant)
    return made.code


def started(host, entrants, *arguments, **plan):
    code = tournament_of(host, entrants, *arguments, **plan)
    hosting.start(code, host)
    return code


def stored(code):
    return Tournament.objects.get(code=code)


def work():
    for code in rounds.due():
        rounds.advance(code)


def grade_all():
    for match_id in Match.objects.filter(grade_due__isnull=False).values_list("id", flat=True):
        grading.grade(match_id)


def attend(users):
    for user in users:
        for entrant in entries.live(user):
            entries.attend(user, entrant.tournament_id)


def running_games(code):
    games = Match.objects.filter(tournament=code, game__ending="").order_by("number")
    return list(games.values_list("game", flat=True))


def players_in(game_id):
    return [seat.user for seat in load(game_id).seats]


def game_of(user):
    game = in_play.timed_game(user)
    return game and game.id


def win(user):
    """Their rival at a table of two resigns."""
    game_id = game_of(user)
    (rival,) = set(players_in(game_id)) - {user}
    actions.resign(game_id, rival)
    return rival


def play_round(code):
    for game_id in running_games(code):
        play_to_the_end(game_id, "easy")
    work()


def results(code, viewer):
    return Results(progress.read(stored(code)))


def ranks(code, viewer):
    return {row.entrant.name: row.standing.rank for row in results(code, viewer).standings}
