from django import template

from core import limits
from players.models import ReportGroup
from players.services import reporting

register = template.Library()


@register.simple_tag
def open_report_groups() -> int:
    return ReportGroup.objects.filter(closed_at=None).count()


@register.simple_tag
def report_limits() -> dict[str, int]:
    return {"days": reporting.KEPT_FOR.days, "a_day": limits.REPORTS_A_DAY}
