"""Times each reader's page, feed and table, cached and not, against a bare view behind the same middleware.

python -m benchmarks.pages HOME DAY

It measures CPU time, PostgreSQL's included.
"""

import argparse
import gc
import os
from pathlib import Path
from statistics import median, quantiles
from time import process_time

import django
from django.core.cache import cache
from django.db import connection
from django.http import HttpResponse
from django.template import engines
from django.test import Client
from django.urls import path

ROUNDS = 100


def addresses(day: str) -> dict[str, str]:
    """The heaviest of each kind: the day's first word, commonest name, and largest story and category."""
    from wotd.models import Cluster, Entity, Word

    published = {"run__published_day": day}
    word = Word.objects.get(**published, rank=1).key
    name = Entity.objects.get(**published, rank=1).key
    largest = Cluster.objects.filter(**published).order_by("-size")
    root, story = largest[0].slug, largest.exclude(story=None)[0].slug
    here = f"/day/{day}/"
    return {
        "bare": "/bare/",
        "front": here,
        "category": f"{here}category/{root}/",
        "word": f"{here}word/{word}/",
        "common word": f"{here}word/{name}/",
        "entity": f"/entity/{name}/?day={day}",
        "entities": f"{here}entities/",
        "tree": f"{here}tree/",
        "node": f"{here}tree/{root}/",
        "story": f"{here}story/{story}/",
        "articles": f"{here}articles/",
        "trends": f"/trends/?to={day}",
        "comparison": f"/trends/?to={day}&words={word},{name}",
        "archive": f"/archive/{day[:4]}/{day[5:7]}/",
        "about": "/about/",
        "search": f"/search/?q={word}",
        "search common": "/search/?q=the",
        "search none": "/search/?q=zyzzyva",
        "suggest": f"/search/suggest?q={word[:3]}",
        "feed": "/feed.atom",
        "word feed": f"/feeds/word/{name}.atom",
        "API words": f"/api/v1/days/{day}/words",
        "API stories": f"/api/v1/days/{day}/stories",
        "API articles": f"/api/v1/days/{day}/articles",
    }


class Site:
    """The site that the environment names, in this process."""

    def __init__(self, day: str) -> None:
        os.environ["DJANGO_SETTINGS_MODULE"] = "wotd.settings"
        django.setup()
        from wotd.urls import urlpatterns

        template = engines["django"].from_string("<h1>{{ request.path }}</h1>")
        urlpatterns.insert(0, path("bare/", lambda request: HttpResponse(template.render({}, request))))
        self.client, self.pages = Client(headers={"host": "localhost"}), addresses(day)
        self.round()
        gc.freeze()  # as under `wotd serve`
        gc.set_threshold(5000)

    def timed(self, address: str) -> float:
        server, start = server_time(), process_time()
        assert self.client.get(address).status_code == 200, address
        return 1000 * (process_time() - start + server_time() - server)

    def round(self) -> dict[str, tuple[float, float]]:
        """Each page's milliseconds, not cached and then cached."""
        times = {}
        for name, address in self.pages.items():
            cache.clear()
            times[name] = self.timed(address), self.timed(address)
        return times


def server_time() -> float:
    """The CPU seconds of PostgreSQL's end of the connection, which must be on this machine, under Linux."""
    if connection.vendor == "sqlite":
        return 0
    return int(Path(f"/proc/{connection.connection.get_backend_pid()}/schedstat").read_text().split()[0]) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", help="a WOTD_HOME with published days, unless DATABASE_URL has them")
    parser.add_argument("day")
    arguments = parser.parse_args()
    os.environ["WOTD_HOME"] = arguments.home
    site = Site(arguments.day)
    rounds = [site.round() for _ in range(ROUNDS)]
    bare = median(times["bare"][0] for times in rounds)
    print(f"{'page':14} {'median ms':>9} {'p95 ms':>7} {'p95 / bare':>10} {'cached / bare':>13}")
    for name in site.pages:
        fresh, cached = zip(*(times[name] for times in rounds), strict=True)
        slow = quantiles(fresh, n=20)[-1]
        print(f"{name:14} {median(fresh):9.2f} {slow:7.2f} {slow / bare:10.1f} {median(cached) / bare:13.1f}")


if __name__ == "__main__":
    main()
