"""The tables of one day."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.http import HttpRequest
from ninja import Query

from wotd import snippets
from wotd.api.tables import Loaded, table
from wotd.queries import articles as read_articles
from wotd.queries import companions as read_companions
from wotd.queries import counts, exports
from wotd.queries import words as read_words
from wotd.views.common import category_or_404, run_or_404
from wotd.views.parameters import Filters, Text


@table("/days/{day}/words", exports.WordRow)
def words(request: HttpRequest, day: date, category: Text = "") -> list[exports.WordRow]:
    """The words of the day in rank order or, with `category`, that category's longer list."""
    run = run_or_404(day)
    return exports.words(run, category and category_or_404(category, run).slug)


@table("/days/{day}/stories", exports.StoryRow)
def stories(request: HttpRequest, day: date, category: Text = "") -> Loaded[exports.StoryRow]:
    """The day's stories, largest first. `size` counts a wire story once; `documents` lists its copies too."""
    run = run_or_404(day)
    return Loaded(exports.story_ids(run, category and category_or_404(category, run).slug), exports.story_rows)


@table("/days/{day}/tree", exports.NodeRow)
def tree(request: HttpRequest, day: date) -> list[exports.NodeRow]:
    """The nodes of each category's tree, parents first."""
    return exports.tree(run_or_404(day))


@table("/days/{day}/entities", exports.EntityRow)
def entities(request: HttpRequest, day: date) -> list[exports.EntityRow]:
    """The most talked-about names. Tone is the share of positive mentions less that of negative ones."""
    return exports.entities(run_or_404(day))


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
    narrowed = filters.narrow(run)

    def load(ids: Sequence[int]) -> list[ArticleRow]:
        return [
            ArticleRow(
                *(article.published, article.source, article.title, snippets.passage(article.text, narrowed.spellings)),
                url=article.url,
                also_at=[copy.source for copy in article.copies],
            )
            for article in read_articles.load(run, ids)
        ]

    return Loaded(read_articles.newest_first(narrowed.selection), load)


@table("/days/{day}/coverage", read_articles.Coverage)
def coverage(request: HttpRequest, day: date, filters: Query[Filters]) -> list[read_articles.Coverage]:
    """The same articles and their copies, counted by source."""
    return read_articles.sources(filters.narrow(run_or_404(day)).selection)


@table("/days/{day}/companions", read_companions.Companion)
def companions(request: HttpRequest, day: date, filters: Query[Filters]) -> list[read_companions.Companion]:
    """The words and names that are typical of the same articles, the most typical first."""
    narrowed = filters.narrow(run := run_or_404(day))
    documents = read_articles.newest_first(narrowed.selection)
    return read_companions.companions(run.pk, day, documents, narrowed.terms[0].key if narrowed.terms else "")


class PlotRow(NamedTuple):
    term: str | None
    expected: float
    documents: int


@table("/days/{day}/categories/{slug}/plot", PlotRow)
def plot(request: HttpRequest, day: date, slug: Text) -> list[PlotRow]:
    """Articles on the day against a usual one: a category's words, then an unnamed sample of its other terms."""
    run = run_or_404(day)
    category = category_or_404(slug, run).pk
    picks = [PlotRow(word.label, word.expected, word.documents) for word in read_words.of_day(run, category)]
    return picks + [PlotRow(None, *point) for point in counts.sample(run, category)]
