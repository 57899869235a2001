from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    context = {"operator": settings.LUDO_OPERATOR_NAME, "contact": settings.LUDO_OPERATOR_CONTACT}
    return render(request, "about.html", context)
