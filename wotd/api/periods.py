"""The tables that span days."""

from datetime import date, datetime
from typing import NamedTuple

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Schema
from ninja.errors import HttpError
from pydantic import Field, field_validator

from wotd import snippets
from wotd.api.tables import Text, table
from wotd.models import Category, Run, Story, Term
from wotd.queries import counts, entities, stories, terms, words
from wotd.queries import days as read_days
from wotd.queries import search as read_search
from wotd.views.trends import LONGEST

MOST_WORDS = 10


class Period(Schema):
    first: date | None = Field(None, alias="from")
    last: date | None = Field(None, alias="to")

    @field_validator("first", "last", mode="before")
    @classmethod
    def blank_is_none(cls, value: object) -> object:
        return value or None  # as a form sends it

    def editions(self) -> list[read_days.Edition]:
        """By default, the 30 days up to the newest."""
        last = self.last or read_days.newest() or date.max
        first = self.first or read_days.shifted(last, -29)
        if (last - first).days >= LONGEST:
            raise HttpError(400, "Choose a period of five years or less.")
        return read_days.editions(first, last)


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
def history(request: HttpRequest, words: Text, period: Query[Period]) -> list[HistoryRow]:
    """Articles a day for up to ten words, separated by commas. A day with no hits is 0; one with no data is absent."""
    asked = list(dict.fromkeys(filter(None, map(str.strip, words.split(",")))))
    if len(asked) > MOST_WORDS:
        raise HttpError(400, f"Ask for up to {MOST_WORDS} words at a time.")
    hidden = terms.hidden(asked)
    chosen = [terms.resolve(text) or terms.unlisted(text) for text in asked if text not in hidden]
    editions = period.editions()
    found = counts.on_days([term.key for term in chosen], editions)
    return [
        HistoryRow(edition.day, term.label, documents, documents / max(edition.documents, 1))
        for edition in editions
        for term, documents in zip(chosen, found[edition.day], strict=True)
    ]


class PickedRow(NamedTuple):
    day: date
    rank: int | None


@table("/words/{key}/picked", PickedRow)
def picked(request: HttpRequest, key: Text) -> list[PickedRow]:
    """The latest days that listed a word. With no rank, it was only on its category's list."""
    return list(map(PickedRow._make, words.days_picked(term_or_404(key).key, 1000)))


class ToneRow(NamedTuple):
    day: date
    rank: int
    documents: int
    positive: float | None
    negative: float | None


@table("/entities/{key}/tone", ToneRow)
def tone(request: HttpRequest, key: Text, period: Query[Period]) -> list[ToneRow]:
    """A name's rank and its shares of positive and negative mentions, on the days that ranked it."""
    ranked = sorted(entities.history(key, editions := period.editions()).items())
    ranked = ranked or sorted(entities.history(term_or_404(key).key, editions).items())
    return [ToneRow(day, name.rank, name.documents, name.positive, name.negative) for day, name in ranked]


@table("/stories/{slug}/timeline", stories.Chapter)
def timeline(request: HttpRequest, slug: Text) -> list[stories.Chapter]:
    """A story on each of its days."""
    return stories.timeline(get_object_or_404(Story, slug=slug).pk, date.min, date.max)


class HitRow(NamedTuple):
    day: date
    published: datetime
    source: str
    category: str
    title: str
    snippet: str
    url: str


@table("/search", HitRow)
def search(
    request: HttpRequest, q: Text, period: Query[Period], category: Text = "", source: Text = ""
) -> list[HitRow]:
    """The newest 1,000 articles that match. Quoted phrases, AND, OR, NOT and brackets work."""
    asked = read_search.Search(q, period.first, period.last, category, source)
    phrases = asked.phrases
    return [
        HitRow(
            hit.day, hit.published, hit.source, hit.category, hit.title, snippets.passage(hit.text, phrases), hit.url
        )
        for hit in asked.hits(read_search.DEEPEST)
    ]


class TermRow(NamedTuple):
    term: str
    key: str
    last_seen: date
    documents: int


@table("/terms", TermRow)
def suggestions(request: HttpRequest, q: Text) -> list[TermRow]:
    """Words and names that start as typed."""
    return [TermRow(term.label, term.key, term.last_seen, term.documents) for term in read_search.terms(q, 20)]
