"""Times the admin's lists, and "select all", on an archive of invented rows.

    WOTD_HOME=/an/empty/folder python -m benchmarks.admin [DAYS]

Each day has 10,000 documents, so the default of 100 days is a million. A second call reuses the archive.
"""

import os
import sys
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import partial

import django
import numpy as np

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wotd.settings")
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402

from wotd.management.schema import prepare_database  # noqa: E402
from wotd.models import Assignment, Category, Day, Decision, Document, Run, Source  # noqa: E402
from wotd.models.bulk import insert  # noqa: E402

A_DAY, FIRST = 10_000, date(2020, 1, 1)
LISTS = [
    "",
    "wotd/day/",
    "wotd/source/",
    "wotd/document/",
    "wotd/document/?p=40",
    "wotd/document/?day=2020-01-02",
    "wotd/document/?category=sports",
    "wotd/document/?category=health",  # one document in a hundred
    "wotd/document/?category=other",  # none
    "wotd/document/?source=paper-1",  # a quarter of all documents
    "wotd/document/?source=paper-900",
    "wotd/document/?source=PAPER-9",  # part of a hundred names
    "wotd/document/?by=editor:ann",
    "wotd/document/?by=source",
    "wotd/document/?by=classifier",
    "wotd/document/?excluded=yes",
    "wotd/document/?day=2020-01-02&category=legal&source=paper-2&by=classifier",
    "wotd/review/",
    "wotd/review/?day=2020-01-02",
    "wotd/review/?category=health",
    "wotd/review/?source=paper-900",
]


def fill(days: int) -> None:
    chance = np.random.default_rng(0)
    sources = np.array([s.pk for s in Source.objects.bulk_create(Source(name=f"paper-{n}") for n in range(1000))])
    categories = list(Category.objects.values_list("pk", flat=True))[:8]
    for n in range(days):
        day = Day.objects.create(date=FIRST + timedelta(days=n))
        ids = np.arange(1, A_DAY + 1) + n * A_DAY
        start = datetime.combine(day.date, datetime.min.time(), UTC)
        filed = chance.choice(categories, A_DAY, p=[0.27, *[0.12] * 6, 0.01])
        totals = {str(category): [int((filed == category).sum()), 0] for category in categories}
        with transaction.atomic():
            insert(
                Document,
                id=ids,
                key=[f"{pk:032}" for pk in ids],
                source=sources[chance.zipf(1.3, A_DAY) % 1000],
                day=day.date,
                published=[start + timedelta(seconds=8 * k) for k in range(A_DAY)],
                title=[f"An invented headline of the usual length, number {pk}" for pk in ids],
                text="A sentence that stands in for the summary of a feed item. " * 4,
            )
            run = Run.objects.create(day=day, state=Run.State.PUBLISHED, finished=start, totals=totals)
            insert(Assignment, run=run.pk, document=ids, category=filed, confidence=chance.random(A_DAY))
            Day.objects.filter(pk=day.pk).update(published_run=run)
    Document.objects.filter(pk__lte=20).update(editor_label=categories[0], labelled_by="ann")
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # as autovacuum would have by now


def report(name: str, request: Callable[[], object], repeats: int = 1) -> None:
    times = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        status = getattr(request(), "status_code", None)
        times.append((time.perf_counter() - wall, time.process_time() - cpu))
    print("{:7.2f} s {:7.2f} CPU s".format(*min(times)), status, name, flush=True)


def main(days: int = 100) -> None:
    prepare_database(accounts=True)
    if not Day.objects.exists():
        fill(days)
    elif not Day.objects.filter(date=FIRST, documents__key=f"{1:032}").exists():
        sys.exit("This database holds real documents. Set WOTD_HOME to an empty folder.")
    client = Client(headers={"host": "localhost"})
    user, _ = User.objects.get_or_create(username="benchmark", is_staff=True, is_superuser=True)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    print(f"{Document.objects.count():,} documents on {connection.vendor}")
    for address in LISTS:
        report(f"/admin/{address}", partial(client.get, f"/admin/{address}"), repeats=2)
    report("relabel one", partial(client.post, "/admin/wotd/document/99/label/", {"label-99": "legal"}))
    for query in ("day=2020-01-02", "source=paper-1"):
        action = {"action": "relabel_legal", "_selected_action": 1, "select_across": 1, "index": 0}
        report(f"select all of {query}", partial(client.post, f"/admin/wotd/document/?{query}", action))
        decision = Decision.objects.latest("pk")
        report(f"undo: {decision}", partial(client.post, f"/admin/wotd/decision/{decision.pk}/undo/"))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
