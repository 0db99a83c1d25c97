"""What the pages share: finding a day's run, reading parameters, and the frame around a day's pages."""

from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.dateformat import format as format_date

from wotd.models import Category, Run
from wotd.queries import days

Context = dict[str, Any]


def run_or_404(day: date | None) -> Run:
    if run := days.published_run(day):
        return run
    raise Http404(f"Nothing is published for {format_date(day, 'j F Y')}." if day else "Nothing is published yet.")


def parameters(request: HttpRequest, form: type[forms.Form]) -> Context:
    given = form(request.GET)
    if not given.is_valid():
        raise BadRequest(given.errors.as_text())
    return given.cleaned_data


def categories() -> dict[int, Category]:
    return {category.pk: category for category in Category.objects.defer("seed_words")}


def day_page(request: HttpRequest, template: str, run: Run, context: Context, *, daily: bool = False) -> HttpResponse:
    """A page under a day's date and sections. From a `daily` one, the arrows lead to the same page of another day."""
    known = context.get("categories") or categories()
    frame = {
        "run": run,
        "date": run.day_id,
        "here": reverse("day", args=[run.day_id]),
        "before": days.before(run.day_id),
        "after": days.after(run.day_id),
        "subpath": request.get_full_path().partition("?")[0].partition(f"/{run.day_id}/")[2] if daily else "",
        "categories": known,
        "sections": [category for category in known.values() if str(category.pk) in run.totals],
    }
    return render(request, template, frame | context)
