import gzip
import shutil
import ssl
import subprocess
import time

import pytest

from tests.ingest.web import serving
from wotd.ingest import client, limits
from wotd.ingest.client import Client, FetchError, is_public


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
    monkeypatch.setattr(client, "is_public", lambda address: next(answers))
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
        monkeypatch.setattr(client, "_tls", lambda: ssl.create_default_context(cafile=tmp_path / "cert"))
        assert Client().get(site.url).body == b"secure"
        with pytest.raises(FetchError, match="mismatch"):
            Client().get(f"https://localhost:{site.server_port}/")
