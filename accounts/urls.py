from django.urls import include, path

from accounts import preferences

urlpatterns = [
    path("accounts/preference/", preferences.change_one, name="change_preference"),
    path("accounts/", include("allauth.urls")),
]
