"""One category on one day."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from wotd.queries import articles, categories, counts, entities, stories, words
from wotd.views import cloud, scatter
from wotd.views.common import category_or_404, day_page, run_or_404

STORIES = 10


def category(request: HttpRequest, date: date, slug: str) -> HttpResponse:
    run, known = run_or_404(date), categories.by_id()
    chosen = category_or_404(slug, run, known)
    if chosen.slug != slug:
        return redirect("category", date, chosen.slug)
    picks = words.of_day(run, chosen.pk)
    top = stories.of_categories(run, [chosen.pk], STORIES)
    context = {
        "categories": known,
        "category": chosen,
        "documents": run.totals.get(str(chosen.pk), [0])[0],
        "words": picks,
        "cloud": cloud.lines(picks, known),
        "stories": top,
        "articles": articles.fillers(run, {chosen.pk: STORIES - len(top)})[chosen.pk],
        "names": entities.of_day(run, 5, chosen.pk),
        "plot": scatter.plot(picks, counts.sample(run, chosen.pk)) if picks and run.reference_days else None,
    }
    return day_page(request, "category.html", run, context, daily=True)
