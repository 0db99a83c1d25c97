"""What the product takes for granted about PostgreSQL."""

from uuid import uuid4

import pytest

from tests.news import DAYS, records
from tests.servers import find, new_database, pgbouncer, until

WAITING = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
RELABEL = """
from wotd.decisions.documents import relabel
from wotd.models import Category, Document
relabel("edna", Document.objects.filter(title__contains="Teral"), Category.objects.get(slug="science"))
"""


def test_a_decision_during_a_publish_waits_its_turn(site):
    """They change the same rows. In opposite orders, PostgreSQL would end one of them as a deadlock."""
    site.add(records(DAYS[:1]))
    site.wotd("migrate")
    run = site.faulty("pause publish", "run")
    paused = site.struck("pause publish")
    decision = site.start("shell", "--command", RELABEL)
    until(lambda: site.query(WAITING))
    paused.unlink()
    assert (decision.wait(60), run.wait(60)) == (0, 0)


@pytest.mark.skipif(not find("pgbouncer"), reason="needs pgbouncer")
def test_a_pooler_in_session_mode_will_do(site, expected):
    with pgbouncer(site.env["DATABASE_URL"]) as pooled:
        site.env["DATABASE_URL"] = pooled
        site.add(records())
        site.request(*DAYS)
        dying = site.worker("kill count")
        dying.wait(90)
        site.worker()  # the pooler must have let go of the dead worker's lock
        site.settle()
        assert site.results() == expected


def shown(site, *settings):
    """As the product's own connection has them."""
    show = "SELECT " + ", ".join(f"current_setting('{name}')" for name in settings)
    code = f"from django.db import connection; c = connection.cursor(); c.execute({show!r}); print(*c.fetchone())"
    return site.python(code).split()


def test_the_server_is_asked_to_notice_a_machine_that_vanishes(site):
    assert shown(site, "tcp_keepalives_idle", "tcp_user_timeout") == ["30", "60000"]


def test_indexes_are_preferred_unless_the_server_was_tuned(site):
    assert shown(site, "random_page_cost") == ["1.1"]
    site.query(f"ALTER DATABASE {site.env['DATABASE_URL'].rpartition('/')[2]} SET random_page_cost = 3")
    assert shown(site, "random_page_cost") == ["3"]


def test_a_database_that_will_not_do_is_refused_with_the_cure(site, postgresql):
    stranger = f"user_{uuid4().hex}"
    site.query(f"CREATE ROLE {stranger} LOGIN")
    not_owned = site.env["DATABASE_URL"].replace("//wotd@", f"//{stranger}@")
    not_unicode = new_database(postgresql, "ENCODING SQL_ASCII LOCALE_PROVIDER libc TEMPLATE template0")
    for url in (not_owned, not_unicode):
        assert "createdb --owner" in site.wotd("run", status=1, DATABASE_URL=url).stderr
