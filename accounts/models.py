from typing import ClassVar

from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Speed(models.TextChoices):
    NORMAL = "normal", _("Normal")
    FAST = "fast", _("Fast")
    INSTANT = "instant", _("Instant")


class Pause(models.TextChoices):
    """How long the daily's computer waits after a real choice, so that it can be taken back."""

    SHORT = "short", _("A moment")
    NONE = "none", _("No pause")
    UNTIL_GO = "until_go", _("Until I say go")


class Theme(models.TextChoices):
    SYSTEM = "system", _("Like my device")
    LIGHT = "light", _("Light")
    DARK = "dark", _("Dark")


class User(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest: a player with a made-up name and no password."""

    username = models.CharField(_("name"), max_length=20, unique=True)
    email = models.EmailField(_("email"), blank=True)
    is_guest = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now)
    # Barred players stay off every leaderboard.
    is_barred = models.BooleanField(default=False)

    auto_move = models.BooleanField(_("Auto-move"), default=True)
    speed = models.CharField(_("Speed"), max_length=10, choices=Speed, default=Speed.NORMAL)
    pause = models.CharField(_("Pause in the daily"), max_length=10, choices=Pause, default=Pause.SHORT)
    sound = models.BooleanField(_("Sound and vibration"), default=True)
    reactions = models.BooleanField(_("Show reactions"), default=True)
    theme = models.CharField(_("Theme"), max_length=10, choices=Theme, default=Theme.SYSTEM)

    objects: ClassVar[UserManager["User"]] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"


class ApiToken(models.Model):
    """Only the SHA-256 of a token is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
