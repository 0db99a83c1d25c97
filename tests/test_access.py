import re

import pytest
from django.contrib.auth.models import User
from django.urls import URLResolver, get_resolver

from wotd.web.access import OPEN, token_of

pytestmark = pytest.mark.django_db
BROWSER = {"Accept": "text/html"}


@pytest.fixture
def reader(settings):
    settings.WOTD_REQUIRE_LOGIN = True
    return User.objects.create_user("rita", password="her own")


def addresses(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        address = prefix + re.sub(r"<day:\w+>", "2024-03-06", str(entry.pattern))
        yield from addresses(entry, address) if isinstance(entry, URLResolver) else [re.sub("<.*?>", "1", address)]


def test_a_private_site_closes_every_address(news, client, settings):
    assert client.get("/").status_code == 200  # which leaves it in the cache
    settings.WOTD_REQUIRE_LOGIN = True
    closed = set(addresses(get_resolver())) - set(OPEN)
    assert {"/", "/feed.atom", "/api/v1/openapi.json", "/day/2024-03-06/tree/"} <= closed
    for address in closed:
        assert client.get(address).status_code == 401, address
        assert client.get(address, headers=BROWSER).url.startswith("/login/?next="), address
    for address in OPEN:
        assert client.get(address).status_code == 200
        assert not re.search(rb"Lindqvist|Okonski|Teral", client.get(address).content)


def test_a_reader_logs_in_finds_her_token_and_logs_out(news, client, reader):
    assert client.post("/login/?next=/archive/", {"username": "rita", "password": "her own"}).url == "/archive/"
    assert b"Lindqvist" in client.get("/").content
    assert token_of(reader) in client.get("/account/").content.decode()
    assert client.get("/admin/").status_code == 302
    client.post("/logout/")
    assert client.get("/").status_code == 401


@pytest.mark.parametrize("address", ["/feed.atom", "/api/v1/days/2024-03-06/words"])
def test_a_token_opens_feeds_and_the_api(news, client, reader, address):
    token = token_of(reader)
    for response in (
        client.get(address, {"token": token}),
        client.get(address, headers={"Authorization": f"Bearer {token}"}),
    ):
        assert b"Okonski" in response.content
        assert "private" in response["Cache-Control"]
        assert "public" not in response["Cache-Control"]


def test_a_token_only_reads_and_ends_with_its_password_or_account(client, admin_user, reader):
    def status(token, address="/about/"):
        return client.get(address, {"token": token}).status_code

    assert status(token_of(admin_user), "/admin/") == status(token_of(admin_user), "/account/") == 302
    token = token_of(reader)
    assert {status(wrong) for wrong in ("", token[:-1], "9" * 30 + "-a", "²-é", f"{admin_user.pk}-{token[-40:]}")} == {
        401
    }
    reader.set_password("another")
    reader.save()
    assert (status(token), status(token_of(reader))) == (401, 200)
    User.objects.update(is_active=False)
    assert status(token_of(reader)) == 401


@pytest.mark.parametrize("address", ["/login/", "/admin/login/"])
def test_guessing_passwords_is_throttled(client, admin_user, settings, time_machine, address):
    def log_in(password, **origin):
        return client.post(address, {"username": "admin", "password": password}, **origin).status_code

    settings.AXES_ENABLED = True
    time_machine.move_to("2024-03-06T12:00Z")
    assert [log_in("guess") for _ in range(10)] == [200] * 9 + [429]
    assert log_in("password") == 429
    assert log_in("password", REMOTE_ADDR="127.0.0.2") == 302
    time_machine.shift(16 * 60)
    assert log_in("password") == 302


@pytest.mark.parametrize("address", ["/", "/admin/login/", "/no-such-page/"])
def test_pages_may_load_only_what_the_site_serves(client, address):
    for _ in range(2):  # the second time from the cache
        policy = client.get(address)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_a_form_from_another_site_is_refused(admin_client):
    admin_client.handler.enforce_csrf_checks = True
    assert admin_client.post("/admin/wotd/day/", {"action": "rerun"}).status_code == 403
