"""Two of Django's own middlewares, each with one change."""

from django.http import HttpRequest, HttpResponsePermanentRedirect
from django.middleware import common, locale
from django.utils import translation


class KeepsMethod(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    """A POST that lacks its final slash stays a POST. After a 301, clients send a GET."""

    response_redirect_class = KeepsMethod


class LocaleMiddleware(locale.LocaleMiddleware):
    """The admin stays in English, since only Django's share of it is translated."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith("/admin/"):
            request.LANGUAGE_CODE = "en"
            translation.activate("en")
