import re
import secrets
from typing import ClassVar, Self

from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.db import IntegrityError, models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import avatars, names, pasted, screening
from core.refusals import NotSignedIn

# Each costs a slow hash at every sign-in by that address.
MOST_TRIED_BY_EMAIL = 3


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


class Look(models.TextChoices):
    """How boards are drawn. games/static/games/board.css has each."""

    BRIGHT = "bright", _("Bright")
    WOOD = "wood", _("Wood")
    CONTRAST = "contrast", _("High contrast")


class Players(UserManager["User"]):
    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        return pasted.clean(email or "").lower()

    def get_by_natural_key(self, username: str | None) -> "User":
        """Finds look-alikes too, which is how `createsuperuser` learns that a name is taken."""
        return self.get(name_key=names.key(username or ""))

    def lock(self, *ids: int | None) -> "list[User]":
        """Hold those of these users that exist, until the transaction ends, before any other row."""
        return list(self.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True))

    def lock_active(self, user: "User") -> None:
        """Like `lock`, for someone who is joining something. Raises NotSignedIn if they have just gone."""
        if not any(found.is_active for found in self.lock(user.pk)):
            raise NotSignedIn(str(_("You have been signed out. Please try again.")))

    def named(self, name: str) -> "User | None":
        """The user with this name, in any letter case."""
        name = pasted.clean(name)
        user = self.filter(name_key=names.key(name)).first()
        return user if user and user.username.lower() == name.lower() else None

    def publicly_named(self, name: str) -> "User | None":
        """Like `named`, and it also finds someone by what strangers see of their hidden name."""
        if found := re.fullmatch(rf"{names.HIDDEN}([0-9]{{1,18}})", name):
            user = self.filter(pk=found[1]).first()
            return user if user and user.public_name == name else None
        return self.named(name)

    def with_email(self, email: str) -> "list[User]":
        """The accounts that this address may sign in to, with their password.

        An address that is not confirmed may be a typing mistake. It counts only for an account that has no
        confirmed address, and only while no other account has confirmed it. Several may have given it.
        """
        # Offline play uses this module, and has no allauth.
        from allauth.account.models import EmailAddress

        email = self.normalize_email(email)
        if not email:
            return []
        addresses = EmailAddress.objects.filter(email=email)
        if confirmed := addresses.filter(verified=True).select_related("user").first():
            return [confirmed.user]
        # `createsuperuser` fills in the user's own column, and makes no EmailAddress.
        given = models.Q(email=email) | models.Q(pk__in=list(addresses.values_list("user", flat=True)))
        has_confirmed = EmailAddress.objects.filter(user=models.OuterRef("pk"), verified=True)
        return list(self.filter(given, ~models.Exists(has_confirmed)).order_by("-pk")[:MOST_TRIED_BY_EMAIL])

    def with_login(self, login: str) -> "list[User]":
        """The accounts that this text, typed as a name or email, may sign in to."""
        login = pasted.clean(login)
        if "@" in login:
            return self.with_email(login)
        if user := self.named(login):
            return [user]
        # Someone whose name was reset while they were away knows only the old one.
        resets = Sanction.objects.filter(
            former_key=names.key(login), former_name__iexact=login, ended_at=None
        )
        return list(self.filter(sanctions__in=resets)) if login else []


