"""One guarded GET. Feeds are strangers' input, so every fetch is bounded in time, size, hops and addresses."""

import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from http import HTTPStatus
from http.client import HTTPException
from urllib.parse import urljoin

import certifi
from django.conf import settings
from django.utils import timezone
from urllib3 import HTTPHeaderDict, exceptions
from urllib3.connection import HTTPConnection
from urllib3.util import Url, parse_url

from wotd.ingest import limits
from wotd.ingest.dates import parse_date
from wotd.ingest.records import Unusable

AGENT = "wotd"
HEADERS = {
    "User-Agent": f"{AGENT}/1 (Word of the Day, a self-hosted feed reader)",
    "Accept": "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
    "Connection": "close",
}
PER_HOST = 4  # requests at a time
LONGEST_WAIT = timedelta(days=7)
GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")  # which leaves out NAT64 and other wrappings of IPv4
NOT_PUBLIC = [ipaddress.ip_network(net) for net in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20")]


class FetchError(Unusable):
    def __init__(self, message: str, status: int = 0, retry_at: datetime | None = None, lasting: bool = False) -> None:
        super().__init__(message)
        self.status, self.retry_at = status, retry_at
        self.lasting = lasting or (400 <= status < 500 and status not in (408, 429))  # asking again will not help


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


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.ipv4_mapped:
            return is_public(str(ip.ipv4_mapped))
        if ip not in GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in NOT_PUBLIC)


def may_connect(address: str) -> bool:
    return bool(settings.WOTD_ALLOW_PRIVATE_FEEDS) or is_public(address)


class Client:
    """Shared by the threads of one round of polling, which it keeps from crowding any host."""

    def __init__(self) -> None:
        self.slots: dict[str | None, threading.Semaphore] = {}

    def get(
        self, url: str, headers: Mapping[str, str] | None = None, check: Callable[[str], None] | None = None
    ) -> Response:
        """A 2xx or 304 answer, or FetchError. `check` sees each address before it is asked for, and may raise."""
        permanent_url, seconds = url, float(limits.FETCH_SECONDS)
        for _ in range(limits.REDIRECTS + 1):
            target = _target(url)
            if check:
                check(url)
            with self.slots.setdefault(target.netloc, threading.Semaphore(PER_HOST)):
                start = time.monotonic()  # the wait for a slot is not the server's fault
                status, answer, body = _exchange(target, {**HEADERS, **(headers or {})}, start + seconds)
                seconds -= time.monotonic() - start
            if 200 <= status < 300 or status == 304:
                return Response(status, url, permanent_url, answer, body)
            if status not in (301, 302, 303, 307, 308) or "Location" not in answer:
                phrase = next((f" ({known.phrase})" for known in HTTPStatus if known == status), "")
                raise FetchError(f"the server answered {status}{phrase}", status, _retry_at(answer))
            moved_for_good = status in (301, 308) and url == permanent_url
            try:  # header bytes arrive read as Latin-1
                url = urljoin(url, answer["Location"].encode("latin-1").decode(errors="replace"))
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


def _exchange(target: Url, headers: dict[str, str], deadline: float) -> tuple[int, HTTPHeaderDict, bytes]:
    host, secure = str(target.host).strip("[]"), target.scheme == "https"
    port = target.port or (443 if secure else 80)
    try:
        with (
            _connect(host, port, deadline) as plain,
            _cut_off(plain, deadline),
            closing(HTTPConnection(host, port, timeout=limits.FETCH_SECONDS)) as connection,
        ):
            connection.sock = _tls().wrap_socket(plain, server_hostname=host) if secure else plain
            headers = {"Host": str(target.netloc), **headers}
            connection.request("GET", target.request_uri, headers=headers, preload_content=False)
            with connection.getresponse() as answer:
                body = answer.read(limits.FETCH_BYTES + 1) if 200 <= answer.status < 300 else b""
                if len(body) > limits.FETCH_BYTES:
                    raise FetchError(f"larger than the limit of {limits.FETCH_BYTES // limits.MB} MB", lasting=True)
                if body and answer.length_remaining:
                    raise FetchError("the connection broke before the answer was complete")
                return answer.status, answer.headers, body
    except (OSError, ValueError, HTTPException, exceptions.HTTPError) as error:
        raise FetchError(_in_plain_words(error)) from error


def _connect(host: str, port: int, deadline: float) -> socket.socket:
    """Connects to the very addresses that were checked, so a name cannot change its answer in between."""
    found = [str(info[4][0]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not (addresses := list(filter(may_connect, found))[:4]):
        raise FetchError(f"{host} is a private address; WOTD_ALLOW_PRIVATE_FEEDS=1 allows those", lasting=True)
    seconds = max(0.001, min(limits.CONNECT_SECONDS, deadline - time.monotonic())) / len(addresses)
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((address, port), seconds)
    return socket.create_connection((addresses[-1], port), seconds)


@contextmanager
def _cut_off(connected: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's timeout starts again with each byte, so a server could drip its answer for ever."""

    def cut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    connected.settimeout(limits.FETCH_SECONDS)
    with connected.dup() as handle:  # TLS takes the original over
        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if time.monotonic() >= deadline:
                raise FetchError(f"no complete answer within {limits.FETCH_SECONDS} seconds")


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # some builds of Python find no system certificates
    return context


def _retry_at(headers: HTTPHeaderDict) -> datetime | None:
    now, value = timezone.now(), headers.get("Retry-After", "").strip()
    with suppress(ValueError):
        asked = now + timedelta(seconds=int(value[:9])) if value.isdigit() else parse_date(value)
        return min(asked, now + LONGEST_WAIT)
    return None


def _in_plain_words(error: Exception) -> str:
    match error:
        case socket.gaierror() | UnicodeError():
            return "the server's name is not known"
        case ConnectionRefusedError():
            return "the server refused the connection"
        case TimeoutError():
            return f"no connection within {limits.CONNECT_SECONDS} seconds"
        case ssl.SSLCertVerificationError():
            return f"the server's certificate is not trusted ({error.verify_message})"
        case ssl.SSLError():
            return "no secure connection could be made"
        case exceptions.DecodeError():
            return "the answer's compression is damaged"
        case OSError(strerror=str(cause)):
            return f"the connection failed ({cause.lower()})"
    return "the connection broke before the answer was complete"
