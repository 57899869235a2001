"""A deployment's cache: Redis, or while that is down, each process's own memory."""

from functools import cache
from typing import Any

import redis
from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from core.breaker import Breaker

TIMEOUT_SECONDS = 0.5
# In one step, so that a key which expires meanwhile is not made again with no expiry.
_INCREMENT = "if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end"


@cache
def client() -> redis.Redis:
    """One for the process. Django makes its cache objects afresh for each request, and so its pools too."""
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS
    )


# A write, because a Redis that is full or read-only still answers a ping.
breaker = Breaker("the shared cache", lambda: client().set("ludo:probe", 1, ex=1))


class _OnePool:
    @staticmethod
    def from_url(url: str, **options: Any) -> redis.ConnectionPool:
        return client().connection_pool


class _Redis(RedisCache):
    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> Any:
        count = client().eval(_INCREMENT, 1, self.make_key(key, version), str(delta))
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count


def _in_either(operation: str) -> Any:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        if not breaker.is_open:
            try:
                return getattr(self.shared, operation)(*args, **kwargs)
            except redis.RedisError as error:
                breaker.trip(error)
        return getattr(self.own, operation)(*args, **kwargs)

    return method


class SharedCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.own = LocMemCache("fallback", params)
        self.shared = _Redis(location, {"KEY_PREFIX": "ludo", "OPTIONS": {"pool_class": _OnePool}})

    add = _in_either("add")
    get = _in_either("get")
    set = _in_either("set")
    touch = _in_either("touch")
    delete = _in_either("delete")
    incr = _in_either("incr")
    clear = _in_either("clear")
