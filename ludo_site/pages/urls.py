from django.urls import path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView

from ludo_site.pages import api_docs, installing, joining, views

_schema = SpectacularAPIView.as_view(
    renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer],
    authentication_classes=[],
)

urlpatterns = [
    path("", views.home, name="home"),
    path("tables/", joining.find, name="find_code"),
    path("about/", views.about, name="about"),
    path("rules/", views.rules, name="rules"),
    path("fair-dice/", views.fair_dice, name="fair_dice"),
    path("api/docs/", api_docs.page, name="api_docs"),
    path("api/v1/schema/", _schema, name="api_schema"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("offline/", installing.offline, name="offline"),
    # Django's "view on site" redirect takes any model and id, and fails on ids of the wrong type.
    path("admin/r/<path:content_type_id>/<path:object_id>/", views.nothing),
]