class User(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest: a player with a generated name and no password."""

    username = models.CharField(_("name"), max_length=20, unique=True, validators=[names.validate_shape])
    name_key = models.GeneratedField(
        expression=names.key_in_database("username"),
        output_field=models.CharField(max_length=20),
        db_persist=True,
    )
    email = models.EmailField(_("email"), blank=True, db_index=True)
    is_guest = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(default=timezone.now)
    # Barred players stay off every leaderboard.
    is_barred = models.BooleanField(default=False)
    # A program plays as this account. Once set, it stays.
    is_bot = models.BooleanField(default=False)
    # A name that a moderator has given back is shown, even if it does not pass the screen.
    allowed_name = models.CharField(max_length=20, blank=True, default="")
    # What a guest last chose to be called at a table.
    nickname = models.CharField(max_length=20, blank=True, default="")
    # Empty until the player picks a face.
    avatar = models.CharField(max_length=10, choices=avatars.Avatar, blank=True, default="")
    # The faces picked for the seats of their games on one device, with commas between.
    device_avatars = models.CharField(max_length=60, blank=True, default="")
    # Whether there is something to tell the player of. Kept here so that checking costs no query.
    has_news = models.BooleanField(default=False)
    # Recognises a second copy of the form that made this user. See `accounts.browser_keys`.
    browser_key = models.CharField(max_length=64, null=True, blank=True, unique=True)
    # Empty until the player chooses one. The browser's language applies until then.
    language = models.CharField(max_length=10, blank=True, default="")

    auto_roll = models.BooleanField(_("Auto-roll"), default=False)
    auto_move = models.BooleanField(_("Auto-move"), default=True)
    speed = models.CharField(_("Speed"), max_length=10, choices=Speed, default=Speed.NORMAL)
    pause = models.CharField(_("Pause in the daily"), max_length=10, choices=Pause, default=Pause.SHORT)
    sound = models.BooleanField(_("Sound and vibration"), default=True)
    reactions = models.BooleanField(_("Show reactions"), default=True)
    theme = models.CharField(_("Theme"), max_length=10, choices=Theme, default=Theme.SYSTEM)
    # Empty until the player chooses one. The device's setting for contrast decides until then.
    look = models.CharField(_("Look of the board"), max_length=10, choices=Look, blank=True, default="")

    objects: ClassVar[Players] = Players()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        verbose_name = "player"
        permissions = [("moderate_user", "Can bar, rename and suspend players")]
        constraints = [models.UniqueConstraint(fields=["name_key"], name="no_look_alike_names")]
        indexes = [
            models.Index(fields=["last_seen"], name="guest_last_seen", condition=models.Q(is_guest=True)),
            models.Index(fields=["id"], name="user_account", condition=models.Q(is_guest=False)),
            models.Index(fields=["id"], name="user_barred", condition=models.Q(is_barred=True)),
            models.Index(fields=["id"], name="user_suspended", condition=models.Q(is_active=False)),
            models.Index(fields=["id"], name="user_staff", condition=models.Q(is_staff=True)),
        ]

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    @property
    def name_is_hidden(self) -> bool:
        """A name from before a word was listed may be a real one, so it is kept, and friends see it."""
        name = self.username
        return not (self.is_guest or screening.passes(name) or self.is_staff or name == self.allowed_name)

    @property
    def public_name(self) -> str:
        """What strangers see."""
        return f"{names.HIDDEN}{self.pk}" if self.name_is_hidden else self.username

    @property
    def shown_avatar(self) -> str:
        return self.avatar or avatars.default(self.pk)

    @property
    def picked_on_device(self) -> list[str]:
        """By seat, and empty where no face is picked."""
        picked = self.device_avatars.split(",")
        return picked + [""] * (avatars.SEATS_ON_A_DEVICE - len(picked))

    def avatar_on_device(self, seat: int) -> str:
        usual = avatars.default(self.pk, self.avatar, seat) if seat else self.shown_avatar
        return self.picked_on_device[seat] or usual

    def save_with_generated_name(self, word: str) -> Self:
        """Save the user under a free name such as Guest-0417. `word` is one of `names.GENERATED`."""
        digits = 4
        while True:
            self.username = f"{word}-{secrets.randbelow(10**digits):0{digits}}"
            try:
                with transaction.atomic():
                    self.save()
            except IntegrityError:
                digits += 1
            else:
                return self


class ApiToken(models.Model):
    """Only the SHA-256 of a token is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Sanction(models.Model):
    """Something that staff did to a player, as the player is told it. The admin's log says who did it."""

    class Kind(models.TextChoices):
        BAR = "bar", _("A moderator has taken you off the leaderboards.")
        RENAME = "rename", _("A moderator has reset your name. You can choose a new one in Settings.")
        SUSPEND = "suspend", _("A moderator has suspended this account.")

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.CharField(max_length=300)
    # The name that a reset took away. Nobody can have it again, unless the reset is undone.
    former_name = models.CharField(max_length=20, blank=True)
    former_key = models.CharField(max_length=20, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    # When it was undone or, for a reset, when the player chose a new name.
    ended_at = models.DateTimeField(null=True)
    # Whether the player has yet to be told of it.
    is_news = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "kind"],
                condition=models.Q(ended_at=None),
                name="one_standing_sanction_a_kind",
            )
        ]

    def __str__(self) -> str:
        return _("%(sanction)s The reason given: %(reason)s") % {
            "sanction": self.get_kind_display(),
            "reason": self.reason,
        }


class Block(models.Model):
    """It keeps two people apart, both ways. Only the one who made it is ever shown it."""

    # The unique constraint serves the foreign key.
    user = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    # What they were called at the time, which is how the user knows them.
    name = models.CharField(max_length=20)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["user", "blocked"], name="one_block_a_person"),
            models.CheckConstraint(condition=~models.Q(user=models.F("blocked")), name="no_block_of_oneself"),
        ]

    def __str__(self) -> str:
        return f"Block {self.pk}"


