"""What the query of an address can ask for. Pages, feeds and the API all read it through these."""

from datetime import date
from typing import Annotated, Any, NamedTuple, Self

from django.core import paginator
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from wotd.models import Category, Run, Source, Term
from wotd.queries import counts, days, terms
from wotd.queries.articles import Selection
from wotd.queries.search import Search
from wotd.queries.stories import Node
from wotd.views.common import category_or_404, path_or_404, term_on

LONGEST = 1830  # days
PER_PAGE = 25


def blank_is_none(value: Any) -> Any:
    return None if value == "" else value  # as a form sends it


Text = Annotated[str, Field(max_length=600, pattern=r"^[^\x00]*$")]  # PostgreSQL refuses NUL
AnyDay = Annotated[date | None, BeforeValidator(blank_is_none)]


class Parameters(BaseModel):
    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        try:
            return cls.model_validate(request.GET.dict())
        except ValidationError as error:
            raise BadRequest(f"The “{error.errors()[0]['loc'][0]}” in this address cannot be read.") from None


class OneDay(Parameters):
    day: AnyDay = None


class Page(Parameters):
    page: int = Field(1, ge=1)

    def among(self, items: Any) -> "paginator.Page[Any]":
        try:
            return paginator.Paginator(items, PER_PAGE).page(self.page)
        except paginator.InvalidPage:
            raise Http404("The list is not that long.") from None


class Period(Parameters):
    first: AnyDay = Field(None, alias="from")
    last: AnyDay = Field(None, alias="to")

    def span(self) -> tuple[date, date]:
        """By default, the 30 days up to the newest."""
        end = self.last or days.newest() or date.max
        first, last = sorted([self.first or days.shifted(end, -29), end])
        if (last - first).days >= LONGEST:
            raise BadRequest("Choose a period of five years or less.")
        return first, last

    def editions(self) -> list[days.Edition]:
        return days.editions(*self.span())


class Compared(Period):
    words: Text = Field("", description="Separated by commas.")

    def asked(self, most: int) -> list[str]:
        words = list(dict.fromkeys(filter(None, map(str.strip, self.words.split(",")))))
        if len(words) > most:
            raise BadRequest(f"Compare up to {most} words at a time.")
        return words


class Sought(Period):
    q: Text = ""
    category: Text = Field("", description="Its slug.")
    source: Text = Field("", description="Its name, or a part of it.")

    @property
    def search(self) -> Search:
        return Search(self.q.strip(), self.first, self.last, self.category, self.source.strip())


class Narrowed(NamedTuple):
    selection: Selection
    terms: list[Term]
    node: Node | None
    category: Category | None
    source: Source | None

    @property
    def spellings(self) -> list[str]:
        return [spelling for term in self.terms for spelling in terms.spellings(term)]


class Filters(Parameters):
    word: Text = ""
    also: Text = Field("", description="A second word that they must hold.")
    node: Text = Field("", description="The id of a story, or of any node of the tree.")
    loose: bool = Field(False, description="Only the node's own articles, which are in no story.")
    category: Text = Field("", description="Its slug.")
    source: int | None = Field(None, ge=0, lt=2**31, description="Its id. The copies that it carried are included.")

    def narrow(self, run: Run) -> Narrowed:
        category = category_or_404(self.category, run) if self.category else None
        source = None if self.source is None else get_object_or_404(Source, pk=self.source)
        node = path_or_404(run, self.node)[-1] if self.node else None
        held = [term_on(run, text) or terms.unlisted(text) for text in (self.word, self.also) if text]
        holders = [set(counts.documents_with(term.key, [run.pk])[run.pk]) for term in held]
        selection = Selection(run.pk, category.pk if category else None, self.source)
        if held:
            selection = selection.only(set.intersection(*holders))
        return Narrowed(selection.within(node, loose=self.loose), held, node, category, source)
