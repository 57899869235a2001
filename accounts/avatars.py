"""The drawn faces that people pick from. Each is a file in static/avatars/."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Avatar(models.TextChoices):
    CAT = "cat", _("Cat")
    FOX = "fox", _("Fox")
    PANDA = "panda", _("Panda")
    FROG = "frog", _("Frog")
    TIGER = "tiger", _("Tiger")
    RABBIT = "rabbit", _("Rabbit")
    ELEPHANT = "elephant", _("Elephant")
    LION = "lion", _("Lion")
    PENGUIN = "penguin", _("Penguin")
    DOG = "dog", _("Dog")
    OWL = "owl", _("Owl")
    MONKEY = "monkey", _("Monkey")


# For someone who has deleted their account.
NOBODY = "nobody"
SEATS_ON_A_DEVICE = 6
# The other three are insults in some languages, so only those who pick them get them.
_DEFAULTS = [name for name in Avatar.values if name not in (Avatar.DOG, Avatar.OWL, Avatar.MONKEY)]


def default(user_id: int, own: str = "", seat: int = 0) -> str:
    """For someone who has not picked. Each seat of a shared device gets a different one, and none `own`."""
    names = [name for name in _DEFAULTS if name != own]
    return names[(user_id + seat) % len(names)]
