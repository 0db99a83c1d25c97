"""Polling feeds. Threads download and parse; the calling thread alone uses the database."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import blake2b
from itertools import chain, zip_longest
from typing import Any

from django.conf import settings
from django.utils import timezone

from wotd.ingest import limits
from wotd.ingest.articles import Articles, keep_stored_text
from wotd.ingest.client import Client, Response
from wotd.ingest.connecting import FetchError
from wotd.ingest.discovery import channel_of, discover
from wotd.ingest.identity import identify
from wotd.ingest.links import host
from wotd.ingest.reading import records
from wotd.ingest.records import Counts, Options, Record, Unusable
from wotd.ingest.robots import Robots
from wotd.ingest.store import store
from wotd.models import Feed
from wotd.models.locks import Busy, lock

log = logging.getLogger(__name__)

THREADS = 48  # two descriptors each, well within the 256 that macOS allows a process
LONGEST_BACK_OFF_HOURS = 24
OWN_TAG = "wotd "  # no real ETag has a space


@dataclass
class Poll:
    feed: Feed
    error: Unusable | None = None
    records: list[Record] = field(default_factory=list)
    changes: dict[str, Any] = field(default_factory=dict)  # to the feed, once its records are stored
    counts: Counts = field(default_factory=Counts)
    summaries: list[Record] = field(default_factory=list)  # of the records, those that lack their full article
    shared: list[str] = field(default_factory=list)  # keys of several items, of which some may be fetched already


def poll_due() -> None:
    """For the schedule: poll the feeds whose turn it is, unless `wotd fetch` is at it."""
    with suppress(Busy), lock("polling", wait=False):
        for done in poll(Feed.objects.due()):
            if done.error:
                log.warning("%s: %s", done.feed, done.error)


def poll(feeds: Iterable[Feed]) -> Iterator[Poll]:
    """Each feed is stored as soon as it answers, so a slow one holds up no other."""
    client, pool = Client(), ThreadPoolExecutor(THREADS)
    robots = Robots(client)
    try:
        for future in as_completed(pool.submit(_download, client, robots, feed) for feed in _spread(feeds)):
            done = future.result()
            _save(done)
            done.records = []
            yield done
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _spread(feeds: Iterable[Feed]) -> Iterator[Feed]:
    """One feed of each host in turn, or every thread would wait in line for the same host."""
    by_host = defaultdict(list)
    for feed in feeds:
        by_host[feed.url.partition("://")[2].partition("/")[0]].append(feed)
    return filter(None, chain.from_iterable(zip_longest(*by_host.values())))


def _download(client: Client, robots: Robots, feed: Feed) -> Poll:
    try:
        return _read(client, robots, feed)
    except Unusable as error:
        return Poll(feed, error)
    except Exception as error:  # one feed's oddity must not stop the round
        log.exception("Polling %s failed", feed)
        return Poll(feed, Unusable(f"it could not be read ({type(error).__name__}); the log has the details"))


def _read(client: Client, robots: Robots, feed: Feed) -> Poll:
    response = client.get(feed.url, _conditions(feed))
    if response.status == 304 or feed.etag == _own_tag(response):
        return Poll(feed, changes={"url": response.permanent_url})
    # A feed that once worked and now shows a page has a fault; following that page might subscribe to something else.
    response, channel = (response, channel_of(response)) if feed.last_success else discover(client, response)
    options = Options(timezone.get_default_timezone(), needs_date=False)
    counts = Counts()
    found = [record for record in counts.sift(records(lambda: channel.items, options)) if record.title or record.text]
    for record in found:
        record.feed = feed.first_url or feed.url if feed.last_success else response.permanent_url
    changes: dict[str, Any] = {
        "url": response.permanent_url,
        "title": feed.title or (channel.title or host(channel.home))[: limits.NAME_CHARACTERS],
    }
    done, complete = Poll(feed, records=found, changes=changes, counts=counts), channel.whole
    if feed.full_text:
        articles = Articles(client, robots)
        done.records, done.summaries = articles.fill(found, set(feed.fetched_items)), articles.summaries
        claims = Counter(identity.key for identity in set(map(identify, found)))
        done.shared = [key for key in claims if claims[key] > 1]
        changes["fetched_items"], complete = articles.settled, complete and articles.complete
    for name, value in _validators(response).items():
        changes[name] = value if complete and value.isprintable() and len(value) < 1000 else ""
    return done


def _conditions(feed: Feed) -> dict[str, str]:
    etag = "" if feed.etag.startswith(OWN_TAG) else feed.etag
    conditions = {"If-None-Match": etag, "If-Modified-Since": feed.last_modified}
    return {name: value for name, value in conditions.items() if value}


def _validators(response: Response) -> dict[str, str]:
    headers = response.headers
    return {"etag": headers.get("ETag") or _own_tag(response), "last_modified": headers.get("Last-Modified", "")}


def _own_tag(response: Response) -> str:
    """Stands in where a server sends no ETag, so that an unchanged feed is not parsed again."""
    return OWN_TAG + blake2b(response.body, digest_size=16).hexdigest()


def _save(done: Poll) -> None:
    """Writes only the fields that polling owns, since staff may edit or delete the feed meanwhile."""
    feed, now = done.feed, timezone.now()
    unchanged = Feed.objects.filter(pk=feed.pk, url=feed.url)
    if done.error:
        unchanged.update(**_after_failure(feed, done.error))
    elif unchanged.exists():
        keep_stored_text(done.summaries)
        store(done.records, done.counts, feed, shared=done.shared)
        changes = {**done.changes, **_after_move(feed, done.changes["url"])}
        if done.counts.added:
            changes["last_item"] = now
        later = now + timedelta(minutes=settings.WOTD_POLL_MINUTES)
        unchanged.update(**{"last_success": now, "next_poll": later, "not_before": None, "failures": 0, **changes})


def _after_failure(feed: Feed, error: Unusable) -> dict[str, Any]:
    now = timezone.now()
    later = now + timedelta(hours=min(2 ** min(feed.failures, 10), LONGEST_BACK_OFF_HOURS))
    changes: dict[str, Any] = {"failures": feed.failures + 1, "last_error": str(error), "last_error_at": now}
    if isinstance(error, FetchError) and error.retry_at:
        changes["not_before"], later = error.retry_at, max(later, error.retry_at)
    if isinstance(error, FetchError) and error.gone:
        changes |= {"active": False, "last_error": "the server says that this feed is gone for good (410)"}
    return {**changes, "next_poll": later}


def _after_move(feed: Feed, url: str) -> dict[str, Any]:
    if url == feed.url or not url.isprintable() or len(url.encode()) > limits.LINK_CHARACTERS:
        return {"url": feed.url}
    if Feed.objects.filter(url=url).exists():
        note = f"it has moved to {url}, which is polled already"
        return {"url": feed.url, "active": False, "last_error": note, "last_error_at": timezone.now()}
    return {"first_url": feed.first_url or feed.url} if feed.last_success else {}
