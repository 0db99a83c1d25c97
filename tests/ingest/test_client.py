import gzip
import shutil
import socket
import ssl
import subprocess
import time
import zlib
from datetime import UTC, datetime, timedelta

import pytest

from tests.ingest.web import serving
from wotd.ingest import connecting, limits
from wotd.ingest.client import Client
from wotd.ingest.connecting import FetchError, is_public


@pytest.mark.parametrize(
    "address",
    [
        *["127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "224.0.0.1"],
        *["::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "ff0e::1"],
    ],
)
def test_the_address_rule_refuses_what_is_not_public(address):
    assert not is_public(address)


def test_the_address_rule_allows_public_addresses():
    assert all(map(is_public, ["93.184.216.34", "::ffff:93.184.216.34", "2606:2800:220:1::1"]))


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_loopback_is_refused_by_default(name):
    with serving() as site, pytest.raises(FetchError, match="private address"):
        Client().get(f"http://{name}:{site.server_port}/")
    assert not site.requests


def test_every_hop_is_checked(monkeypatch):
    answers = iter([True, False])
    monkeypatch.setattr(connecting, "is_public", lambda address: next(answers))
    with serving() as site, pytest.raises(FetchError, match="private address"):
        site.pages["/"] = 302, {"Location": "/inside"}, ""
        Client().get(site.url)
    assert [request.path for request in site.requests] == ["/"]


def test_five_redirects_and_no_more(site):
    site.pages = {f"/{n}": (301 if n > 3 else 302, {"Location": f"/{n - 1}"}, "") for n in range(1, 7)} | {"/0": "end"}
    response = Client().get(f"{site.url}/5")
    assert (response.body, response.permanent_url) == (b"end", f"{site.url}/3")
    with pytest.raises(FetchError, match="more than 5 redirects"):
        Client().get(f"{site.url}/6")


def test_only_http_and_https(site, save):
    site.pages["/"] = 302, {"Location": save("local.rss", "<rss/>").as_uri()}, ""
    with pytest.raises(FetchError, match="not an http or https address"):
        Client().get(site.url)


def test_size_is_counted_after_decompression(site):
    for path, size in ("/fits", limits.FETCH_BYTES), ("/bomb", limits.FETCH_BYTES + 1):
        site.pages[path] = 200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(size), 1)
    assert len(Client().get(f"{site.url}/fits").body) == limits.FETCH_BYTES
    with pytest.raises(FetchError, match="15 MB"):
        Client().get(f"{site.url}/bomb")


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nSlow: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_a_dripping_answer_is_cut_off(site, monkeypatch, start):
    def drip(request):
        request.wfile.write(start)
        for _ in range(1000):
            request.wfile.write(b"x")
            time.sleep(0.02)
        dripped.append("all")

    dripped, site.pages["/"] = [], drip
    monkeypatch.setattr(limits, "FETCH_SECONDS", 0.3)
    with pytest.raises(FetchError, match="no complete answer"):
        Client().get(site.url)
    assert not dripped


def test_a_cut_answer_is_an_error(site):
    site.pages["/"] = 200, {"Content-Length": 100}, "short"
    with pytest.raises(FetchError, match="broke"):
        Client().get(site.url)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl, to make a certificate")
def test_https_checks_the_certificate_and_its_name(settings, tmp_path, monkeypatch):
    settings.WOTD_ALLOW_PRIVATE_FEEDS = True
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test "
    make += "-addext subjectAltName=IP:127.0.0.1"
    subprocess.run(make.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    with serving(context) as site:
        site.pages["/"] = "secure"
        with pytest.raises(FetchError, match="not trusted"):
            Client().get(site.url)
        monkeypatch.setattr(connecting, "_tls", lambda: ssl.create_default_context(cafile=tmp_path / "cert"))
        assert Client().get(site.url).body == b"secure"
        with pytest.raises(FetchError, match="mismatch"):
            Client().get(f"https://localhost:{site.server_port}/")


def test_interim_answers_are_passed_over(site):
    def hinting(request):
        request.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\nHTTP/1.1 102 Processing\r\n\r\n")
        return "final"

    site.pages["/"] = hinting
    assert Client().get(site.url).body == b"final"


@pytest.mark.parametrize(
    ("coding", "body"),
    [
        ("x-gzip", gzip.compress(b"news")),
        ("deflate", zlib.compress(b"news")),
        ("deflate", zlib.compress(b"news")[2:-4]),
    ],
    ids=["x-gzip", "deflate", "raw deflate"],
)
def test_compression_that_was_offered_is_undone(site, coding, body):
    site.pages["/"] = 200, {"Content-Encoding": coding}, body
    assert Client().get(site.url).body == b"news"


def test_not_modified_answers_only_a_condition(site):
    site.pages["/"] = 304, {}, ""
    assert Client().get(site.url, {"If-None-Match": '"1"'}).status == 304
    with pytest.raises(FetchError, match="answered 304"):
        Client().get(site.url)


def test_a_fragment_is_no_part_of_a_new_address(site):
    site.pages = {"/": (301, {"Location": "/new#top"}, ""), "/new": "moved"}
    assert Client().get(site.url).permanent_url == f"{site.url}/new"


@pytest.mark.parametrize("form", ["%a, %d %b %Y %H:%M:%S GMT", "%A, %d-%b-%y %H:%M:%S GMT", "%a %b %d %H:%M:%S %Y"])
def test_retry_after_in_each_form_of_http_date(site, form):
    later = datetime.now(UTC).replace(microsecond=0) + timedelta(hours=5)
    site.pages["/"] = 503, {"Retry-After": later.strftime(form)}, ""
    with pytest.raises(FetchError) as failure:
        Client().get(site.url)
    assert failure.value.retry_at == later


def test_a_long_list_of_dead_addresses_does_not_hide_the_other_family(site, monkeypatch):
    def connect(address, seconds):
        if address[0] != "127.0.0.1":
            raise TimeoutError
        plain = socket.socket()
        plain.connect(address)
        return plain

    found = [(0, 0, 0, "", (address,)) for address in ["::1"] * 8 + ["127.0.0.1"]]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **more: found)
    monkeypatch.setattr(socket, "create_connection", connect)
    site.pages["/"] = "reached"
    assert Client().get(site.url).body == b"reached"
