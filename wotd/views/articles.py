"""The articles behind any count."""

from datetime import date

from django.http import HttpRequest, HttpResponse

from wotd.queries import articles
from wotd.views.common import day_page, run_or_404
from wotd.views.parameters import Filters, Page


def listing(request: HttpRequest, date: date) -> HttpResponse:
    run, filters = run_or_404(date), Filters.of(request)
    narrowed = filters.narrow(run)
    page = Page.of(request).among(articles.newest_first(narrowed.selection))
    context = narrowed._asdict() | {
        "loose": filters.loose,
        "spellings": narrowed.spellings,
        "page": page,
        "articles": articles.load(run, list(page)),
    }
    return day_page(request, "articles.html", run, context)
