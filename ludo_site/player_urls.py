from django.urls import path, re_path

from ludo_site import about, profiles
from ludo_site.personal_data import views

urlpatterns = [
    path("about/", about.about, name="about"),
    path("privacy/", views.privacy, name="privacy"),
    re_path(r"^players/(?P<name>[-\w]+)/$", profiles.profile, name="profile"),
    path("accounts/export/", views.export_data, name="export_data"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
]
