"""One request on one connection. Feeds are strangers' input, so it is bounded in time, size and addresses."""

import http.client
import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import cache

import certifi
from django.conf import settings
from urllib3 import HTTPHeaderDict, exceptions
from urllib3.connection import HTTPConnection
from urllib3.util import Url

from wotd.ingest import limits
from wotd.ingest.records import Unusable

GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")  # which leaves out NAT64 and other wrappings of IPv4
NOT_PUBLIC = [ipaddress.ip_network(net) for net in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "3fff::/20")]


class FetchError(Unusable):
    def __init__(
        self, message: str, status: int = 0, retry_at: datetime | None = None, lasting: bool = False, gone: bool = False
    ) -> None:
        super().__init__(message)
        self.status, self.retry_at, self.gone = status, retry_at, gone
        self.lasting = lasting or (400 <= status < 500 and status not in (408, 429))  # asking again will not help


class _FinalAnswer(http.client.HTTPResponse):
    """Any 1xx may come before the answer (RFC 9110, 15.2), but Python passes over only 100."""

    def _read_status(self) -> tuple[str, int, str]:
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, 100 if status < 200 else status, reason


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.ipv4_mapped:
            return is_public(str(ip.ipv4_mapped))
        if ip not in GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in net for net in NOT_PUBLIC)


def exchange(target: Url, headers: dict[str, str], deadline: float) -> tuple[int, HTTPHeaderDict, bytes]:
    host, secure = str(target.host).strip("[]"), target.scheme == "https"
    port = target.port or (443 if secure else 80)
    try:
        with (
            _connect(host, port, deadline) as plain,
            _cut_off(plain, deadline),
            closing(HTTPConnection(host, port, timeout=limits.FETCH_SECONDS)) as connection,
        ):
            connection.sock = _tls().wrap_socket(plain, server_hostname=host.rstrip(".")) if secure else plain
            connection.response_class = _FinalAnswer
            headers = {"Host": str(target.netloc), **headers}
            connection.request("GET", target.request_uri, headers=headers, preload_content=False)
            with connection.getresponse() as answer:
                body = answer.read(limits.FETCH_BYTES + 1) if 200 <= answer.status < 300 else b""
                if len(body) > limits.FETCH_BYTES:
                    raise FetchError(f"larger than the limit of {limits.FETCH_BYTES // limits.MB} MB", lasting=True)
                if body and answer.length_remaining:
                    raise FetchError("the connection broke before the answer was complete")
                return answer.status, answer.headers, body
    except (OSError, ValueError, http.client.HTTPException, exceptions.HTTPError) as error:
        raise FetchError(_in_plain_words(error)) from error


def _connect(host: str, port: int, deadline: float) -> socket.socket:
    """Connects to the very addresses that were checked, so a name cannot change its answer in between."""
    found = [str(info[4][0]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not (addresses := [a for a in found if settings.WOTD_ALLOW_PRIVATE_FEEDS or is_public(a)]):
        raise FetchError(f"{host} is a private address; WOTD_ALLOW_PRIVATE_FEEDS=1 allows those", lasting=True)
    del addresses[2:-2]  # IPv6 and IPv4 are listed one after the other, and either may be broken here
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
