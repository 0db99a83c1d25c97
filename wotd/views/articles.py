"""The articles behind any count."""

from datetime import date

from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpRequest, HttpResponse

from wotd.queries import articles
from wotd.views.common import day_page, run_or_404
from wotd.views.parameters import Filters, Page

PAGE = 25


def listing(request: HttpRequest, date: date) -> HttpResponse:
    run, filters = run_or_404(date), Filters.of(request)
    narrowed = filters.narrow(run)
    try:
        page = Paginator(articles.newest_first(narrowed.selection), PAGE).page(Page.of(request).page)
    except InvalidPage:
        raise Http404("The list is not that long.") from None
    context = narrowed._asdict() | {
        "loose": filters.loose,
        "spellings": narrowed.spellings,
        "page": page,
        "articles": articles.load(run, list(page)),
    }
    return day_page(request, "articles.html", run, context)
