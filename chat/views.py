"""A chat's own page, and its forms. A script gets a short answer, and a plain form goes back to its page."""

import hashlib

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from chat.forms import NumberForm, SendingForm
from chat.presentation import view_of
from chat.services import conversations, writing
from chat.services.conversations import Opened
from core import limits
from core.refusals import Malformed, RateLimited


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def chat(request: HttpRequest, conversation_id: int) -> HttpResponse:
    opened = conversations.open_as(conversation_id, request.user)
    if request.method == "POST":
        return _send(request, opened)
    before = NumberForm({"number": request.GET.get("before")}).number_given()
    return render(request, "chat/chat.html", {"chat": view_of(opened, before=before), "before": before})


@require_POST
def change(request: HttpRequest, conversation_id: int, action: str) -> HttpResponse:
    opened = conversations.open_as(conversation_id, request.user)
    limits.check("queue", request)
    if action in ("mute", "unmute"):
        writing.mute(opened, action == "mute")
    elif action == "unpin":
        writing.pin(opened, None)
    elif (number := NumberForm(request.POST).number_given()) is None:
        raise Malformed(_("The site could not understand that request."))
    else:
        {"pin": writing.pin, "delete": writing.delete, "read": writing.mark_read}[action](opened, number)
    return HttpResponse(status=204) if _is_from_script(request) else _back(request, opened)


def _send(request: HttpRequest, opened: Opened) -> HttpResponse:
    form, text = SendingForm(request.POST), request.POST.get("text", "")
    if not form.is_valid():
        raise Malformed(_("The site could not understand that request."))
    key = form.cleaned_data["key"]
    if form_key := form.cleaned_data["form_key"]:
        # After Back, a form has its old key, and may have another text.
        key = hashlib.sha256(ascii((form_key, text)).encode()).hexdigest()
    try:
        limits.check("messages", request)
        message = writing.send(opened, text, key)
    except (Malformed, RateLimited) as refusal:
        if _is_from_script(request):
            raise
        context = {"chat": view_of(opened), "draft": text, "error": refusal.detail}
        return render(
            request, "chat/chat.html", context, status=400 if isinstance(refusal, Malformed) else 429
        )
    return JsonResponse({"id": message.number}) if _is_from_script(request) else _back(request, opened)


def _is_from_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _back(request: HttpRequest, opened: Opened) -> HttpResponse:
    page = request.POST.get("next", "")
    is_here = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    return HttpResponseRedirect(f"{page if is_here else opened.conversation.get_absolute_url()}#chat")
