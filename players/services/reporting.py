"""Making a report, and what becomes of reports as players sign in, go, or hear the outcome."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from chat import texts
from core import limits
from core.refusals import Malformed, NotFound, RateLimited
from players.models import Report, ReportGroup
from players.services.targets import Target

# After staff have dealt with a report, the same one adds nothing for this long.
REPEAT_AFTER = timedelta(days=7)
# From when it was dealt with.
KEPT_FOR = timedelta(days=180)
RETRY_SECONDS = 3600


@transaction.atomic
def make(reporter: User, target: Target, reason: str, typed: str = "") -> Report:
    """The same report again is the first one, with any new words added. Raises a Refusal."""
    if reason not in target.reasons:
        raise Malformed(_("Please choose what is wrong."), field="reason")
    text = texts.clean(typed) if typed.strip() else ""
    if target.player not in User.objects.lock(reporter.pk, target.player.pk):
        raise NotFound(_("That player is no longer here."))
    User.objects.lock_active(reporter)
    facts = {"reason": reason, "source": target.source, "source_id": target.source_id, "name": target.name}
    own = made_by(reporter).filter(group__player=target.player)
    is_recent = Q(group__closed_at=None) | Q(group__closed_at__gt=timezone.now() - REPEAT_AFTER)
    if earlier := own.filter(is_recent, **facts).first():
        _add_words(earlier, text)
        return earlier
    if own.filter(group__closed_at=None).count() >= limits.OPEN_REPORTS_OF_A_PLAYER:
        raise RateLimited(
            _("You have already reported this player. A moderator will look at it."),
            retry_after=RETRY_SECONDS,
        )
    if (
        made_by(reporter).filter(created_at__gt=timezone.now() - timedelta(days=1)).count()
        >= limits.REPORTS_A_DAY
    ):
        raise RateLimited(
            _("You have sent many reports today. Please try again tomorrow."), retry_after=RETRY_SECONDS
        )
    group, _is_new = ReportGroup.objects.get_or_create(player=target.player, closed_at=None)
    return group.reports.create(
        reporter=reporter, text=text, seat=target.seat, message=target.message, **facts
    )


def made_by(reporter: User) -> QuerySet[Report]:
    return Report.objects.filter(reporter=reporter).select_related("group").order_by("-id")


def answers_for(reporter: User) -> list[str]:
    """What they have yet to be told. Nobody learns what was done to someone else."""
    untold = list(made_by(reporter).filter(is_news=True))
    Report.objects.filter(pk__in=[report.pk for report in untold]).update(is_news=False)
    acted = _("A moderator has acted on your report about %(name)s. Thank you.")
    looked = _("A moderator has looked at your report about %(name)s, and took no action. Thank you.")
    told = [(acted if each.group.acted_on else looked) % {"name": each.name} for each in untold]
    return list(dict.fromkeys(told))


def hand_over(guest: User, account: User) -> None:
    """Reports by the guest and about them become the account's. Nobody has reported themselves."""
    both = [guest, account]
    Report.objects.filter(reporter__in=both, group__player__in=both).delete()
    ReportGroup.objects.filter(player__in=both, reports=None).delete()
    if made_by(guest).filter(is_news=True).exists():
        User.objects.filter(pk=account.pk).update(has_news=True)
        account.has_news = True
    made_by(guest).update(reporter=account)
    if kept := ReportGroup.objects.filter(player=account, closed_at=None).first():
        Report.objects.filter(group__player=guest, group__closed_at=None).update(group=kept)
        ReportGroup.objects.filter(player=guest, closed_at=None).delete()
    ReportGroup.objects.filter(player=guest).update(player=account)


def forget_old() -> None:
    ReportGroup.objects.filter(closed_at__lt=timezone.now() - KEPT_FOR).delete()


def _add_words(report: Report, text: str) -> None:
    longer = f"{report.text}\n{text}".strip()
    if text not in report.text and not report.group.closed_at and len(longer) <= 3 * texts.LONGEST:
        report.text = longer
        report.save(update_fields=["text"])
