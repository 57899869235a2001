from django.urls import path, re_path

from players.api import push, safety
from players.views import data, profiles, reporting

urlpatterns = [
    path("privacy/", data.privacy, name="privacy"),
    re_path(r"^players/(?P<name>[-\w]+)/$", profiles.profile, name="profile"),
    path("accounts/export/", data.export_data, name="export_data"),
    path("accounts/delete/", data.delete_account, name="delete_account"),
    path("report/", reporting.report, name="report"),
    path("api/v1/push/", push.push, name="push"),
    path("api/v1/reports/", safety.reports),
    path("api/v1/blocks/", safety.own_blocks),
    path("api/v1/blocks/<int:block_id>/", safety.block),
]
