"""Takes every game that has not begun to its last few turns: `python -m benchmarks.load.late_games`."""

import random

import django
from django.db import transaction

from games.engine.state import to_text
from games.engine.turns import choices, play


def advance() -> None:
    """Steps are random, with dice of their own, and written at once. The person is left to roll."""
    from games.models import Game, Mover, Step

    rng = random.Random(1)
    for game in Game.objects.filter(version=0, ending="").order_by("created_at"):
        state, steps, stop = game.state, list[Step](), 0
        while not state.is_over:
            if state.turn == 0:
                stop = len(steps)
            die = rng.randint(1, 6)
            token = rng.choice(choices(state, die) or (None,))
            mover = Mover.COMPUTER if state.turn else Mover.PERSON
            step = {"seat": state.turn, "die": die, "token": token, "mover": mover, "before": to_text(state)}
            steps.append(Step(game=game, number=len(steps), version=1, **step))
            state = play(state, die, token).after
        with transaction.atomic():
            Step.objects.bulk_create(steps[:stop])
            Game.objects.filter(id=game.id).update(position=steps[stop].before, rolls=stop, version=1)


if __name__ == "__main__":
    django.setup()
    advance()
