from django.urls import path, re_path

from players import api
from players.views import data, profiles

urlpatterns = [
    path("privacy/", data.privacy, name="privacy"),
    re_path(r"^players/(?P<name>[-\w]+)/$", profiles.profile, name="profile"),
    path("accounts/export/", data.export_data, name="export_data"),
    path("accounts/delete/", data.delete_account, name="delete_account"),
    path("api/v1/push/", api.push, name="push"),
]
