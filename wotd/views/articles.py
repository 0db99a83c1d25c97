"""The articles behind any count."""

from datetime import date

from django import forms
from django.core.paginator import InvalidPage, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from wotd.models import Category, Source
from wotd.queries import articles, counts, stories, terms
from wotd.views.common import Context, day_page, parameters, run_or_404
from wotd.views.stories import cluster_or_404
from wotd.views.terms import find

PAGE = 25


class Filters(forms.Form):
    category = forms.CharField(required=False)
    source = forms.IntegerField(required=False)
    node = forms.CharField(required=False)
    loose = forms.BooleanField(required=False)
    word = forms.CharField(required=False, max_length=200)
    also = forms.CharField(required=False, max_length=200)
    page = forms.IntegerField(required=False)


def listing(request: HttpRequest, date: date) -> HttpResponse:
    run, asked = run_or_404(date), parameters(request, Filters)
    context: Context = {"loose": asked["loose"], "terms": [], "spellings": []}
    among = node = None
    if asked["category"]:
        context["category"] = get_object_or_404(Category, slug=asked["category"])
    if asked["source"] is not None:
        context["source"] = get_object_or_404(Source, pk=asked["source"])
    if asked["node"]:
        node = context["node"] = stories.path_to(run, cluster_or_404(run, asked["node"]))[-1]
    for key in filter(None, (asked["word"], asked["also"])):
        term = find(key, run) or terms.unlisted(key)
        ids = counts.documents_with(term.key, [run.pk])[run.pk]
        among = ids if among is None else list(set(among) & set(ids))
        context["terms"].append(term)
        context["spellings"] += terms.spellings(term)
    category = context["category"].pk if asked["category"] else None
    chosen = articles.select(run, category=category, source=asked["source"], within=node, among=among)
    if node and asked["loose"]:
        chosen = chosen.filter(cluster=node.pk)
    try:
        page = Paginator(articles.newest_first(chosen), PAGE).page(asked["page"] or 1)
    except InvalidPage:
        raise Http404("The list is not that long.") from None
    context |= {"page": page, "articles": articles.load(run, list(page))}
    return day_page(request, "articles.html", run, context)
