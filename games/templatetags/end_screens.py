from django import template

from games.presentation.end_screen import EndScreen
from games.presentation.view import GameView

register = template.Library()


@register.simple_tag
def end_screen(view: GameView) -> EndScreen:
    return EndScreen(view)
