from django.urls import path, re_path

from ludo_site.players import profiles
from ludo_site.players.data import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    re_path(r"^players/(?P<name>[-\w]+)/$", profiles.profile, name="profile"),
    path("accounts/export/", views.export_data, name="export_data"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
]
