from django.urls import path, re_path

from offline import api
from offline.views import download, pages, service_worker

urlpatterns = [
    path("offline/", pages.home, name="offline"),
    path("offline/records/", pages.send_record, name="send_record"),
    re_path(r"^offline/(?:play|local|games/\w+)/$", pages.not_downloaded),
    path("offline/status/", download.status),
    path("offline/release/", download.contents),
    path("offline/pieces/<slug:digest>/", download.piece),
    path("offline/notice/", service_worker.notice, name="offline_notice"),
    path("service-worker.js", service_worker.script, name="service_worker"),
    path("api/v1/records/", api.new_record),
]
