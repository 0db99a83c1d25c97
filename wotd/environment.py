"""Reads settings from the environment. A bad one is refused by name; an empty one counts as unset."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

T = TypeVar("T")
SWITCH = dict.fromkeys(["1", "true", "yes", "on"], True) | dict.fromkeys(["0", "false", "no", "off"], False)
# Both ends probe an idle connection to PostgreSQL, so each notices in a minute, not in hours, that the other is gone.
KEEPALIVES = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def read(name: str, default: T, parse: Callable[[str], T], expected: str, valid: Callable[[T], object] = repr) -> T:
    """The message leaves the value out, since an address may hold a password."""
    if not text(name):
        return default
    try:
        if valid(value := parse(text(name))):
            return value
    except (ValueError, KeyError, OSError):
        pass
    raise ImproperlyConfigured(f"{name} must be {expected}.")


def switch(name: str) -> bool:
    return read(name, False, lambda value: SWITCH[value.lower()], "on or off (or 1 or 0, true or false)")


def whole(name: str, default: int, least: int = 1, most: int = 10_000) -> int:
    return read(name, default, int, f"a whole number from {least} to {most}", lambda value: least <= value <= most)


def number(name: str, default: float) -> float:
    return read(name, default, float, "a number, 0 or more", lambda value: 0 <= value < float("inf"))


def choice(name: str, *choices: str) -> str:
    """The first choice is the default."""
    return read(name, choices[0], str.lower, f"one of {', '.join(dict.fromkeys(choices))}", choices.__contains__)


def zone(name: str) -> str:
    return read(name, "UTC", str, "the name of a time zone, such as Europe/Amsterdam", ZoneInfo)


def address(name: str, example: str, *schemes: str, valid: Callable[[SplitResult], object] = repr) -> str:
    def is_valid(value: str) -> object:
        parts = urlsplit(value)
        return parts.scheme in schemes and parts.port != 0 and valid(parts)  # reading a bad port raises

    return read(name, "", str, f"an address such as {example}", is_valid)


def postgresql(url: str) -> dict[str, Any]:
    from environ import Env

    database: dict[str, Any] = Env.db_url_config(url)
    options = {"connect_timeout": 5, **KEEPALIVES, **database.get("OPTIONS", {})}
    return {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True, **database, "OPTIONS": options}


def home() -> Path:
    """The folder that holds an installation's data, made on first use."""
    path = Path(text("WOTD_HOME") or user_data_path("wotd")).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"WOTD_HOME must be a folder that you can write to: {error}") from None
    if not os.access(path, os.W_OK):
        raise ImproperlyConfigured(f"WOTD_HOME must be a folder that you can write to, and {path} is not.")
    return path


def stored_secret(path: Path, size: int = 48) -> str:
    """Made on first use. The file appears whole, and processes that start together all get the same one."""
    if not path.exists():
        with FileLock(path.parent / "locks" / path.name):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(size))
                draft.replace(path)
    return path.read_text().strip()
