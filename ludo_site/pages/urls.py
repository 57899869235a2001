from django.urls import path
from django.views.generic import TemplateView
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
    path("about/", TemplateView.as_view(template_name="about.html"), name="about"),
    path("rules/", TemplateView.as_view(template_name="rules.html"), name="rules"),
    path("fair-dice/", TemplateView.as_view(template_name="fair_dice.html"), name="fair_dice"),
    path("api/docs/", api_docs.page, name="api_docs"),
    path("api/v1/schema/", _schema, name="api_schema"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    # Django's "view on site" redirect takes any model and id, and fails on ids of the wrong type.
    path("admin/r/<path:content_type_id>/<path:object_id>/", views.nothing),
]