class Mail(models.Model):
    """A message in the outbox. Its link is made as it is sent, and is never stored."""

    class Kind(models.TextChoices):
        # Each value names a pair of templates in account/email/.
        CONFIRM = "email_confirmation"
        RESET = "password_reset_key"
        ALERT = "alert"

    address = models.ForeignKey("account.EmailAddress", models.CASCADE, related_name="mails")
    # The mail is not sent if this has been withdrawn. `Alert` says why there is no constraint.
    alert = models.OneToOneField("Alert", models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    language = models.CharField(max_length=10)
    # The site's scheme and host, for the link.
    origin = models.CharField(max_length=300)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # When to try next. Null once the mail is sent or given up.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["address", "kind"],
                condition=models.Q(due_at__isnull=False, alert=None),
                name="one_waiting_mail_a_kind",
            )
        ]

    def __str__(self) -> str:
        return f"Mail {self.pk}"


class Presence(models.Model):
    """Until when a person counts, or counted, as being at a place. See `accounts.presence`."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    place = models.CharField(max_length=30)
    until = models.DateTimeField(db_index=True)
    # The process, or the tab with no connection, that last said so. Blank after any other request.
    noted_by = models.CharField(max_length=8, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["place", "user"], name="one_presence_a_place")]

    def __str__(self) -> str:
        return f"presence of user {self.user_id}"


class PushKey(models.Model):
    """The one key with which the site signs its pushes. Being in the database, it is in every backup."""

    secret = models.CharField(max_length=64)
    public = models.CharField(max_length=128)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "the site's key for pushes"


class Subscription(models.Model):
    """A browser that takes a person's alerts, for as long as the session or token that gave it lasts."""

    user = models.ForeignKey(User, models.CASCADE, related_name="subscriptions")
    session_key = models.CharField(max_length=40, blank=True, db_index=True)
    token = models.ForeignKey(ApiToken, models.CASCADE, null=True, related_name="+")
    endpoint = models.CharField(max_length=2000, unique=True)
    # The scheme, host and port of the endpoint.
    service = models.CharField(max_length=300)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    # The browser's. It applies unless the person has chosen one.
    language = models.CharField(max_length=10)
    # When the browser last said that it has this subscription.
    given_at = models.DateTimeField(default=timezone.now)
    # The service has asked for nothing to be sent before this.
    paused_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Subscription {self.pk}"


class AlertSettings(models.Model):
    """Someone with no row has the defaults. Each kind of alert has a field of its name."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="alert_settings")
    turn = models.BooleanField(_("My turn in a slow game"), default=True)
    reminder = models.BooleanField(_("A reminder before my time ends"), default=True)
    call = models.BooleanField(_("A call to play from my room"), default=True)
    tournament = models.BooleanField(_("My tournament is about to begin"), default=True)
    chat = models.BooleanField(_("Chat messages"), default=False)
    by_mail = models.BooleanField(default=False)
    # For mail: the language of the page on which it was chosen, and the site's scheme and host.
    language = models.CharField(max_length=10, blank=True)
    origin = models.CharField(max_length=300, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"alert settings of user {self.user_id}"


class Alert(models.Model):
    """An alert that has yet to reach one device, or with no subscription, the person's mailbox.

    Its keys have no constraints, so that a move cannot fail because someone signed out at that moment.
    """

    class Kind(models.TextChoices):
        TURN = "turn"
        REMINDER = "reminder"
        CALL = "call"
        TOURNAMENT = "tournament"
        CHAT = "chat"

    user = models.ForeignKey(User, models.CASCADE, db_constraint=False, related_name="+")
    subscription = models.ForeignKey(
        Subscription, models.CASCADE, null=True, db_constraint=False, related_name="+"
    )
    kind = models.CharField(max_length=10, choices=Kind)
    tag = models.CharField(max_length=60, db_index=True)
    # The path that it opens, and the place of `accounts.presence` at which someone is looking at that.
    page = models.CharField(max_length=200)
    place = models.CharField(max_length=30)
    language = models.CharField(max_length=10)
    title = models.CharField(max_length=100)
    body = models.CharField(max_length=300)
    expires_at = models.DateTimeField(db_index=True)
    # When to try next. Null once the outbox has it.
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Alert {self.pk}"


class DeviceCode(models.Model):
    """Signs another browser in as a guest. Only a keyed hash of the code is kept."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    # The browser that has used it, so that a second tap there still works. See `accounts.browser_keys`.
    used_by = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"device code of user {self.user_id}"
