"""Search, and suggestions while typing."""

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join

from wotd.core.query import BadQuery
from wotd.queries import articles, categories, terms
from wotd.queries import search as read
from wotd.views.common import Context
from wotd.views.parameters import Page, Sought

PAGE = 20
SAMPLED = 60  # hits that the stories are drawn from


def search(request: HttpRequest) -> HttpResponse:
    context: Context = {"categories": [each for each in categories.by_id().values() if not each.retired]}
    try:
        asked = Sought.of(request).search
        context |= results(asked, Page.of(request).page) if asked.text else {}
    except (BadQuery, BadRequest) as problem:
        return render(request, "search.html", context | {"problem": problem}, status=400)
    return render(request, "search.html", context)


def results(asked: read.Search, page: int) -> Context:
    end = page * PAGE
    if end > read.DEEPEST:
        raise Http404("A search shows its newest 1,000 results. Narrow it by date to see older ones.")
    phrases, hits = asked.phrases, asked.hits(max(end + 1, SAMPLED))
    found = articles.by_id([hit.pk for hit in hits[end - PAGE : end]])
    return {
        "searched": True,
        "spellings": phrases,
        "articles": found,
        "sources": sorted({article.source for article in found}),
        "terms": terms.suggestions(" ".join(phrases), 8) or (terms.suggestions(phrases[0], 8) if phrases[1:] else []),
        "stories": asked.stories(hits[:SAMPLED], 5),
        "previous": page - 1,
        "next": page + 1 if end < min(len(hits), read.DEEPEST) else 0,
    }


def suggest(request: HttpRequest) -> HttpResponse:
    found = terms.suggestions(Sought.of(request).q, 8)
    return HttpResponse(format_html_join("", '<option value="{}"></option>', ((each.term,) for each in found)))
