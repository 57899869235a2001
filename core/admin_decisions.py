"""An admin page on which staff decide something about one row, with a reason that is logged."""

from contextlib import nullcontext
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from core.admin_lists import ReadOnlyList


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=300, widget=forms.Textarea({"rows": 3, "cols": 60}))


class DecisionList(ReadOnlyList):
    # It extends admin/decision.html.
    page: str
    # Whether a decision and its log entry are one transaction. Not for one that takes several of its own.
    is_atomic = False

    def shown(self, row: Any) -> dict[str, Any]:
        """The page's context, with its `title`."""
        raise NotImplementedError

    def offered(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """More context, which depends on who is looking."""
        return {}

    def may_decide(self, request: HttpRequest, row: Any) -> bool:
        raise NotImplementedError

    def can_be_decided(self, row: Any) -> bool:
        """Whether the page offers its form."""
        return True

    def decide(self, request: HttpRequest, row: Any, reason: str) -> str | None:
        """Do it, and say what was done, as in "Closed the room". None if there was nothing to do."""
        raise NotImplementedError

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        may_decide = self.may_decide(request, row)
        form = ReasonForm(request.POST if request.method == "POST" else None)
        if form.is_bound and not may_decide:
            raise PermissionDenied
        if form.is_valid():
            with transaction.atomic() if self.is_atomic else nullcontext():
                self._decide(request, row, form.cleaned_data["reason"])
            return redirect(request.path)
        log = LogEntry.objects.filter(content_type=get_content_type_for_model(row), object_id=row.pk)
        context = {
            "opts": self.opts,
            "log": log.select_related("user").order_by("-id"),
            "form": form if may_decide and self.can_be_decided(row) else None,
            **self.offered(request, row),
        }
        return render(request, self.page, self.admin_site.each_context(request) | context | self.shown(row))

    def _decide(self, request: HttpRequest, row: Any, reason: str) -> None:
        if done := self.decide(request, row, reason):
            self.log_change(request, row, f"{done}: {reason}")
            messages.success(request, f"{done}.")
        else:
            messages.warning(request, "Nothing changed: someone may have got there first.")
