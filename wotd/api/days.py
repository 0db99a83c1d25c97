"""The tables of one day."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Schema
from pydantic import Field

from wotd import snippets
from wotd.api.tables import Loaded, Text, table
from wotd.models import Assignment, Category, Run
from wotd.queries import articles as read_articles
from wotd.queries import counts, exports, terms
from wotd.views.common import run_or_404
from wotd.views.stories import cluster_or_404
from wotd.views.terms import find


@table("/days/{day}/words", exports.WordRow)
def words(request: HttpRequest, day: date, category: Text = "") -> list[exports.WordRow]:
    """The words of the day in rank order or, with `category`, that category's longer list."""
    return exports.words(run_or_404(day), category)


@table("/days/{day}/stories", exports.StoryRow)
def stories(request: HttpRequest, day: date, category: Text = "") -> list[exports.StoryRow]:
    """The day's stories, largest first. `size` counts a wire story once; `documents` lists its copies too."""
    return exports.stories(run_or_404(day), category)


@table("/days/{day}/tree", exports.NodeRow)
def tree(request: HttpRequest, day: date) -> list[exports.NodeRow]:
    """The nodes of each category's tree, parents first."""
    return exports.tree(run_or_404(day))


@table("/days/{day}/entities", exports.EntityRow)
def entities(request: HttpRequest, day: date) -> list[exports.EntityRow]:
    """The most talked-about names. Tone is the share of positive mentions less that of negative ones."""
    return exports.entities(run_or_404(day))


class Filters(Schema):
    word: Text = ""
    node: Text = ""
    category: Text = ""
    source: int | None = Field(None, ge=0, lt=2**31)

    def of(self, run: Run, copies: bool = False) -> QuerySet[Assignment]:
        return read_articles.select(
            run,
            copies=copies,
            category=get_object_or_404(Category, slug=self.category).pk if self.category else None,
            source=self.source,
            within=cluster_or_404(run, self.node) if self.node else None,
            among=holding(run, self.word)[1] if self.word else None,
        )


def holding(run: Run, word: str) -> tuple[str, list[int]]:
    """The key that a spelling stands for, and the documents that hold it."""
    term = find(word, run)
    return (term.key, counts.documents_with(term.key, [run.pk])[run.pk]) if term else (word, [])


class ArticleRow(NamedTuple):
    published: datetime
    source: str
    title: str
    snippet: str
    url: str
    also_at: list[str]


@table("/days/{day}/articles", ArticleRow)
def articles(request: HttpRequest, day: date, filters: Query[Filters]) -> Loaded[ArticleRow]:
    """The articles behind a count, newest first: all, or those of a word, a story or node, a category or a source."""
    run = run_or_404(day)

    def load(ids: Sequence[int]) -> list[ArticleRow]:
        return [
            ArticleRow(
                *(article.published, article.source, article.title, snippets.passage(article.text), article.url),
                also_at=[copy.source for copy in article.copies],
            )
            for article in read_articles.load(run, ids)
        ]

    return Loaded(list(read_articles.newest_first(filters.of(run))), load)


@table("/days/{day}/coverage", read_articles.Coverage)
def coverage(request: HttpRequest, day: date, filters: Query[Filters]) -> list[read_articles.Coverage]:
    """The same articles and their copies, counted by source."""
    return read_articles.coverage(read_articles.appearances(filters.of(run_or_404(day), copies=True)))


@table("/days/{day}/words/{key}/companions", terms.Companion)
def companions(request: HttpRequest, day: date, key: Text) -> list[terms.Companion]:
    """The terms that occur with a word, the most typical first."""
    run = run_or_404(day)
    key, documents = holding(run, key)
    return terms.companions(run.pk, day, documents, key)
