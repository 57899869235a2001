"""Staff close a league, and reopen it. Each says whether it changed anything."""

from daily.models import League


def close(league_id: int, reason: str) -> bool:
    """Its members see `reason` in place of the league, and its link finds nothing for anyone else."""
    if not reason.strip():
        raise ValueError("Closing a league needs a reason.")
    return bool(League.objects.filter(id=league_id, close_reason="").update(close_reason=reason.strip()))


def reopen(league_id: int) -> bool:
    return bool(League.objects.filter(id=league_id).exclude(close_reason="").update(close_reason=""))
