"""The ways in which any part of the site says no. `ludo_site.errors` gives each its HTTP status."""

from typing import Any


class Refusal(Exception):
    """A request that changed nothing. `detail` is a sentence for the player; `extra` joins the JSON body.

    `field` is the name of the field at fault. The API puts it before the sentence, and pages do not.
    """

    code: str

    def __init__(self, detail: str, code: str = "", retry_after: int | None = None, field: str = "") -> None:
        super().__init__(detail)
        self.detail = detail
        self.code = code or self.code
        self.retry_after = retry_after
        self.field = field
        self.extra: dict[str, Any] = {}


class Malformed(Refusal):
    code = "malformed"


class NotSignedIn(Refusal):
    code = "not_authenticated"


class Forbidden(Refusal):
    code = "forbidden"


class NotFound(Refusal):
    code = "not_found"


class Conflict(Refusal):
    """The request makes sense, but not at this moment."""

    code = "conflict"


class Expired(Refusal):
    code = "expired"


class TooLarge(Refusal):
    code = "too_large"


class RateLimited(Refusal):
    code = "rate_limited"


class Unavailable(Refusal):
    code = "unavailable"
