"""What the product takes for granted about PostgreSQL."""

from tests.news import DAYS, records
from tests.servers import until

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
