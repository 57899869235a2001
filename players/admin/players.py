"""Players in the admin. Moderators read and sanction; only a superuser gives rights or deletes."""

from typing import Any

from allauth.account import admin as allauth_admin
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, re_path
from django.utils import timezone
from django.utils.html import format_html_join

from accounts import names
from accounts.forms import StaffSignIn
from accounts.models import Sanction, User
from core.admin_decisions import ReasonForm
from core.admin_lists import ReadOnlyList
from core.priorities import EXPORT, priority
from core.refusals import Refusal
from games.models import Seat
from players.personal_data import staff_log
from players.services import deletion, export, moderation

Kind = Sanction.Kind

MOST_FOUND = 500

admin.site.site_header = admin.site.site_title = "Ludo staff"
admin.site.login_form = StaffSignIn
# Whoever could edit an address there could reset its account's password.
admin.site.unregister(allauth_admin.EmailAddress)

BUTTONS: dict[tuple[str, str], str] = {
    ("impose", Kind.BAR): "Bar from the leaderboards",
    ("lift", Kind.BAR): "Lift the bar",
    ("impose", Kind.RENAME): "Reset the name",
    ("lift", Kind.RENAME): "Give the name back",
    ("impose", Kind.SUSPEND): "Suspend",
    ("lift", Kind.SUSPEND): "Lift the suspension",
}


def offered_sanctions(staff: User, player: User) -> list[tuple[str, str, str]]:
    """The verb, kind and label of each of BUTTONS that this member of staff can use now."""
    if not moderation.may_act_on(staff, player):
        return []
    standing = set(player.sanctions.filter(ended_at=None).values_list("kind", flat=True))
    return [
        (verb, kind, label)
        for (verb, kind), label in BUTTONS.items()
        if ((verb == "lift") == (kind in standing) and not (kind == Kind.RENAME and player.is_guest))
        or (kind == Kind.RENAME and player.name_is_hidden)
    ]


class Standing(admin.SimpleListFilter):
    """Each choice has an index of its own."""

    title = parameter_name = "standing"
    CHOICES = {
        "accounts": Q(is_guest=False),
        "guests": Q(is_guest=True),
        "barred": Q(is_barred=True),
        "suspended": Q(is_active=False),
        "staff": Q(is_staff=True),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(choice, choice.capitalize()) for choice in self.CHOICES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(self.CHOICES.get(self.value() or "", Q()))


@admin.register(User)
class PlayerAdmin(ReadOnlyList):
    change_form_template = "players/admin/player.html"
    list_display = ["username", "standing", "date_joined", "last_seen"]
    list_filter = [Standing]
    lookups = (Standing.parameter_name,)
    search_fields = ["username"]
    search_help_text = (
        "The start of a name, or of one that looks like it. A superuser can also give a whole email."
    )
    readonly_fields = ["username", "email", "standing", "date_joined", "last_seen", "record"]

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        shown = [name for name in self.readonly_fields if name != "email" or request.user.is_superuser]
        return shown + (["is_staff", "is_superuser", "groups"] if request.user.is_superuser else [])

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        term = search_term.strip()
        if "@" in term and request.user.is_superuser:
            return queryset.filter(email=term.lower()), False
        if not term:
            return queryset, False
        # A walk along the index from the key, since neither database would use it for LIKE.
        key = names.key(term)
        onwards = User.objects.filter(name_key__gte=key).order_by("name_key").values_list("pk", "name_key")
        found = [pk for pk, name_key in onwards[:MOST_FOUND] if name_key.startswith(key)]
        found += Sanction.objects.filter(former_key__startswith=key).values_list("user_id", flat=True)[
            :MOST_FOUND
        ]
        return queryset.filter(pk__in=found), False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Not one's own rights, so that the last superuser cannot lock everyone out."""
        return request.user.is_superuser and not (obj and (obj.is_guest or obj == request.user))

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser and not (obj and obj.is_staff)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_staff or obj.is_superuser or bool(form.cleaned_data["groups"])
        obj.save(update_fields=["is_staff", "is_superuser"])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [f"{player}, and every game that nobody else played in" for player in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        deletion.erase(obj)

    @admin.display
    def standing(self, player: User) -> str:
        marks = {
            "guest" if player.is_guest else "account": True,
            "superuser" if player.is_superuser else "staff": player.is_staff,
            "bot": player.is_bot,
            "name hidden from strangers": player.name_is_hidden,
            "barred": player.is_barred,
            "suspended": not player.is_active,
        }
        return ", ".join(mark for mark, holds in marks.items() if holds).capitalize()

    @admin.display(description="What staff have done")
    def record(self, player: User) -> str:
        entries: QuerySet[LogEntry] = staff_log(player).select_related("user").order_by("-id")[:50]
        rows = [
            (f"{entry.action_time:%Y-%m-%d %H:%M}", entry.user, entry.object_repr, entry.get_change_message())
            for entry in entries
        ]
        return format_html_join("", "<p>{} UTC, by <strong>{}</strong>, to {}. {}</p>", rows) or "Nothing"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        player = context["original"]
        assert isinstance(request.user, User)
        context["buttons"] = offered_sanctions(request.user, player)
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        download = priority(EXPORT)(guarded(self.export_view))
        return [
            re_path(
                r"^(?P<player_id>[0-9]{1,18})/(?P<verb>impose|lift)/(?P<kind>bar|rename|suspend)/$",
                guarded(self.sanction_view),
                name="accounts_user_sanction",
            ),
            path("<int:player_id>/export/", download, name="accounts_user_export"),
            *super().get_urls(),
        ]

    def sanction_view(self, request: HttpRequest, player_id: str, verb: str, kind: str) -> HttpResponse:
        assert isinstance(request.user, User)
        player = get_object_or_404(User, pk=player_id)
        if not moderation.may_act_on(request.user, player):
            raise PermissionDenied
        form = ReasonForm(request.POST if request.method == "POST" else None)
        form.fields["reason"].widget.attrs["autofocus"] = True
        if form.is_valid():
            act = moderation.impose if verb == "impose" else moderation.lift
            try:
                act(request.user, player, kind, form.cleaned_data["reason"])
                messages.success(request, "Done, and recorded.")
            except Refusal as refusal:
                messages.error(request, refusal.detail)
            return redirect("admin:accounts_user_change", player.pk)
        context = {
            **self.admin_site.each_context(request),
            "title": BUTTONS[verb, kind],
            "subtitle": player.username,
            "player": player,
            "form": form,
            "verb": verb,
            "kind": kind,
        }
        return render(request, "players/admin/sanction.html", context)

    def export_view(self, request: HttpRequest, player_id: int) -> HttpResponseBase:
        """For a player who asks for their data and cannot sign in."""
        if not request.user.is_superuser:
            raise PermissionDenied
        player = get_object_or_404(User, pk=player_id)
        if request.method != "POST":
            return redirect("admin:accounts_user_change", player.pk)
        if Seat.objects.filter(user=player, game__private_until__gt=timezone.now()).exists():
            messages.error(
                request, "Their data holds the dice of an open daily. Download it once that day closes."
            )
            return redirect("admin:accounts_user_change", player.pk)
        self.log_change(request, player, "Downloaded their data.")
        return export.download(player)
