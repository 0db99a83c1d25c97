"""The tables that span days."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.http import Http404, HttpRequest
from ninja import Query

from wotd import snippets
from wotd.api.tables import Loaded, table
from wotd.models import Category, Run, Term
from wotd.queries import articles, counts, entities, terms, timelines, words
from wotd.queries import search as read_search
from wotd.views.common import life_or_404
from wotd.views.parameters import Compared, Period, Sought, Text

MOST_WORDS = 10


def term_or_404(text: str) -> Term:
    if term := terms.resolve(text):
        return term
    raise Http404(f"No word or name is known as “{text}”.")


class DayRow(NamedTuple):
    day: date
    word: str | None
    documents: int
    copies: int
    skipped: int
    sources: int
    reference_days: int
    refreshed: datetime


@table("/days", DayRow)
def days(request: HttpRequest, period: Query[Period]) -> list[DayRow]:
    """The published days, newest first, each with its word and what was counted. By default, the last 30."""
    editions = period.editions()
    top = {word.day: word.label for word in reversed(words.ranked(editions, 3))}
    runs = Run.objects.filter(pk__in=[edition.run for edition in editions]).order_by("-day")
    rows = runs.values_list("day", "documents", "copies", "skipped", "sources", "reference_days", "finished")
    return [DayRow._make((day, top.get(day), *rest)) for day, *rest in rows]


class CategoryRow(NamedTuple):
    slug: str
    name: str


@table("/categories", CategoryRow)
def categories(request: HttpRequest) -> list[CategoryRow]:
    """The categories in use."""
    return list(map(CategoryRow._make, Category.objects.active().values_list("slug", "name")))


class LeadingRow(NamedTuple):
    term: str
    key: str
    peak: date
    documents: int


@table("/words", LeadingRow)
def leading(request: HttpRequest, period: Query[Period]) -> list[LeadingRow]:
    """The words of a week, a month or any period, each with its biggest day and its articles on that day."""
    found = words.leading(words.ranked(period.editions()), 100)
    return [LeadingRow(word.label, word.key, word.day, word.documents) for word in found]


class HistoryRow(NamedTuple):
    day: date
    term: str
    documents: int
    share: float


@table("/history", HistoryRow)
def history(request: HttpRequest, choices: Query[Compared]) -> list[HistoryRow]:
    """Articles a day for up to ten words, separated by commas. A day with no hits is 0; one with no data is absent."""
    chosen = list(dict.fromkeys(filter(None, map(terms.followed, choices.asked(MOST_WORDS)))))
    editions = choices.editions()
    found = counts.on_days([term.key for term in chosen], editions)
    return [
        HistoryRow(edition.day, term.label, documents, documents / max(edition.documents, 1))
        for edition in editions
        for term, documents in zip(chosen, found[edition.day], strict=True)
    ]


class PickedRow(NamedTuple):
    day: date
    rank: int | None


@table("/words/{path:key}/picked", PickedRow)
def picked(request: HttpRequest, key: Text) -> list[PickedRow]:
    """The latest days that listed a word. With no rank, it was only on its category's list."""
    return list(map(PickedRow._make, words.days_picked(term_or_404(key).key, limit=1000)))


class ToneRow(NamedTuple):
    day: date
    rank: int
    documents: int
    positive: float | None
    negative: float | None


@table("/entities/{path:key}/tone", ToneRow)
def tone(request: HttpRequest, key: Text, period: Query[Period]) -> list[ToneRow]:
    """A name's rank and its shares of positive and negative mentions, on the days that ranked it."""
    ranked = sorted(entities.history(key, editions := period.editions()).items())
    ranked = ranked or sorted(entities.history(term_or_404(key).key, editions).items())
    return [ToneRow(day, name.rank, name.documents, name.positive, name.negative) for day, name in ranked]


@table("/stories/{slug}/timeline", timelines.Chapter)
def timeline(request: HttpRequest, slug: Text) -> list[timelines.Chapter]:
    """A story on each of its days. It has none while a re-run has left its articles in no story."""
    return life_or_404(slug).chapters


class HitRow(NamedTuple):
    day: date
    published: datetime
    source: str
    category: str
    title: str
    snippet: str
    url: str


@table("/search", HitRow)
def search(request: HttpRequest, sought: Query[Sought]) -> Loaded[HitRow]:
    """The newest 1,000 articles that match `q`. Quoted phrases, AND, OR, NOT and brackets work."""
    phrases, hits = sought.search.phrases, {hit.pk: hit for hit in sought.search.hits(read_search.DEEPEST)}

    def load(ids: Sequence[int]) -> list[HitRow]:
        return [
            HitRow(
                *(article.day, article.published, article.source, hits[article.pk].category, article.title),
                *(snippets.passage(article.text, phrases), article.url),
            )
            for article in articles.by_id(ids)
        ]

    return Loaded(list(hits), load)


@table("/terms", terms.TermRow)
def suggestions(request: HttpRequest, q: Text) -> list[terms.TermRow]:
    """Words and names that start as typed."""
    return terms.suggestions(q, 20)
