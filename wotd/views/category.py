"""One category on one day."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from wotd.models.days import window
from wotd.queries import counts, days, entities, stories, words
from wotd.views import cloud, scatter
from wotd.views.common import categories, day_page, run_or_404


def category(request: HttpRequest, date: date, slug: str) -> HttpResponse:
    run, known = run_or_404(date), categories()
    chosen = next((category for category in known.values() if category.slug == slug), None)
    if not chosen:
        raise Http404("There is no such category.")
    documents = run.totals.get(str(chosen.pk), [0])[0]
    if not documents and chosen.merged_into_id:
        return redirect("category", date, known[chosen.merged_into_id].slug)
    picks = words.of_category(run, chosen.pk)
    reference = days.editions(days.shifted(date, -window().days), days.shifted(date, -1))
    context = {
        "categories": known,
        "category": chosen,
        "documents": documents,
        "words": picks,
        "cloud": cloud.lines(picks, known),
        "stories": stories.largest(run, chosen.pk, 10),
        "names": entities.of_day(run, 5, chosen.pk),
        "plot": scatter.plot(picks, counts.sample(run, chosen.pk, reference)) if picks and reference else None,
    }
    return day_page(request, "category.html", run, context, daily=True)
