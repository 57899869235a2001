"""Picking a face, from the settings page or from a seat's card."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.avatars import SEATS_ON_A_DEVICE, Avatar
from accounts.models import User
from core.refusals import Malformed


class AvatarForm(forms.Form):
    avatar = forms.ChoiceField(choices=Avatar.choices)
    # Given for a seat of the games on one device.
    seat = forms.IntegerField(min_value=0, max_value=SEATS_ON_A_DEVICE - 1, required=False)


@require_POST
def choose_avatar(request: HttpRequest) -> HttpResponse:
    form = AvatarForm(request.POST)
    if not form.is_valid():
        raise Malformed(_("There is no such face."))
    avatar, seat = form.cleaned_data["avatar"], form.cleaned_data["seat"]
    player = User.objects.filter(pk=guests.player(request).pk)
    if seat is None:
        player.update(avatar=avatar)
    else:
        with transaction.atomic():
            picked = player.select_for_update(no_key=True).get().picked_on_device
            picked[seat] = avatar
            player.update(device_avatars=",".join(picked))
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204)
    return redirect(f"{reverse('settings')}#avatars")
