"""The one way that any part of the site says no."""

from typing import Any


class Refusal(Exception):
    """A request that changed nothing. `detail` is a sentence for the player; `extra` joins the JSON body."""

    def __init__(self, status: int, code: str, detail: str, retry_after: int | None = None) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code
        self.detail = detail
        self.retry_after = retry_after
        self.extra: dict[str, Any] = {}
