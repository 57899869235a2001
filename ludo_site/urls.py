from functools import partial

from django.contrib import admin
from django.urls import include, path

from core.priorities import PASSWORD, priority
from live.views import live
from ludo_site.pages import health, status

urlpatterns = [
    path("", include("games.urls")),
    path("live/", live),
    path("", include("lobby.urls")),
    path("", include("skill.urls")),
    path("", include("study.urls")),
    path("", include("offline.urls")),
    path("", include("rooms.urls")),
    path("", include("chat.urls")),
    path("", include("daily.urls")),
    path("", include("tournaments.urls")),
    path("", include("players.urls")),
    path("", include("ludo_site.pages.urls")),
    path("", include("accounts.urls")),
    path("healthz", health.healthz, name="healthz"),
    path("admin/status/", admin.site.admin_view(status.page), name="site_status"),
    path("admin/login/", priority(PASSWORD)(partial(admin.site.login))),
    path("admin/password_change/", priority(PASSWORD)(admin.site.admin_view(admin.site.password_change))),
    path("admin/", admin.site.urls),
]

handler400 = "ludo_site.errors.bad_request"
handler403 = "ludo_site.errors.forbidden"
handler404 = "ludo_site.errors.not_found"
handler429 = "ludo_site.errors.too_many_requests"
handler500 = "ludo_site.errors.server_error"
