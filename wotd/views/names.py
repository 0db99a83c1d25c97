"""Who is in a day's news."""

from datetime import date

from django.http import HttpRequest, HttpResponse

from wotd.queries import categories, entities
from wotd.views.common import day_page, run_or_404


def names(request: HttpRequest, date: date) -> HttpResponse:
    run, known = run_or_404(date), categories.by_id()
    ranked = entities.of_day(run)
    cards = [
        {
            "category": category,
            "names": own[:5],
            "leanings": [("Most positive", entities.by_tone(own, 1)), ("Most negative", entities.by_tone(own, -1))],
        }
        for pk, category in known.items()
        if (own := [name for name in ranked if name.category_id == pk])
    ]
    context = {
        "categories": known,
        "cards": cards,
        "names": ranked[:10],
        "positive": entities.by_tone(ranked, 1, 10),
        "negative": entities.by_tone(ranked, -1, 10),
    }
    return day_page(request, "entities.html", run, context, daily=True)
