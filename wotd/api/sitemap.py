"""The sitemap: each day's front page and its leading words."""

from datetime import date

from django.contrib.sitemaps import Sitemap
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from wotd.models import Day, Word


class Pages(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[str]:
        return ["home", "trends", "archive", "about"]

    def location(self, name: str) -> str:
        return reverse(name)


class Days(Sitemap):  # type: ignore[type-arg]
    def items(self) -> list[date]:
        return list(Day.objects.published().reverse().values_list("date", flat=True))

    def location(self, day: date) -> str:
        return reverse("day", args=[day])


class Words(Sitemap):  # type: ignore[type-arg]
    def items(self) -> QuerySet[Word, tuple[date, str]]:
        words = Word.objects.filter(run__published_day__isnull=False, rank__lte=10).visible()
        return words.order_by("-run__day", "rank").values_list("run__day", "key")[:300]

    def location(self, word: tuple[date, str]) -> str:
        return reverse("word", args=word)


SITEMAPS = {"pages": Pages, "days": Days, "words": Words}


def robots(request: HttpRequest) -> HttpResponse:
    """Keeps crawlers out of the addresses that never end."""
    closed = ("/admin/", "/api/v1/*/", "/search/", "/trends/?", "/day/*/articles/")
    lines = ["User-agent: *", *(f"Disallow: {start}" for start in closed)]
    sitemap = request.build_absolute_uri(reverse("sitemap"))
    return HttpResponse("\n".join([*lines, f"Sitemap: {sitemap}", ""]), content_type="text/plain")
