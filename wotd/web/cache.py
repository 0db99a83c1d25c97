"""Redis as a cache that the site can do without."""

import logging
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache.backends.dummy import DummyCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

log = logging.getLogger(__name__)
NOTHING = DummyCache("", {})
REST = 2  # seconds without Redis after a failure, so that readers do not each wait for a time-out


def optional(method: Callable[..., Any], fallback: Callable[..., Any]) -> Any:
    @wraps(method)
    def attempt(cache: "OptionalRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= cache.resting_until:
            try:
                return method(cache, *args, **kwargs)
            except RedisError as error:
                cache.resting_until = time.monotonic() + REST
                log.warning("Redis cannot be used, so nothing is cached: %s", error)
        return fallback(*args, **kwargs)

    return attempt


class OptionalRedisCache(RedisCache):
    """While Redis is down, it behaves as a cache that keeps nothing."""

    resting_until = 0.0
    get = optional(RedisCache.get, NOTHING.get)
    set = optional(RedisCache.set, NOTHING.set)
    add = optional(RedisCache.add, NOTHING.add)
    delete = optional(RedisCache.delete, NOTHING.delete)
