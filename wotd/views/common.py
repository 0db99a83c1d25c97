"""What the pages share: finding what an address names, and the frame around a day's pages."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from wotd.core.keys import name_key, word_key
from wotd.models import Category, Rule, Run, Term
from wotd.queries import categories, counts, days, stories, terms, timelines
from wotd.wording import long

Context = dict[str, Any]


def run_or_404(day: date | None) -> Run:
    if run := days.published_run(day):
        return run
    raise Http404(f"Nothing is published for {long(day)}." if day else "Nothing is published yet.")


def category_or_404(slug: str, run: Run | None = None, known: dict[int, Category] | None = None) -> Category:
    if category := categories.find(slug, run, known):
        return category
    raise Http404("There is no such category.")


def path_or_404(run: Run, slug: str) -> list[stories.Node]:
    if path := stories.path_to(run, slug):
        return path
    raise Http404("This day has no such story or topic.")


def life_or_404(slug: str) -> timelines.Life:
    if life := timelines.life(slug):
        return life
    raise Http404("That story is on no published day.")


def term_on(run: Run, text: str) -> Term | None:
    """A stored term, or else one that occurs on this day too rarely to have been stored."""
    keys = list(dict.fromkeys([text, word_key(text), name_key(text)]))
    rules = terms.ruled(keys, run.day_id)
    if (Rule.Action.HIDE, text) in rules:
        raise Http404("The editors have taken this word off the site.")

    def occurs(key: str) -> bool:
        return (Rule.Action.HIDE, key) not in rules and bool(counts.documents_with(key, [run.pk])[run.pk])

    if (target := rules.get((Rule.Action.MERGE, text))) and not occurs(text):  # it occurs until the day is run again
        return term_on(run, target)
    if exact := terms.stored(text):
        return exact[0]
    rare = next(filter(occurs, keys), None)
    return (terms.resolve(text, run.day_id) if rare != text else None) or (terms.unlisted(rare) if rare else None)


def day_page(request: HttpRequest, template: str, run: Run, context: Context, *, daily: bool = False) -> HttpResponse:
    """A page under a day's date and sections. From a `daily` one, the arrows lead to the same page of another day."""
    known = context.get("categories") or categories.by_id()
    before, after = days.neighbours(run)
    frame = {
        "run": run,
        "date": run.day_id,
        "here": reverse("day", args=[run.day_id]),
        "before": before,
        "after": after,
        "subpath": request.get_full_path().partition("?")[0].partition(f"/{run.day_id}/")[2] if daily else "",
        "categories": known,
        "sections": [category for category in known.values() if str(category.pk) in run.totals],
    }
    return render(request, template, frame | context)
