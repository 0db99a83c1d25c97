"""Search, and suggestions while typing."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html_join

from wotd.core.query import BadQuery
from wotd.models import Category, Source
from wotd.queries import search as read
from wotd.views.common import Context, parameters

PAGE = 20
LISTED_SOURCES = 500


class Choices(forms.Form):
    q = forms.CharField(required=False)
    to = forms.DateField(required=False)
    category = forms.CharField(required=False)
    source = forms.CharField(required=False)
    page = forms.IntegerField(required=False, min_value=1, max_value=read.DEEPEST // PAGE)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["from"] = forms.DateField(required=False)


def asked_for(request: HttpRequest) -> read.Search:
    asked = parameters(request, Choices)
    return read.Search(asked["q"], asked["from"], asked["to"], asked["category"], asked["source"])


def search(request: HttpRequest) -> HttpResponse:
    asked, page = asked_for(request), parameters(request, Choices)["page"] or 1
    context: Context = {
        "asked": asked,
        "categories": Category.objects.active().values_list("slug", "name"),
        "sources": Source.objects.filter(excluded=False).values_list("name", flat=True)[:LISTED_SOURCES],
    }
    if not asked.text:
        return render(request, "search.html", context)
    try:
        phrases, hits = asked.phrases, asked.hits(max(page * PAGE + 1, 3 * PAGE))
    except BadQuery as error:
        return render(request, "search.html", context | {"problem": error}, status=400)
    context |= {
        "spellings": phrases,
        "hits": hits[(page - 1) * PAGE : page * PAGE],
        "previous": page - 1,
        "next": page + 1 if page * PAGE < min(len(hits), read.DEEPEST) else 0,
    }
    if page == 1:
        context |= {"terms": read.terms(" ".join(phrases), 8), "stories": read.stories(hits, 5)}
    return render(request, "search.html", context)


def suggest(request: HttpRequest) -> HttpResponse:
    found = read.terms(parameters(request, Choices)["q"], 8)
    return HttpResponse(format_html_join("", '<option value="{}"></option>', ((term.label,) for term in found)))
