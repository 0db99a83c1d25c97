"""A GET as HTTP means it: redirects, statuses and Retry-After."""

import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus
from urllib.parse import urljoin

from django.utils import timezone
from urllib3 import HTTPHeaderDict
from urllib3.util import Url, parse_url

from wotd.ingest import limits
from wotd.ingest.connecting import FetchError, exchange
from wotd.ingest.dates import parse_date

AGENT = "wotd"
HEADERS = {
    "User-Agent": f"{AGENT}/1 (Word of the Day, a self-hosted feed reader)",
    "Accept": "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
    "Connection": "close",
}
PER_HOST = 4  # requests at a time
LONGEST_WAIT = timedelta(days=7)


@dataclass(frozen=True)
class Response:
    status: int
    url: str  # where the answer came from
    permanent_url: str  # where to ask next time
    headers: HTTPHeaderDict
    body: bytes

    @property
    def charset(self) -> str:
        return self.headers.get("Content-Type", "").lower().partition("charset=")[2].split(";")[0].strip("\"' ")


class Client:
    """Shared by the threads of one round of polling, which it keeps from crowding any host."""

    def __init__(self) -> None:
        self.slots: dict[str | None, threading.Semaphore] = {}

    def get(
        self, url: str, headers: Mapping[str, str] | None = None, check: Callable[[str], None] | None = None
    ) -> Response:
        """A 2xx answer, a 304 to a condition, or FetchError. `check` sees each address first, and may raise."""
        permanent_url, seconds = url, float(limits.FETCH_SECONDS)
        for _ in range(limits.REDIRECTS + 1):
            target = _target(url)
            if check:
                check(url)
            with self.slots.setdefault(target.netloc, threading.Semaphore(PER_HOST)):
                start = time.monotonic()  # the wait for a slot is not the server's fault
                status, answer, body = exchange(target, {**HEADERS, **(headers or {})}, start + seconds)
                seconds -= time.monotonic() - start
            if 200 <= status < 300 or (status == 304 and any(name.startswith("If-") for name in headers or ())):
                return Response(status, url, permanent_url, answer, body)
            if status not in (301, 302, 303, 307, 308) or "Location" not in answer:
                phrase = next((f" ({known.phrase})" for known in HTTPStatus if known == status), "")
                gone = status == 410 and url == permanent_url  # behind a passing redirect, something else is gone
                raise FetchError(f"the server answered {status}{phrase}", status, _retry_at(answer), gone=gone)
            moved_for_good = status in (301, 308) and url == permanent_url
            try:  # header bytes arrive read as Latin-1
                location = answer.getlist("Location")[0].encode("latin-1").decode(errors="replace")
                url = urljoin(url, location).partition("#")[0]
            except ValueError as error:
                raise FetchError("it redirects to something that is not a web address", lasting=True) from error
            permanent_url = url if moved_for_good else permanent_url
        raise FetchError(f"more than {limits.REDIRECTS} redirects", lasting=True)


def _target(url: str) -> Url:
    with suppress(ValueError):
        target = parse_url(url)
        if target.scheme in ("http", "https") and target.host:
            return target
    raise FetchError(f"{url[:100]!r} is not an http or https address", lasting=True)


def _retry_at(headers: HTTPHeaderDict) -> datetime | None:
    now, value = timezone.now(), headers.get("Retry-After", "").strip()
    with suppress(ValueError):
        asked = now + timedelta(seconds=int(value[:9])) if value.isdigit() else parse_date(value)
        return min(asked, now + LONGEST_WAIT)
    return None
