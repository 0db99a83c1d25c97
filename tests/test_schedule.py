import threading
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from email.utils import format_datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.utils import timezone

from tests.news import DAYS, SOURCES, records
from tests.servers import until
from wotd import jobs
from wotd.ingest import Record
from wotd.ingest.store import store
from wotd.jobs.embedded import work
from wotd.jobs.health import trouble
from wotd.jobs.schedule import queue_due_days
from wotd.models import Day, Document, Feed, Job, Run
from wotd.pipeline.queue import cancel
from wotd.pipeline.runner import drain

FRIDAY, SATURDAY, SUNDAY, MONDAY = (date(2024, 3, 29) + timedelta(days=n) for n in range(4))  # clocks change on Sunday
EASTER_NEWS = [replace(record, published=record.published + (FRIDAY - DAYS[0])) for record in records()]


def utc(day, hour, minute=0):
    return datetime(day.year, day.month, day.day, hour, minute, tzinfo=UTC)


class Publisher(BaseHTTPRequestHandler):
    """A feed for each source, with what it has published so far."""

    def do_GET(self):
        items = "".join(
            f"<item><title>{item.title}</title><description>{item.text}</description><link>{item.url}</link>"
            f"<pubDate>{format_datetime(item.published)}</pubDate></item>"
            for item in self.server.news
            if item.source == self.path[1:] and item.published <= timezone.now()
        )
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f'<rss version="2.0"><channel><title>{self.path[1:]}</title>{items}</channel></rss>'.encode())

    def log_message(self, *details):
        pass


@pytest.fixture
def publisher(settings):
    settings.WOTD_ALLOW_PRIVATE_FEEDS = True
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.news = list(EASTER_NEWS)
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def wait_until(transactional_db, settings, time_machine):
    """Starts the worker of `wotd serve`, and gives a function that moves the clock and lets the worker catch up."""
    settings.TIME_ZONE = "Europe/Amsterdam"
    time_machine.move_to(utc(FRIDAY, 20), tick=False)
    stop = threading.Event()
    worker = threading.Thread(target=work, args=[stop, 0.02])
    worker.start()

    def caught_up():
        scheduled = Job.objects.filter(function__in=jobs.SCHEDULE, due__gt=timezone.now(), attempts=0)
        return scheduled.count() == len(jobs.SCHEDULE) and not Run.objects.active().exists()

    def wait_until(moment):
        for minutes in (2, 1, 0):  # a poll, the runs that it calls for, and those that they call for
            time_machine.move_to(moment - timedelta(minutes=minutes), tick=False)
            until(caught_up)

    yield wait_until
    stop.set()
    worker.join()


def test_the_front_page_follows_the_feeds_with_no_command_run(publisher, wait_until, client):
    def front_page():
        return client.get("/").content.decode()

    for source in SOURCES:
        Feed.objects.create(url=f"http://127.0.0.1:{publisher.server_port}/{source}")
    wait_until(utc(FRIDAY, 20, 3))
    assert trouble() == ""
    assert "29 March 2024" in front_page()
    assert "Mount Teral" in front_page()

    wait_until(utc(SATURDAY, 9))
    morning = Day.objects.get(date=SATURDAY).published_run
    assert "30 March 2024" in front_page()
    wait_until(utc(SATURDAY, 11, 50))  # new items are stored, but the page rests for three hours
    assert Day.objects.stale().get().published_run == morning
    assert "Ines Barros" not in front_page()
    wait_until(utc(SATURDAY, 15))
    assert "Ines Barros" in front_page()

    wait_until(utc(SUNDAY, 21))
    assert "Marta Okonski" in front_page()
    # Sunday has 23 hours, so it ends at 22:00 UTC.
    for name, minutes in (("last", -20), ("first", 5)):
        published = utc(SUNDAY, 22) + timedelta(minutes=minutes)
        title = f"The {name} ferry of the day leaves the harbour"
        publisher.news.append(Record(title, "", published, url=f"https://{SOURCES[0]}/{name}", source=SOURCES[0]))
    wait_until(utc(SUNDAY, 22, 15))
    assert list(Document.objects.filter(title__contains="ferry").order_by("day").values_list("day")) == [
        (SUNDAY,),
        (MONDAY,),
    ]
    assert [day.date for day in Day.objects.stale()] == [MONDAY]  # Sunday is finished, and one item is no front page
    assert "31 March 2024" in front_page()

    wait_until(utc(MONDAY, 18))
    assert "1 April 2024" in front_page()
    assert not Day.objects.stale().exists()


@pytest.fixture
def scheduled_at(db, time_machine):
    """Moves the clock, runs what the schedule asks for, and returns those days."""

    def scheduled_at(moment):
        time_machine.move_to(moment, tick=False)
        queue_due_days()
        return [run.day_id for run in drain()]

    time_machine.move_to(utc(FRIDAY, 20), tick=False)
    return scheduled_at


def test_an_import_or_a_new_feed_does_not_wait_for_the_refresh(scheduled_at):
    feed = Feed.objects.create(url="https://courier.example/feed")
    store(EASTER_NEWS[:5])
    assert scheduled_at(utc(FRIDAY, 20, 1)) == [FRIDAY]
    store(EASTER_NEWS[5:10])
    assert scheduled_at(utc(FRIDAY, 20, 2)) == [FRIDAY]
    store(EASTER_NEWS[10:15], feed=feed)
    assert scheduled_at(utc(FRIDAY, 20, 3)) == [FRIDAY]
    store(EASTER_NEWS[15:20], feed=feed)
    assert scheduled_at(utc(FRIDAY, 20, 4)) == []
    assert scheduled_at(utc(FRIDAY, 23, 3)) == [FRIDAY]
    assert scheduled_at(utc(SATURDAY, 9)) == []  # nothing has changed


def test_a_cancelled_run_is_not_started_again_at_once(scheduled_at):
    store(EASTER_NEWS[:5])
    cancel(*jobs.request_runs([FRIDAY]))
    assert scheduled_at(utc(FRIDAY, 22, 59)) == []
    assert scheduled_at(utc(FRIDAY, 23)) == [FRIDAY]
