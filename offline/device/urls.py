"""The addresses that a game's page names. On a device, the page's scripts answer its forms."""

from django.urls import path
from django.views import View

ADDRESSES = {
    "rules": "rules/",
    "new_game": "games/new/",
    "new_custom_game": "play/",
    "new_local_game": "local/",
    "change_preference": "accounts/preference/",
    "choose_avatar": "accounts/avatar/",
    "set_language": "language/",
}

urlpatterns = [path(route, View.as_view(), name=name) for name, route in ADDRESSES.items()]
