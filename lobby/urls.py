from django.urls import include, path, re_path

from lobby import api
from lobby.views import invitations, queue, ratings, rematch

invitation_pages = [
    path("", invitations.page, name="invitation"),
    path("poll/", invitations.poll, name="invitation_poll"),
    path("away/", invitations.away, name="invitation_away"),
    path("withdraw/", invitations.withdraw, name="invitation_withdraw"),
    path("qr.svg", invitations.qr_code, name="invitation_qr"),
]
rematch_pages = [
    path("", rematch.fragment, name="rematch"),
    re_path(r"^(?P<action>agree|refuse)/$", rematch.act, name="rematch_action"),
]
urlpatterns = [
    path("queue/", queue.page, name="queue"),
    path("queue/poll/", queue.poll, name="queue_poll"),
    re_path(r"^queue/(?P<action>wait|computer|away|leave)/$", queue.act, name="queue_action"),
    path("invite/", invitations.create, name="new_invitation"),
    path("invite/<slug:code>/", include(invitation_pages)),
    path("games/<game:game_id>/rematch/", include(rematch_pages)),
    path("ratings/", ratings.top_players, name="ratings"),
    path("api/v1/queue/", api.queue),
]
