"""A deployment's cache: Redis, or while that is down, each process's own memory."""

from functools import cache
from typing import Any

import redis
from django.conf import settings
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from core.breaker import Breaker

TIMEOUTS: dict[str, Any] = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
# In one step, so that a key which expires meanwhile is not made again with no expiry.
_INCREMENT = "if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end"


@cache
def _client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **TIMEOUTS)


# A write, because a Redis that is full or read-only still answers a ping.
_breaker = Breaker("the shared cache", lambda: _client().set("ludo:probe", 1, ex=1), redis.RedisError)


class _Redis(RedisCache):
    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> Any:
        count = _client().eval(_INCREMENT, 1, self.make_key(key, version), str(delta))
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count


def _in_either(operation: str) -> Any:
    def method(self: "SharedCache", *args: Any, **kwargs: Any) -> Any:
        return _breaker.call(
            lambda: getattr(self.shared, operation)(*args, **kwargs),
            lambda: getattr(self.own, operation)(*args, **kwargs),
        )

    return method


class SharedCache(BaseCache):
    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.own = LocMemCache("fallback", params)
        self.shared = _Redis([settings.REDIS_URL], {"KEY_PREFIX": "ludo", "OPTIONS": TIMEOUTS})

    add = _in_either("add")
    get = _in_either("get")
    set = _in_either("set")
    touch = _in_either("touch")
    delete = _in_either("delete")
    incr = _in_either("incr")
    clear = _in_either("clear")
